package release

import (
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func _(v scene.Charge) {
	is[field.Point](&v.At)
	is[float64](&v.Q)
	is[float64](&v.Sigma)
	_ = scene.Charge{At: v.At, Q: v.Q, Sigma: v.Sigma}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Circle) {
	is[field.Point](&v.At)
	is[float64](&v.Radius)
	_ = scene.Circle{At: v.At, Radius: v.Radius}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Conductor) {
	is[scene.Region](&v.Region)
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	is[bool](&v.Floating)
	is[float64](&v.Potential)
	is[float64](&v.Charge)
	_ = scene.Conductor{
		Region:    v.Region,
		Floating:  v.Floating,
		Potential: v.Potential,
		Charge:    v.Charge,
	}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Cut) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	_ = scene.Cut{From: v.From, To: v.To}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.DensityFile) {
	is[string](&v.File)
	is[field.Box](&v.Extent)
	_ = scene.DensityFile{File: v.File, Extent: v.Extent}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Dielectric) {
	is[scene.Region](&v.Region)
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	is[float64](&v.Relative)
	_ = scene.Dielectric{Region: v.Region, Relative: v.Relative}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Domain) {
	is[field.Box](&v.Box)
	is[field.Point](&v.Min)
	is[field.Point](&v.Max)
	is[int](&v.Cells)
	is[string](&v.Left)
	is[string](&v.Right)
	is[string](&v.Bottom)
	is[string](&v.Top)
	_ = scene.Domain{
		Box:    v.Box,
		Cells:  v.Cells,
		Left:   v.Left,
		Right:  v.Right,
		Bottom: v.Bottom,
		Top:    v.Top,
	}
	comparesEqual(v)
	has[func() field.Point](value(v).Centre)
	has[func(field.Point) bool](value(v).Contains)
	has[func() field.Grid](value(v).Grid)
	has[func() field.Point](value(v).Size)
	has[func() float64](value(v).Spacing)
	has[func(string) scene.Domain](value(v).WithSides)
	has[func(string) []scene.Property](v.Properties)
}

func _(v scene.Eigenmode) {
	is[int](&v.Number)
	is[float64](&v.Amplitude)
	_ = scene.Eigenmode{Number: v.Number, Amplitude: v.Amplitude}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Ellipse) {
	is[field.Point](&v.At)
	is[field.Point](&v.Radii)
	is[float64](&v.Angle)
	_ = scene.Ellipse{At: v.At, Radii: v.Radii, Angle: v.Angle}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Handle) {
	is[field.Point](&v.At)
	is[func(field.Point)](&v.Drag)
	_ = scene.Handle{At: v.At, Drag: v.Drag}
}

func _(v scene.Lens) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	is[float64](&v.Thickness)
	_ = scene.Lens{From: v.From, To: v.To, Thickness: v.Thickness}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Loop) {
	is[scene.Region](&v.Region)
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	_ = scene.Loop{Region: v.Region}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Medium) {
	is[scene.Region](&v.Region)
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	is[float64](&v.Speed)
	is[bool](&v.Damped)
	is[float64](&v.Damping)
	is[string](&v.Grade)
	is[float64](&v.EndSpeed)
	_ = scene.Medium{
		Region:   v.Region,
		Speed:    v.Speed,
		Damped:   v.Damped,
		Damping:  v.Damping,
		Grade:    v.Grade,
		EndSpeed: v.EndSpeed,
	}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Mode) {
	is[int](&v.M)
	is[int](&v.N)
	is[float64](&v.Amplitude)
	_ = scene.Mode{M: v.M, N: v.N, Amplitude: v.Amplitude}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Object) {
	// It has gained no method, which users' own types would lack.
	var own interface {
		Kind() string
		Properties() []scene.Property
	}
	_ = scene.Object(own)
	has[func() string](value(v).Kind)
	has[func() []scene.Property](value(v).Properties)
}

func _(v scene.Pair) {
	madeOfPair(v)
	comparesEqual(v)
}

func _(v scene.Parabola) {
	is[field.Point](&v.At)
	is[field.Point](&v.Focus)
	is[float64](&v.Aperture)
	is[float64](&v.Width)
	_ = scene.Parabola{At: v.At, Focus: v.Focus, Aperture: v.Aperture, Width: v.Width}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Path) {
	is[[]field.Point](&v.Points)
	is[float64](&v.Width)
	_ = scene.Path{Points: v.Points, Width: v.Width}
	has[func() string](v.Name)
}

func _(v scene.Pluck) {
	is[field.Point](&v.At)
	is[float64](&v.Amplitude)
	is[float64](&v.Sigma)
	is[float64](&v.Time)
	_ = scene.Pluck{At: v.At, Amplitude: v.Amplitude, Sigma: v.Sigma, Time: v.Time}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Polygon) {
	is[[]field.Point](&v.Points)
	_ = scene.Polygon{Points: v.Points}
	has[func() string](v.Name)
}

func _(v scene.Probe) {
	is[field.Point](&v.At)
	_ = scene.Probe{At: v.At}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Property) {
	is[string](&v.Key)
	is[string](&v.Label)
	is[string](&v.Unit)
	is[any](&v.Value)
	is[bool](&v.Required)
	is[bool](&v.Inherits)
	is[bool](&v.Idle)
	is[[]string](&v.Choices)
	is[scene.Rule](&v.Rule)
	is[scene.Role](&v.Role)
	_ = scene.Property{
		Key:      v.Key,
		Label:    v.Label,
		Unit:     v.Unit,
		Value:    v.Value,
		Required: v.Required,
		Inherits: v.Inherits,
		Idle:     v.Idle,
		Choices:  v.Choices,
		Rule:     v.Rule,
		Role:     v.Role,
	}
	has[func() error](value(v).Check)
	has[func() []*float64](value(v).Numbers)
}

func _(v scene.Rect) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	_ = scene.Rect{From: v.From, To: v.To}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Region) {
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	_ = scene.Region{Shape: v.Shape, Outside: v.Outside}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
}

func _(v scene.Role) {
	madeOfInt(v)
	comparesEqual(v)
}

func _(v scene.Rule) {
	madeOfInt(v)
	comparesEqual(v)
}

func _(v scene.Ruler) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	_ = scene.Ruler{From: v.From, To: v.To}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Scene) {
	is[string](&v.Title)
	is[string](&v.Notes)
	is[string](&v.Physics)
	is[scene.Domain](&v.Domain)
	is[float64](&v.Permittivity)
	is[field.Point](&v.AppliedField)
	is[float64](&v.Speed)
	is[float64](&v.Courant)
	is[float64](&v.Damping)
	is[bool](&v.AllowUnstable)
	is[scene.View](&v.View)
	is[[]scene.Object](&v.Objects)
	is[string](&v.Folder)
	_ = scene.Scene{
		Title:         v.Title,
		Notes:         v.Notes,
		Physics:       v.Physics,
		Domain:        v.Domain,
		Permittivity:  v.Permittivity,
		AppliedField:  v.AppliedField,
		Speed:         v.Speed,
		Courant:       v.Courant,
		Damping:       v.Damping,
		AllowUnstable: v.AllowUnstable,
		View:          v.View,
		Objects:       v.Objects,
		Folder:        v.Folder,
	}
	has[func(...scene.Object) scene.Scene](value(v).Add)
	has[func(int, func(scene.Object)) scene.Scene](value(v).Edit)
	has[func(scene.Scene) bool](value(v).Equal)
	has[func(string) scene.Scene](value(v).InFolder)
	has[func(scene.Object) string](value(v).Name)
	has[func(string) string](value(v).Path)
	has[func(...int) scene.Scene](value(v).Remove)
	has[func() string](value(v).Text)
	has[func() error](value(v).Validate)
	has[func() []scene.Property](v.Settings)
}

func _(v scene.Segment) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	is[float64](&v.Width)
	_ = scene.Segment{From: v.From, To: v.To, Width: v.Width}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Shape) {
	has[func() string](value(v).Name)
}

func _(v scene.Shaped) {
	// It has gained no method, which users' own types would lack.
	var own interface {
		Area() *scene.Region
		Kind() string
		Properties() []scene.Property
	}
	_ = scene.Shaped(own)
	has[func() *scene.Region](value(v).Area)
	has[func() string](value(v).Kind)
	has[func() []scene.Property](value(v).Properties)
}

func _(v scene.Slits) {
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	is[float64](&v.Width)
	is[int](&v.Count)
	is[float64](&v.Opening)
	is[float64](&v.Spacing)
	_ = scene.Slits{
		From:    v.From,
		To:      v.To,
		Width:   v.Width,
		Count:   v.Count,
		Opening: v.Opening,
		Spacing: v.Spacing,
	}
	comparesEqual(v)
	has[func() string](v.Name)
}

func _(v scene.Source) {
	is[bool](&v.Line)
	is[field.Point](&v.At)
	is[field.Point](&v.From)
	is[field.Point](&v.To)
	is[float64](&v.Frequency)
	is[float64](&v.Amplitude)
	is[float64](&v.Phase)
	is[string](&v.Waveform)
	is[float64](&v.Cycles)
	is[field.Point](&v.Velocity)
	is[float64](&v.PhaseGradient)
	_ = scene.Source{
		Line:          v.Line,
		At:            v.At,
		From:          v.From,
		To:            v.To,
		Frequency:     v.Frequency,
		Amplitude:     v.Amplitude,
		Phase:         v.Phase,
		Waveform:      v.Waveform,
		Cycles:        v.Cycles,
		Velocity:      v.Velocity,
		PhaseGradient: v.PhaseGradient,
	}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Strike) {
	is[field.Point](&v.At)
	is[float64](&v.Velocity)
	is[float64](&v.Sigma)
	is[float64](&v.Time)
	_ = scene.Strike{At: v.At, Velocity: v.Velocity, Sigma: v.Sigma, Time: v.Time}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.Trace) {
	is[field.Point](&v.At)
	is[string](&v.Curve)
	_ = scene.Trace{At: v.At, Curve: v.Curve}
	comparesEqual(v)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}

func _(v scene.View) {
	is[string](&v.Field)
	is[bool](&v.Spectrum)
	is[string](&v.Colours)
	is[string](&v.Scale)
	is[float64](&v.Min)
	is[float64](&v.Max)
	is[bool](&v.Contours)
	is[bool](&v.Labels)
	is[bool](&v.FieldLines)
	is[bool](&v.Vectors)
	is[bool](&v.Forces)
	is[bool](&v.SurfaceCharge)
	is[bool](&v.Surface)
	is[float64](&v.Time)
	_ = scene.View{
		Field:         v.Field,
		Spectrum:      v.Spectrum,
		Colours:       v.Colours,
		Scale:         v.Scale,
		Min:           v.Min,
		Max:           v.Max,
		Contours:      v.Contours,
		Labels:        v.Labels,
		FieldLines:    v.FieldLines,
		Vectors:       v.Vectors,
		Forces:        v.Forces,
		SurfaceCharge: v.SurfaceCharge,
		Surface:       v.Surface,
		Time:          v.Time,
	}
	comparesEqual(v)
	has[func() bool](value(v).Automatic)
	has[func() error](value(v).Check)
	has[func(string) []scene.Property](v.Properties)
}

func _(v scene.Wall) {
	is[scene.Region](&v.Region)
	is[scene.Shape](&v.Shape)
	is[bool](&v.Outside)
	is[string](&v.Side)
	_ = scene.Wall{Region: v.Region, Side: v.Side}
	comparesEqual(v)
	has[func() *scene.Region](v.Area)
	has[func() geometry.Figure](v.Figure)
	has[func() string](v.Kind)
	has[func() []scene.Property](v.Properties)
}
