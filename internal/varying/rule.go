package varying

import (
	"fmt"
	"math"

	"fieldlab/sim/field"
)

// Largest is the limit on the size of any number of a scene.
const Largest = 1e100

// Rule says which values a key may have.
type Rule struct {
	Key   string
	Least float64
}

// Finite is the rule of a key that may have either sign.
func Finite(key string) Rule { return Rule{Key: key, Least: -Largest} }

// Allows reports whether the key may have a value.
func (r Rule) Allows(v float64) bool { return v >= r.Least && v <= Largest }

// RuleError is a place where a formula breaks its rule.
type RuleError struct {
	Rule
	At    field.Point
	Value float64
}

func (f *RuleError) Error() string {
	place := fmt.Sprintf("at x = %.6g, y = %.6g", f.At.X, f.At.Y)
	switch {
	case math.IsNaN(f.Value):
		return fmt.Sprintf("%s is not a number %s: look for 0/0, or the root or logarithm of a negative number",
			f.Key, place)
	case math.IsInf(f.Value, 0):
		return fmt.Sprintf("%s is infinite %s: look for a division by 0, log(0) or an overflow", f.Key, place)
	case math.Abs(f.Value) > Largest:
		return fmt.Sprintf("%s is %.6g %s, and must be within ±%g", f.Key, f.Value, place, Largest)
	case f.Value <= 0:
		return fmt.Sprintf("%s is %.6g %s, and must be positive", f.Key, f.Value, place)
	}
	return fmt.Sprintf("%s is %.6g %s, and must be at least %g", f.Key, f.Value, place, f.Least)
}

// precedes reports whether a fault comes no later than a point, row by row.
func (f *RuleError) precedes(p field.Point) bool {
	return f.At.Y < p.Y || f.At.Y == p.Y && f.At.X <= p.X
}
