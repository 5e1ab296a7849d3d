package editor

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/sim/scene"
)

// Follow is [Editor.Set] for a scene in which only the numbers of some objects have changed. Where a formula gives
// such a number, the formula stays and its parameter moves instead, if there is just one that could.
func (e *Editor) Follow(changed scene.Scene) error {
	e.End()
	return e.follow(e.scene, changed)
}

// TakeRemark returns, once, what the user should know of what an edit did with a formula.
func (e *Editor) TakeRemark() string {
	remark := e.remark
	e.remark = ""
	return remark
}

func (e *Editor) noteOverridden(next scene.Scene) {
	lost := next.Overridden(e.scene)
	if len(lost) > 0 {
		e.noteReplaced(strings.Join(lost, ", "))
	}
}

func (e *Editor) noteReplaced(formulas string) {
	e.remark = fmt.Sprintf("A number has replaced the formula %s. Undo brings it back", formulas)
}

// pull is the wish that a formula should give another value.
type pull struct {
	formula *formula.Formula
	target  float64
}

func (e *Editor) follow(start, changed scene.Scene) error {
	pulls := map[string][]pull{} // by the parameter that is to move
	kept := map[int]scene.Entry{}
	for k, entry := range changed.Entries() {
		if entry.Formulas != nil && entry.Object != start.Objects[k] {
			kept[k] = e.keepFormulas(start, k, entry.Clone(), pulls)
		}
	}
	if len(kept) == 0 {
		return e.apply(changed)
	}
	values := map[string]float64{}
	for name, onOne := range pulls {
		values[name] = bestValue(start.Parameters, name, onOne)
	}
	next, err := changed.ReplaceEntries(kept).WithValues(values)
	if err != nil {
		return err
	}
	rigid := map[int]scene.Object{}
	for k := range kept {
		rigid[k] = keptInShape(start.Objects[k], changed.Objects[k], next.Entry(k))
	}
	return e.apply(next.Replace(rigid))
}

// keepFormulas takes back the changes of an entry's numbers that parameters give, and adds them to the pulls.
func (e *Editor) keepFormulas(start scene.Scene, object int, entry scene.Entry, pulls map[string][]pull) scene.Entry {
	original := start.Entry(object)
	now := entry.Properties()
	for _, p := range original.Properties() {
		k := slices.IndexFunc(now, func(q scene.Property) bool { return q.Key == p.Key })
		if k < 0 || len(p.Formulas) == 0 {
			continue
		}
		before, after := p.Numbers(), now[k].Numbers()
		for _, index := range slices.Sorted(maps.Keys(p.Formulas)) {
			if index >= len(after) || *after[index] == *before[index] {
				continue
			}
			text := p.Formulas[index]
			free := freeParameters(start.Parameters, text)
			switch len(free) {
			case 0: // mere arithmetic, which gives way
				e.noteReplaced(text)
				continue
			case 1:
				f, _ := formula.Parse(text) // it has been evaluated before
				pulls[free[0]] = append(pulls[free[0]], pull{f, *after[index]})
			default:
				const format = "%s is %s, so it stays. Change %s instead, or type a number in its place"
				e.remark = fmt.Sprintf(format, p.Label, text, strings.Join(free, " or "))
			}
			*after[index] = *before[index]
		}
	}
	return entry
}

// freeParameters returns the names of those that could move a formula: its sliders or, if it has none, its constants.
func freeParameters(parameters []scene.Parameter, text string) []string {
	var sliders, constants []string
	for _, p := range needed(parameters, text) {
		switch {
		case p.HasRange():
			sliders = append(sliders, p.Name)
		case p.Formula == "":
			constants = append(constants, p.Name)
		}
	}
	if len(sliders) > 0 {
		return sliders
	}
	return constants
}

// bestValue returns the value of a parameter with which some formulas come nearest to their targets.
func bestValue(parameters []scene.Parameter, name string, pulls []pull) float64 {
	parameters = slices.Clone(parameters)
	k := slices.IndexFunc(parameters, func(p scene.Parameter) bool { return p.Name == name })
	p := parameters[k]
	misfit := func(v float64) float64 {
		parameters[k].Value = v
		return misfitOf(parameters, pulls)
	}
	least, most := math.Inf(-1), math.Inf(1)
	step := math.Abs(p.Value) / 16
	if p.HasRange() {
		least, most = min(p.Min, p.Value), max(p.Max, p.Value)
		step = (p.Max - p.Min) / 16
	}
	best := descend(misfit, p.Value, cmp.Or(step, 1e-3), least, most)
	if best == p.Value {
		return best
	}
	return Settable(p, best, 1000)
}

// misfitOf returns the sum of the squares by which some formulas miss, which is infinite if one has no value.
func misfitOf(parameters []scene.Parameter, pulls []pull) float64 {
	derived, err := scene.Derive(parameters)
	if err != nil {
		return math.Inf(1)
	}
	values := scene.Scene{Parameters: derived}.Values()
	total := 0.0
	for _, p := range pulls {
		v, err := p.formula.Value(values)
		if err != nil {
			return math.Inf(1)
		}
		total += (v - p.target) * (v - p.target)
	}
	return total
}

// descend walks downhill within some limits, with a step that grows while that works and shrinks when it does not.
func descend(height func(float64) float64, at, step, least, most float64) float64 {
	const trials = 120
	const noticeable = 1 - 1e-9
	lowest := height(at)
	for range trials {
		next := min(max(at+step, least), most)
		h := height(next)
		if h < noticeable*lowest {
			at = next
			lowest = h
			step *= 1.5
			continue
		}
		step *= -0.6
	}
	return at
}

// keptInShape mends an object that was to be moved as a whole. Along an axis where formulas place some of its points,
// the others go just as far as those did, or stay if those disagree.
func keptInShape(start, wanted scene.Object, entry scene.Entry) scene.Object {
	from, to := coordinates(start), coordinates(wanted)
	if !isShift(from, to) {
		return entry.Object
	}
	entry = entry.Clone()
	var numbers []*float64
	var isFormula []bool
	for _, p := range entry.Properties() {
		if p.Role != scene.Position {
			continue
		}
		for index, v := range p.Numbers() {
			numbers = append(numbers, v)
			isFormula = append(isFormula, p.Formulas[index] != "")
		}
	}
	for axis := range 2 {
		var shifts []float64
		for k := axis; k < len(numbers); k += 2 {
			if isFormula[k] {
				shifts = append(shifts, *numbers[k]-from[k])
			}
		}
		for k := axis; k < len(numbers) && len(shifts) > 0; k += 2 {
			if !isFormula[k] {
				*numbers[k] = Rounded(sum(from[k], commonShift(shifts)), 14) + 0
			}
		}
	}
	return entry.Object
}

// coordinates returns the x and the y of each of an object's positions.
func coordinates(o scene.Object) []float64 {
	var all []float64
	for _, p := range scene.Positions(o) {
		all = append(all, p.X, p.Y)
	}
	return all
}

func nearlyEqual(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(math.Abs(a), math.Abs(b)) }

func isShift(from, to []float64) bool {
	if len(from) != len(to) {
		return false
	}
	for k := range from {
		if !nearlyEqual(to[k]-from[k], to[k%2]-from[k%2]) {
			return false
		}
	}
	return true
}

func commonShift(shifts []float64) float64 {
	if nearlyEqual(slices.Min(shifts), slices.Max(shifts)) {
		return shifts[0]
	}
	return 0
}
