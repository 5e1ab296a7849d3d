package assets_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const degree = math.Pi / 180

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

// lab is an example, and the instruments that measure it.
type lab struct {
	*testing.T
	scene scene.Scene
	run   *simulation.Simulation
}

func open(t *testing.T, e assets.Example) *lab {
	t.Helper()
	l := &lab{T: t, scene: check.Must(scene.Decode(strings.NewReader(e.Text)))(t)}
	l.start()
	return l
}

// start runs the scene afresh, as it is now.
func (l *lab) start() {
	engine := simulation.Engine{Device: devices.CPU, Precision: field.Float64}
	l.run = check.Must(simulation.Start(l.Context(), l.scene, engine))(l)
	l.Cleanup(l.run.Close)
}

func (l *lab) field(name string) *field.Field { return check.Must(l.run.Field(l.Context(), name))(l) }

func (l *lab) report() frame.Report { return check.Must(l.run.Measure(l.Context()))(l) }

func (l *lab) probe(k int) field.Point { return scene.All[*scene.Probe](l.scene)[k].At }

func (l *lab) strength(probe int) float64 { return l.report().Probes[probe].Field.Norm() }

func (l *lab) potential(probe int) float64 { return l.report().Probes[probe].Potential }

// capacitance returns that between the first two conductors.
func (l *lab) capacitance() float64 {
	return -check.Must(l.run.Capacitance(l.Context()))(l).Matrix[0][1]
}

func (l *lab) modes(count int) (frequencies []float64) {
	for _, m := range check.Must(simulation.Modes(l.Context(), l.scene, count, devices.CPU))(l) {
		frequencies = append(frequencies, m.Frequency)
	}
	return frequencies
}

func (l *lab) stepAt(time float64) int { return int(math.Round(time / l.run.TimeStep())) }

func (l *lab) runTo(time float64) {
	l.run.Plan(l.stepAt(time), true)
	check.OK(l, l.run.Advance(l.Context(), l.stepAt(time)-l.run.Step()))
}

// amplitude returns that of a steady wave at a time.
func (l *lab) amplitude(time float64) *field.Field {
	l.scene.View.Field = scene.Intensity
	l.start()
	l.runTo(time)
	f := l.field(scene.Intensity)
	for k, v := range f.Values {
		f.Values[k] = math.Sqrt(2 * v)
	}
	return f
}

// trace returns what a probe has recorded since a time.
func (l *lab) trace(probe int, since float64) []float64 {
	return l.run.Traces().Values[probe][l.stepAt(since):]
}

// tones returns the frequencies of the highest peaks that the probes have heard, in ascending order.
func (l *lab) tones(time float64, most int) []float64 {
	l.runTo(time)
	return l.run.Traces().Spectra(l.run.Step()).Peaks(most)
}

// period returns the mean distance between the upward zero crossings of evenly spaced values.
func period(values []float64, spacing float64) float64 {
	var crossings []float64
	for k := 1; k < len(values); k++ {
		a, b := values[k-1], values[k]
		if a < 0 && b >= 0 {
			crossings = append(crossings, spacing*(float64(k)-b/(b-a)))
		}
	}
	if len(crossings) < 2 {
		return math.NaN()
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1)
}

// wavelength returns that of the displacement along the first cut.
func (l *lab) wavelength() float64 {
	c := scene.All[*scene.Cut](l.scene)[0]
	line := l.field(scene.Displacement).Cut(c.From, c.To, 0)
	return period(line.Values, line.Distance(1))
}

// highest returns where a function is highest between two bounds.
func highest(from, to float64, f func(float64) float64) float64 {
	places := floats.Span(make([]float64, 1001), from, to)
	values := make([]float64, len(places))
	for k, x := range places {
		values[k] = f(x)
	}
	return places[floats.MaxIdx(values)]
}

func lowest(from, to float64, f func(float64) float64) float64 {
	return highest(from, to, func(x float64) float64 { return -f(x) })
}

// onArc returns a field on a circle, by the angle in degrees.
func onArc(f *field.Field, centre field.Point, radius float64) func(float64) float64 {
	return func(angle float64) float64 {
		return f.Value(centre.Add(pt(math.Cos(angle*degree), math.Sin(angle*degree)).Scale(radius)))
	}
}

// alongX returns a field on the x axis.
func alongX(f *field.Field) func(float64) float64 {
	return func(x float64) float64 { return f.Value(pt(x, 0)) }
}

// heading returns the angle in degrees from the y axis at which energy flows through a square round a probe.
func (l *lab) heading(probe int) float64 {
	const reach = 40 // cells
	u := l.field(scene.Displacement)
	v := l.field(scene.Velocity)
	dx, dy := pt(u.X.Step, 0), pt(0, u.Y.Step)
	var flux field.Point
	for j := -reach; j <= reach; j++ {
		for i := -reach; i <= reach; i++ {
			p := l.probe(probe).Add(dx.Scale(float64(i))).Add(dy.Scale(float64(j)))
			slope := pt(u.Value(p.Add(dx))-u.Value(p.Sub(dx)), u.Value(p.Add(dy))-u.Value(p.Sub(dy)))
			flux = flux.Sub(slope.Scale(v.Value(p)))
		}
	}
	return math.Atan2(flux.X, math.Abs(flux.Y)) / degree
}

func peak(values []float64) float64 { return max(slices.Max(values), -slices.Min(values)) }
