package cli

import (
	"encoding/json"
	"math"

	"fieldlab/sim/field"
)

type object = map[string]any

// printJSON writes a value as one line.
func (c *console) printJSON(value any) error { return json.NewEncoder(c.Out).Encode(value) }

// printSummary is printJSON for an object that also lists the warnings.
func (c *console) printSummary(summary object) error {
	summary["warnings"] = append([]string{}, c.warnings...)
	return c.printJSON(summary)
}

// number is a float64 that JSON writes as null if it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

func numbers(values []float64) []number {
	return mapped(values, func(v float64) number { return number(v) })
}

func pair(p field.Point) [2]number { return [2]number{number(p.X), number(p.Y)} }

// shape returns the rows and the columns of a grid, as NumPy orders them.
func shape(g field.Grid) [2]int { return [2]int{g.Y.N, g.X.N} }

// mapped converts a list, and never returns nil, which JSON would write as null.
func mapped[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for k, v := range list {
		out[k] = convert(v)
	}
	return out
}
