package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/spelling"
	"fieldlab/sim/field"
)

// Property describes one value of a scene. The file, the checks and the editor all work from these.
type Property struct {
	Key   string // in the file, where a dot leads into an inline table; empty if other keys imply the value
	Label string
	Unit  string
	// Value points to the value: a *float64, *int, *bool, *string, *field.Point, *[]field.Point
	// or *[][]field.Point, or a Pair.
	Value    any
	Required bool
	Inherits bool     // whether 0 or "", which the file leaves out, stands for a value from elsewhere
	Idle     bool     // whether the object's other values leave this one without effect
	Choices  []string // the words that a string may be
	Rule     Rule
	Role     Role
	// Varying is where the object keeps a formula of x and y that stands in for the value, if it takes one.
	Varying *string
	// Formulas holds the texts that give some of the value's numbers, by their index. [Formulas.Mark] fills it.
	Formulas map[int]string
}

// Pair is two numbers that the file writes as [a, b].
type Pair [2]*float64

// Rule restricts a number.
type Rule int

// The rules.
const (
	AnyNumber Rule = iota
	Positive
	NotNegative
)

// Role says what a value is to someone who drags the object.
type Role int

// The roles.
const (
	NoRole   Role = iota
	Position      // moves with the object, and has a handle
	Radius        // a distance from the object's first position, with a handle
)

func position(key, label string, p *field.Point) Property {
	return Property{Key: key, Label: label, Unit: "m", Value: p, Required: true, Role: Position}
}

func positions(key, label string, points *[]field.Point) Property {
	return Property{Key: key, Label: label, Unit: "m", Value: points, Required: true, Role: Position}
}

func radius(key, label string, r *float64) Property {
	return Property{Key: key, Label: label, Unit: "m", Value: r, Required: true, Rule: Positive, Role: Radius}
}

// Numbers returns the real numbers that make up the value.
func (p Property) Numbers() []*float64 {
	switch v := p.Value.(type) {
	case *float64:
		return []*float64{v}
	case Pair:
		return v[:]
	}
	var numbers []*float64
	for _, point := range p.points() {
		numbers = append(numbers, &point.X, &point.Y)
	}
	return numbers
}

func (p Property) points() []*field.Point {
	switch v := p.Value.(type) {
	case *field.Point:
		return []*field.Point{v}
	case *[]field.Point:
		points := make([]*field.Point, len(*v))
		for k := range points {
			points[k] = &(*v)[k]
		}
		return points
	case *[][]field.Point:
		var points []*field.Point
		for k := range *v {
			points = append(points, Property{Value: &(*v)[k]}.points()...)
		}
		return points
	}
	return nil
}

// A number beyond these could overflow or vanish when it is squared and multiplied by another.
const (
	largest  = 1e100
	smallest = 1e-100
)

// Check reports what is wrong with the value, if anything.
func (p Property) Check() error {
	if p.varies() {
		return p.checkVarying()
	}
	switch v := p.Value.(type) {
	case *string:
		return p.checkWord(*v)
	case *int:
		return p.checkNumber(float64(*v))
	}
	for _, v := range p.Numbers() {
		if err := p.checkNumber(*v); err != nil {
			return err
		}
	}
	return nil
}

func (p Property) checkWord(word string) error {
	if p.Choices == nil || p.Inherits && word == "" || slices.Contains(p.Choices, word) {
		return nil
	}
	hint := spelling.Hint(word, p.Choices)
	return fmt.Errorf("%s is %q%s, and must be one of %s", p.Key, excerpt(word, 0), hint, strings.Join(p.Choices, ", "))
}

func (p Property) checkNumber(v float64) error {
	switch {
	case p.Inherits && v == 0:
		return nil
	case !(math.Abs(v) <= largest):
		return fmt.Errorf("%s is %g, and must be a finite number within ±%g", p.Key, v, largest)
	case p.Rule == Positive && v <= 0:
		return fmt.Errorf("%s is %g, and must be greater than 0", p.Key, v)
	case p.Rule == Positive && v < smallest:
		return fmt.Errorf("%s is %g, and must be at least %g", p.Key, v, smallest)
	case p.Rule == NotNegative && v < 0:
		return fmt.Errorf("%s is %g, and must not be negative", p.Key, v)
	}
	return nil
}
