package lessons

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/sim/field"
)

const epsilon = 8.85418782e-12 // F/m

// The further mistakes of a Poisson solve.
const (
	wrongWavenumber    = "wavenumber"
	wrongNormalisation = "normalisation"
	wrongSign          = "sign"
	keptZeroMode       = "zero-mode"
)

var roundTrip = Lesson{
	Name:  "round-trip",
	Title: "The FFT that came back too large",
	Explanation: paragraphs(
		"A Fourier transform (FFT) takes a picture apart into waves. The inverse puts it back, but N² times too "+
			"large, so you divide by N².",
		"The wrong program also divides by ε, the permittivity. That belongs to a solve for the potential, yet "+
			"nothing was solved. The shape is perfect and the size is absurd, and the GPU gets the blame.",
		"**The cure: test the bare round trip first. Then add the solve, and check numbers, not shapes.**",
	),
	Wrong: listing("Wrong: scaled for a solve that is not there",
		"fft(data);",
		"inverse_fft(data);",
		"data[i] *= 1 / (EPSILON * N * N);",
		"dk = 1 / (2 * R); // in the solve",
	),
	Right: listing("Right: undo only the transform's own factor",
		"fft(data);",
		"inverse_fft(data);",
		"data[i] *= 1.0 / (N * N);",
		"dk = 2*PI / (2 * R); // in the solve",
	),
	Parameters: []Parameter{
		{Key: "cells", Label: "Cells N", Default: "1024", Min: 8, Max: 8192},
		{Key: "range", Label: "Range", Kind: Real, Default: "30", Min: 1e-9, Max: 1e9},
		{Key: "variance", Label: "Variance", Kind: Real, Default: "1", Min: 1e-18, Max: 1e18},
		{Key: "gaussian", Label: "Gaussians", Kind: Gaussians, Min: 1e-18, Max: 1e18},
		{Key: "solve", Label: "Solve", Kind: Switch, Default: "false"},
		{
			Key:     "mistakes",
			Label:   "with these mistakes:",
			Kind:    Choices,
			Needs:   "solve",
			Default: wrongWavenumber,
			Options: []Option{
				{wrongWavenumber, "Δk lacks 2π"},
				{wrongNormalisation, "1-D Gaussian"},
				{wrongSign, "Wrong sign"},
				{keptZeroMode, "k = 0 kept"},
			},
		},
	},
	run: runRoundTrip,
}

var consequences = map[string]string{
	wrongWavenumber:    "Δk = 1/(2R), not 2π/(2R), multiplies the potential by 4π².",
	wrongNormalisation: "The 1-D normalisation multiplies each charge by the root of 2πv.",
	wrongSign:          "The sign turns hills into wells.",
	keptZeroMode:       "Keeping k = 0 (divided by 1, since 0 gives NaN) adds the mean density over ε.",
}

// roundTripPrograms returns the two programs, and what sets them apart.
func roundTripPrograms(v values) (wrong, right program, why string) {
	if !v.on("solve") {
		wrong = program{dimensions: 1, scale: 1 / epsilon}
		right = program{dimensions: 1, scale: 1}
		return wrong, right, "The pictures look alike, but read the colour bars: the factor is 1/ε."
	}
	right = program{dimensions: 2, dk: math.Pi / v.number("range"), scale: 1 / epsilon}
	wrong = right
	var reasons []string
	mistakes := slices.Sorted(slices.Values(v["mistakes"].names))
	for _, mistake := range slices.Compact(mistakes) {
		reasons = append(reasons, consequences[mistake])
		switch mistake {
		case wrongWavenumber:
			wrong.dk /= 2 * math.Pi
		case wrongNormalisation:
			wrong.dimensions = 1
		case wrongSign:
			wrong.scale = -wrong.scale
		case keptZeroMode:
			wrong.zeroMode = 1
		}
	}
	if reasons == nil {
		reasons = []string{"No mistake is switched on."}
	}
	return wrong, right, strings.Join(reasons, " ")
}

// tripReadings is all that the lesson measures.
type tripReadings struct {
	why                string // the two programs differ
	wrong, right, gap  *field.Field
	density, transform *field.Field
	roundTripError     float64  // without a solve
	phases             []string // of the right program
	times              []spread // of those
}

func runRoundTrip(m machine, v values, r *Result) error {
	n := v.whole("cells")
	if err := m.reserve(fftBytes[float64](n, n), 96*n*n, "cells"); err != nil {
		return err
	}
	gaussians := v["gaussian"].numbers
	if gaussians == nil {
		gaussians = []float64{0, 0, v.number("variance")}
	}
	t := newTrip(m, n, v.number("range"), gaussians)
	defer t.fft.free()
	read, err := travel(t, v)
	if err != nil {
		return err
	}
	r.Fields = []*field.Field{read.right, read.wrong, read.gap, read.density, read.transform}
	read.showPeaks(r)
	read.showThereAndBack(r)
	read.showCutAndTiming(r)
	return nil
}

// travel runs the wrong program, the bare round trip and, if that is another, the right program.
func travel(t *trip, v values) (tripReadings, error) {
	var densityUnit, unit string
	if v.on("solve") {
		densityUnit = "C/m³"
		unit = "V"
	}
	wrong, right, why := roundTripPrograms(v)
	bare := program{dimensions: right.dimensions, scale: 1}
	read := tripReadings{why: why}
	read.wrong = t.field("wrong", unit, realParts(t.journey(wrong, nil)))
	back := t.journey(bare, func(density, transform samples) {
		read.density = t.field("density", densityUnit, realParts(density))
		read.transform = t.centred(transform)
	})
	result := back
	if right != bare {
		result = t.journey(right, nil)
	}
	read.phases, read.times = t.timePhases(right)
	if err := t.machine.Err(); err != nil {
		return tripReadings{}, err
	}
	read.right = t.field("result", unit, realParts(result))
	read.gap = t.field("difference", unit, difference(read.wrong.Values, read.right.Values))
	for k, z := range back {
		read.roundTripError = max(read.roundTripError, math.Hypot(z.Re-read.density.Values[k], z.Im))
	}
	return read, nil
}

func (t tripReadings) showPeaks(r *Result) {
	wrong := peak(t.wrong.Values)
	right := peak(t.right.Values)
	r.add("wrong_peak", wrong)
	r.add("right_peak", right)
	finding := fmt.Sprintf("The wrong program peaks at %.4g, and the right one at %.4g. %s", wrong, right, t.why)
	r.show("Wrong and right", finding,
		closeUp(fmt.Sprintf("Wrong: peak %.4g", wrong), t.wrong),
		closeUp(fmt.Sprintf("Right: peak %.4g", right), t.right),
		closeUp("Wrong minus right", t.gap))
}

func (t tripReadings) showThereAndBack(r *Result) {
	r.add("round_trip_error", t.roundTripError)
	finding := fmt.Sprintf("Without a solve, the right scaling returns the density to within %.2g, which is rounding. "+
		"A narrow Gaussian has a wide transform, and a wide one a narrow.", t.roundTripError)
	r.show("There and back", finding,
		closeUp("Density", t.density),
		closeUp("Size of its transform", t.transform),
		closeUp("Result", t.right))
}

func (t tripReadings) showCutAndTiming(r *Result) {
	var total spread
	for k, phase := range t.phases {
		r.add(phase+"_seconds", t.times[k].least)
		total.least += t.times[k].least
		total.most += t.times[k].most
	}
	xs := tabulated(t.right.X.N, t.right.X.At)
	alongX := func(f *field.Field) []float64 {
		return convert(xs, func(x float64) float64 { return f.Value(pt(x, 0)) })
	}
	wrong := curve{"wrong", alongX(t.wrong)}
	right := curve{"right", alongX(t.right)}
	r.tabulate("x", xs)
	r.tabulate("wrong", wrong.y)
	r.tabulate("right", right.y)

	cut := chart{x: axis{Name: "x", Unit: "m"}, y: axis{Name: "value", Unit: t.right.Unit}, at: xs}
	finding := fmt.Sprintf("The right program took %s in all. "+
		"Time each phase apart: copying to and from a GPU can cost more than the transform.", total)
	r.show("Cut and timing", finding,
		cut.with("Both, along y = 0", right, wrong),
		cut.with("The right one alone", right),
		timeBars("Each phase", t.phases, t.times...))
}
