package lessons

import (
	"math"
	"math/cmplx"
	"slices"

	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

// trip is the apparatus of the round trip: Gaussians on a periodic square, and a transform of it.
type trip struct {
	machine   machine
	fft       *fft[float64]
	grid      field.Grid
	gaussians []float64 // x, y and variance of each
	phases    []Number  // of the latest journey, in seconds
}

// samples are the values on a trip's grid, or their transform.
type samples = []kit.Complex[float64]

// program is one way to get from a density to a result.
type program struct {
	dimensions float64 // that the Gaussians are normalised in
	dk         float64 // 0 for no solve
	zeroMode   int     // the factor for the term k = 0
	scale      float64 // besides 1/N²
}

// newTrip lays n × n cells from −reach to reach.
func newTrip(m machine, n int, reach float64, gaussians []float64) *trip {
	x := field.Axis{Origin: -reach, Step: 2 * reach / float64(n), N: n, Periodic: true}
	return &trip{
		machine:   m,
		fft:       newFFT[float64](m, n, n),
		grid:      field.Grid{X: x, Y: x},
		gaussians: gaussians,
	}
}

// bell samples a Gaussian along one axis, at the distance to its nearest periodic image.
func (t *trip) bell(centre, variance float64) []float64 {
	x := t.grid.X
	period := -2 * x.Origin
	return tabulated(x.N, func(i int) float64 {
		d := math.Remainder(x.At(i)-centre, period)
		return math.Exp(-d * d / (2 * variance))
	})
}

// density samples the sum of the Gaussians.
func (t *trip) density(dimensions float64) samples {
	sum := make(samples, t.grid.Len())
	for g := range slices.Chunk(t.gaussians, 3) {
		variance := g[2]
		height := math.Pow(2*math.Pi*variance, -dimensions/2)
		byColumn := t.bell(g[0], variance)
		byRow := t.bell(g[1], variance)
		for j, y := range byRow {
			if t.machine.cancelled() != nil {
				break
			}
			for i, x := range byColumn {
				sum[j*t.grid.X.N+i].Re += height * y * x
			}
		}
	}
	return sum
}

// phase times one part of a journey.
func (t *trip) phase(name string, work func()) {
	t.phases = append(t.phases, Number{name, t.machine.seconds(work)})
}

// timePhases repeats the journey that has just been made, and returns the names of its phases and their times.
func (t *trip) timePhases(p program) (names []string, times []spread) {
	const repeats = 2
	for _, phase := range t.phases {
		names = append(names, phase.Name)
		times = append(times, spreadOf(phase.Value))
	}
	for range repeats {
		if t.machine.Err() != nil {
			break
		}
		t.journey(p, nil)
		for k, phase := range t.phases {
			times[k] = spreadOf(times[k].least, times[k].most, phase.Value)
		}
	}
	return names, times
}

// journey runs a program. Unless inspect is nil, it sees the density and its transform on the way.
func (t *trip) journey(p program, inspect func(density, transform samples)) samples {
	var density, result samples
	n := t.fft.n
	t.phases = nil
	t.phase("sample", func() { density = t.density(p.dimensions) })
	t.phase("upload", func() { t.fft.data.Write(kit.Bytes(density)) })
	t.phase("forward", func() { t.fft.transformSquare(forward) })
	if inspect != nil && t.machine.Err() == nil {
		inspect(density, t.fft.read())
	}
	if p.dk != 0 {
		solve := kit.Launch{Kernel: kit.Poisson, Threads: n * n, N: n, M: p.zeroMode, Scalar: p.dk}
		t.phase("solve", func() { t.fft.pass(solve) })
	}
	t.phase("inverse", func() { t.fft.transformSquare(inverse) })
	t.phase("scale", func() { t.fft.scale(p.scale / float64(n*n)) })
	t.phase("download", func() { result = t.fft.read() })
	return result
}

func (t *trip) field(name, unit string, values []float64) *field.Field {
	return &field.Field{Grid: t.grid, Values: values, Name: name, Unit: unit, AxisUnit: "m"}
}

// centred returns the magnitude of a transform, with k = 0 in the middle.
func (t *trip) centred(transform samples) *field.Field {
	n := t.fft.n
	f := t.field("", "", nil).SpectrumHeader()
	f.Name = "transform"
	f.Values = make([]float64, n*n)
	for k, z := range transform {
		i := (k + n/2) % n
		j := (k/n + n/2) % n
		f.Values[j*n+i] = cmplx.Abs(z.Wide())
	}
	return &f
}

func realParts(values samples) []float64 {
	return convert(values, func(z kit.Complex[float64]) float64 { return z.Re })
}
