package lessons

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"

	"fieldlab/internal/formats"
	"fieldlab/internal/lessons/kit"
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
	Explanation: `A Fourier transform (FFT) takes a picture apart into waves. The inverse puts it back, but N² times too large, so you divide by N².

The wrong program also divides by ε, the permittivity. That belongs to a solve for the potential, yet nothing was solved. The shape is perfect and the size is absurd, and the GPU gets the blame.

**The cure: test the bare round trip first. Then add the solve, and check numbers, not shapes.**`,
	Wrong: Listing{"Wrong: scaled for a solve that is not there", "fft(data);\ninverse_fft(data);\ndata[i] *= 1 / (EPSILON * N * N);\ndk = 1 / (2 * R); // in the solve"},
	Right: Listing{"Right: undo only the transform's own factor", "fft(data);\ninverse_fft(data);\ndata[i] *= 1.0 / (N * N);\ndk = 2*PI / (2 * R); // in the solve"},
	Parameters: []Parameter{
		{Key: "cells", Label: "Cells N", Default: "1024", Min: 8, Max: 8192},
		{Key: "range", Label: "Range", Kind: Real, Default: "30", Min: 1e-9, Max: 1e9},
		{Key: "variance", Label: "Variance", Kind: Real, Default: "1", Min: 1e-18, Max: 1e18},
		{Key: "gaussian", Label: "Gaussians", Kind: Gaussians, Min: 1e-18, Max: 1e18},
		{Key: "solve", Label: "Solve", Kind: Switch, Default: "false"},
		{Key: "mistakes", Label: "with these mistakes:", Kind: Choices, Needs: "solve", Default: wrongWavenumber, Options: []Option{
			{wrongWavenumber, "Δk lacks 2π"}, {wrongNormalisation, "1-D Gaussian"}, {wrongSign, "Wrong sign"}, {keptZeroMode, "k = 0 kept"},
		}},
	},
	run: runRoundTrip,
}

var consequences = map[string]string{
	wrongWavenumber:    "Δk = 1/(2R), not 2π/(2R), multiplies the potential by 4π².",
	wrongNormalisation: "The 1-D normalisation multiplies each charge by the root of 2πv.",
	wrongSign:          "The sign turns hills into wells.",
	keptZeroMode:       "Keeping k = 0 (divided by 1, since 0 gives NaN) adds the mean density over ε.",
}

// trip is the apparatus: Gaussians on a periodic square, and a transform of it.
type trip struct {
	bench
	*fft[float64]
	grid      field.Grid
	gaussians []float64 // x, y and variance of each
	phases    []Number  // of the latest journey, in seconds
}

// program is one way to get from a density to a result.
type program struct {
	dimensions float64 // that the Gaussians are normalised in
	dk         float64 // 0 for no solve
	zeroMode   int     // the factor for the term k = 0
	scale      float64 // besides 1/N²
}

// density samples the Gaussians, each at the distance to its nearest periodic image.
func (t *trip) density(dimensions float64) []kit.Complex[float64] {
	side := t.grid.X
	samples := make([]kit.Complex[float64], t.grid.Len())
	for g := range slices.Chunk(t.gaussians, 3) {
		bell := func(centre float64) []float64 {
			factors := make([]float64, side.N)
			for i := range factors {
				d := math.Remainder(side.At(i)-centre, -2*side.Origin)
				factors[i] = math.Exp(-d * d / (2 * g[2]))
			}
			return factors
		}
		xs, height := bell(g[0]), math.Pow(2*math.Pi*g[2], -dimensions/2)
		for j, y := range bell(g[1]) {
			if t.cancelled() != nil {
				break
			}
			for i, x := range xs {
				samples[j*side.N+i].Re += height * y * x
			}
		}
	}
	return samples
}

// journey runs a program. Unless inspect is nil, it sees the density and its transform on the way.
func (t *trip) journey(p program, inspect func(density, transform []kit.Complex[float64])) (result []kit.Complex[float64]) {
	var density []kit.Complex[float64]
	t.phases = nil
	phase := func(name string, work func()) { t.phases = append(t.phases, Number{name, t.seconds(work)}) }
	phase("sample", func() { density = t.density(p.dimensions) })
	phase("upload", func() { t.data.Write(kit.Bytes(density)) })
	phase("forward", func() { t.transformSquare(forward) })
	if inspect != nil && t.Err() == nil {
		inspect(density, t.read())
	}
	if p.dk != 0 {
		phase("solve", func() {
			t.pass(kit.Launch{Kernel: kit.Poisson, Threads: t.n * t.n, N: t.n, M: p.zeroMode, Scalar: p.dk})
		})
	}
	phase("inverse", func() { t.transformSquare(inverse) })
	phase("scale", func() { t.scale(p.scale / float64(t.n*t.n)) })
	phase("download", func() { result = t.read() })
	return result
}

func (t *trip) field(name, unit string, values []float64) *field.Field {
	return &field.Field{Grid: t.grid, Values: values, Name: name, Unit: unit, AxisUnit: "m"}
}

// centred returns the magnitude of a transform, with k = 0 in the middle.
func (t *trip) centred(transform []kit.Complex[float64]) *field.Field {
	f, n := t.field("", "", nil).SpectrumHeader(), t.n
	f.Name, f.Values = "transform", make([]float64, n*n)
	for k, z := range transform {
		f.Values[(k/n+n/2)%n*n+(k+n/2)%n] = cmplx.Abs(z.Wide())
	}
	return &f
}

// alongX returns a field's values on the line y = 0.
func alongX(f *field.Field) []float64 {
	line := make([]float64, f.X.N)
	for i := range line {
		line[i] = f.Value(field.Point{X: f.X.At(i)})
	}
	return line
}

func realParts[T kit.Float](values []kit.Complex[T]) []float64 {
	return convert(values, func(z kit.Complex[T]) float64 { return float64(z.Re) })
}

// roundTripPrograms returns the two programs, and what sets them apart.
func roundTripPrograms(v values) (wrong, right program, why string) {
	if !v.on("solve") {
		return program{dimensions: 1, scale: 1 / epsilon}, program{dimensions: 1, scale: 1}, "The pictures look alike, but read the colour bars: the factor is 1/ε."
	}
	right = program{dimensions: 2, dk: math.Pi / v.number("range"), scale: 1 / epsilon}
	wrong = right
	var reasons []string
	for _, mistake := range slices.Compact(slices.Sorted(slices.Values(v["mistakes"].names))) {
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

func runRoundTrip(b bench, v values, r *Result) error {
	n, reach := v.whole("cells"), v.number("range")
	if err := b.reserve(fftBytes[float64](n, n), 96*n*n, "cells"); err != nil {
		return err
	}
	side := field.Axis{Origin: -reach, Step: 2 * reach / float64(n), N: n, Periodic: true}
	t := &trip{bench: b, fft: newFFT[float64](b, n, n), grid: field.Grid{X: side, Y: side}, gaussians: v["gaussian"].numbers}
	defer t.free()
	if t.gaussians == nil {
		t.gaussians = []float64{0, 0, v.number("variance")}
	}
	wrongProgram, rightProgram, why := roundTripPrograms(v)
	densityUnit, unit := "", ""
	if v.on("solve") {
		densityUnit, unit = "C/m³", "V"
	}

	var density, transform *field.Field
	wrong := t.field("wrong", unit, realParts(t.journey(wrongProgram, nil)))
	back := t.journey(program{dimensions: rightProgram.dimensions, scale: 1}, func(samples, spectrum []kit.Complex[float64]) {
		density, transform = t.field("density", densityUnit, realParts(samples)), t.centred(spectrum)
	})
	right := t.field("result", unit, realParts(back))
	if v.on("solve") {
		right.Values = realParts(t.journey(rightProgram, nil))
	}
	if err := b.Err(); err != nil {
		return err
	}
	worst := 0.0
	for k, z := range back {
		worst = max(worst, math.Hypot(z.Re-density.Values[k], z.Im))
	}
	gap := t.field("difference", unit, difference(wrong.Values, right.Values))

	wrongPeak, rightPeak := peak(wrong.Values), peak(right.Values)
	r.add("wrong_peak", wrongPeak)
	r.add("right_peak", rightPeak)
	r.add("round_trip_error", worst)
	timing := bars{title: "Time of each phase", unit: "s", values: t.phases}
	total := 0.0
	for _, phase := range t.phases {
		r.add(phase.Name+"_seconds", phase.Value)
		total += phase.Value
	}
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = side.At(i)
	}
	r.Fields = []*field.Field{right, wrong, gap, density, transform}
	r.Table = formats.Table{Names: []string{"x", "wrong", "right"}, Columns: [][]float64{xs, alongX(wrong), alongX(right)}}

	r.show("Wrong and right", fmt.Sprintf("The wrong program peaks at %.4g, and the right one at %.4g. %s", wrongPeak, rightPeak, why),
		closeUp(fmt.Sprintf("Wrong: peak %.4g", wrongPeak), wrong), closeUp(fmt.Sprintf("Right: peak %.4g", rightPeak), right),
		closeUp("Wrong minus right", gap))
	r.show("There and back", fmt.Sprintf("Without a solve, the right scaling returns the density to within %.2g, which is rounding. "+
		"A narrow Gaussian has a wide transform, and a wide one a narrow.", worst),
		closeUp("Density", density), closeUp("Size of its transform", transform), closeUp("Result", right))
	cut := func(title string, curves ...curve) chart {
		return chart{title: title, x: axis{Name: "x", Unit: "m"}, y: axis{Name: "value", Unit: unit}, at: xs, curves: curves}
	}
	wrongLine, rightLine := curve{"wrong", r.Table.Columns[1]}, curve{"right", r.Table.Columns[2]}
	r.show("Cut and timing", fmt.Sprintf("The right program took %s in all. Time each phase apart: copying to and from a GPU can cost more than the transform.", duration(total)),
		cut("Both, along y = 0", rightLine, wrongLine), cut("The right one alone", rightLine), timing)
	return nil
}
