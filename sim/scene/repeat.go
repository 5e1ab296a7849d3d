package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/sim/field"
)

// Repeat makes a lattice of copies of an object, which is itself the first of them.
type Repeat struct {
	Count field.Point // along x and along y, in whole numbers
	Step  field.Point
}

var once = Repeat{Count: field.Point{X: 1, Y: 1}}

// maxCopiedPoints is the most positions that repeats may make, which is about what the largest file can list.
const maxCopiedPoints = 1_000_000

func (r *Repeat) properties() []Property {
	return []Property{
		{Key: "repeat.count", Label: "Copies in x, y", Value: &r.Count, Rule: Positive},
		{Key: "repeat.step", Label: "Step between", Unit: "m", Value: &r.Step, Idle: r.Count == once.Count},
	}
}

func (r *Repeat) check() error {
	switch {
	case r.Count.X != math.Round(r.Count.X) || r.Count.Y != math.Round(r.Count.Y):
		return fmt.Errorf("repeat.count is [%g, %g], and must be two whole numbers", r.Count.X, r.Count.Y)
	case r.Count.X > 1 && r.Step.X == 0 || r.Count.Y > 1 && r.Step.Y == 0:
		return errors.New("repeat.step is 0 along an axis with several copies, which would lie on each other")
	}
	return nil
}

// Offsets returns how far each copy is from the object, with x changing fastest. The repeat must be valid.
func (r Repeat) Offsets() []field.Point {
	var offsets []field.Point
	for j := range int(r.Count.Y) {
		for i := range int(r.Count.X) {
			offsets = append(offsets, field.Point{X: float64(i) * r.Step.X, Y: float64(j) * r.Step.Y})
		}
	}
	return offsets
}

func (s Scene) checkRepeats() error {
	s = s.Folded()
	objects := float64(len(s.Objects))
	points := 0.0
	for _, e := range s.entries {
		if e.Repeat == once {
			continue
		}
		err := checkAll(e.Repeat.properties(), e.Repeat.check)
		copies := e.Repeat.Count.X*e.Repeat.Count.Y - 1
		objects += copies
		points += copies * float64(len(Positions(e.Object)))
		switch {
		case err != nil:
		case objects > MaxObjects:
			err = fmt.Errorf("repeat makes %g objects in all, and a scene may have at most %d", objects, MaxObjects)
		case points > maxCopiedPoints:
			err = fmt.Errorf("repeat makes %g points in all, and may make at most %d", points, maxCopiedPoints)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name(e.Object), err)
		}
	}
	return nil
}

// Expanded returns a valid scene with each object followed by its copies, which is how it is computed and read.
// The copies of an object named post are post_1, post_2 and so on. It is still saved as the scene itself is.
func (s Scene) Expanded() Scene {
	s = s.retuned()
	repeats := func(e Entry) bool { return e.Repeat.Count != once.Count }
	if s.expanded || !slices.ContainsFunc(s.entries, repeats) {
		return s
	}
	var entries []Entry
	for _, e := range s.Entries() {
		if !repeats(e) {
			entries = append(entries, e)
			continue
		}
		for k, offset := range e.Repeat.Offsets() {
			entries = append(entries, e.copied(k, offset))
		}
	}
	s.expanded = true
	return s.withEntries(entries)
}

// Copies returns how many objects the one at an index stands for, which is 1 in an expanded scene.
func (s Scene) Copies(k int) int {
	if s.expanded {
		return 1
	}
	count := s.Entry(k).Repeat.Count
	return int(count.X * count.Y)
}

// copied returns copy k of a repeated entry.
func (e Entry) copied(k int, offset field.Point) Entry {
	if e.Name != "" {
		e.Name = fmt.Sprint(e.Name, "_", k+1)
	}
	if k > 0 {
		e = e.Clone()
		e.id.copy = k
		Move(e.Object, offset)
	}
	return e
}

// Folded undoes [Scene.Expanded].
func (s Scene) Folded() Scene {
	if !s.expanded {
		return s
	}
	entries := slices.DeleteFunc(s.Entries(), func(e Entry) bool { return e.id.copy > 0 })
	for k, e := range entries {
		if e.Repeat.Count != once.Count {
			entries[k].Name = strings.TrimSuffix(e.Name, "_1")
		}
	}
	s.expanded = false
	return s.withEntries(entries)
}

// Original returns the identity of the object that a repeat has copied, or else the identity itself.
func (id ID) Original() ID { return ID{original: id.original} }
