package release

import (
	"fieldlab/sim/field"
)

func _(v field.Axis) {
	is[float64](&v.Origin)
	is[float64](&v.Step)
	is[int](&v.N)
	is[bool](&v.Periodic)
	_ = field.Axis{Origin: v.Origin, Step: v.Step, N: v.N, Periodic: v.Periodic}
	comparesEqual(v)
	has[func(int) float64](value(v).At)
	has[func() int](value(v).Cells)
	has[func() float64](value(v).End)
	has[func(float64) (int, int, float64, bool)](value(v).Locate)
	has[func(int) float64](value(v).Weight)
}

func _(v field.Box) {
	is[field.Point](&v.Min)
	is[field.Point](&v.Max)
	_ = field.Box{Min: v.Min, Max: v.Max}
	comparesEqual(v)
	has[func() field.Point](value(v).Centre)
	has[func(field.Point) bool](value(v).Contains)
	has[func() field.Point](value(v).Size)
}

func _(v field.Cut) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	is[[]float64](&v.Values)
	_ = field.Cut{From: v.From, To: v.To, Values: v.Values}
	has[func(int) field.Point](value(v).At)
	has[func(int) float64](value(v).Distance)
}

func _(v field.Field) {
	is[field.Grid](&v.Grid)
	is[field.Axis](&v.X)
	is[field.Axis](&v.Y)
	is[[]float64](&v.Values)
	is[string](&v.Name)
	is[string](&v.Unit)
	is[string](&v.AxisUnit)
	is[field.Precision](&v.Precision)
	_ = field.Field{
		Grid:      v.Grid,
		Values:    v.Values,
		Name:      v.Name,
		Unit:      v.Unit,
		AxisUnit:  v.AxisUnit,
		Precision: v.Precision,
	}
	has[func(int, int) field.Point](value(v).At)
	has[func() field.Box](value(v).Bounds)
	has[func() int](value(v).Len)
	has[func(field.Point, field.Point, int) field.Cut](value(v).NewCut)
	has[func(field.Point) (field.Stencil, bool)](value(v).Stencil)
	has[func(field.Point, field.Point, int) field.Cut](v.Cut)
	has[func() float64](v.Integral)
	has[func() field.Rings](v.Rings)
	has[func(int) []float64](v.Row)
	has[func() field.Field](v.SpectrumHeader)
	has[func(field.Point) float64](v.Value)
}

func _(v field.Grid) {
	is[field.Axis](&v.X)
	is[field.Axis](&v.Y)
	_ = field.Grid{X: v.X, Y: v.Y}
	comparesEqual(v)
	has[func(int, int) field.Point](value(v).At)
	has[func() field.Box](value(v).Bounds)
	has[func() int](value(v).Len)
	has[func(field.Point, field.Point, int) field.Cut](value(v).NewCut)
	has[func(field.Point) (field.Stencil, bool)](value(v).Stencil)
}

func _(v field.Point) {
	is[float64](&v.X)
	is[float64](&v.Y)
	_ = field.Point{X: v.X, Y: v.Y}
	comparesEqual(v)
	has[func(field.Point) field.Point](value(v).Add)
	has[func(field.Point) float64](value(v).Dot)
	has[func() float64](value(v).Norm)
	has[func(float64) field.Point](value(v).Scale)
	has[func() string](value(v).String)
	has[func(field.Point) field.Point](value(v).Sub)
}

func _(v field.Precision) {
	madeOfInt(v)
	comparesEqual(v)
	has[func() int](value(v).Bytes)
	has[func() float64](value(v).Epsilon)
	has[func() string](value(v).String)
	has[func([]byte) error](v.UnmarshalText)
}

func _(v field.Range) {
	is[float64](&v.Min)
	is[float64](&v.Max)
	is[int](&v.NonFinite)
	_ = field.Range{Min: v.Min, Max: v.Max, NonFinite: v.NonFinite}
	comparesEqual(v)
	has[func() float64](value(v).Peak)
	has[func(field.Range) field.Range](value(v).Union)
}

func _(v field.Rings) {
	is[float64](&v.Step)
	is[[]float64](&v.Sums)
	is[[]float64](&v.Means)
	_ = field.Rings{Step: v.Step, Sums: v.Sums, Means: v.Means}
}

func _(v field.Stencil) {
	is[[4]int](&v.Index)
	is[float64](&v.TX)
	is[float64](&v.TY)
	_ = field.Stencil{Index: v.Index, TX: v.TX, TY: v.TY}
	comparesEqual(v)
	has[func([4]float64) float64](value(v).Blend)
}
