package lessons

import (
	"math"

	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

// The bytes that are read and written for each bin, and those that its three buffers hold.
const (
	fusedBytes   = 8 + 4
	unfusedBytes = (8 + 8) + (8 + 4) + (4 + 4)
	heldBytes    = 8 + 8 + 4
)

// roundDivisor is shown beside the user's, as one whose reciprocal is not exact.
const roundDivisor = 1000

var power = Lesson{
	Name:  "power",
	Title: "Count bytes, not operations",
	Explanation: paragraphs(
		"An FFT gives a complex number, or bin, for each frequency in a signal. Its power is (re² + im²)/D. It is "+
			"tempting to write three small kernels (functions that run on the GPU, once for each bin), and then to "+
			"speed up the division.",
		"But a GPU computes far faster than it reads memory. Each kernel reads and writes a whole array, so three "+
			"of them move three times the bytes.",
		"**The cure: fuse them into one. Multiplying by 1/D instead gains little, and is exact only if D is a power "+
			"of two.**",
	),
	Wrong: listing("Slow: three kernels, 36 bytes a bin",
		"sq[i] = {z[i].x*z[i].x, z[i].y*z[i].y};",
		"p[i] = sq[i].x + sq[i].y; // kernel 2",
		"p[i] = p[i] / D;          // kernel 3",
	),
	Right: listing("Fast: one kernel, 12 bytes a bin",
		"float2 v = z[i];",
		"p[i] = (v.x*v.x + v.y*v.y) / D;",
	),
	Parameters: []Parameter{
		{Key: "points", Label: "Points", Default: "2097152", Min: 2, Max: 1 << 26},
		{Key: "divisor", Label: "Divisor, D", Kind: Real, Default: "4096", Min: 1e-12, Max: 1e18},
	},
	run: runPower,
}

// meter turns the bins of a spectrum into their power, in float32.
type meter struct {
	kit.Machine
	bins                     int
	spectrum, squares, power kit.Buffer
}

// newMeter fills so many bins with copies of a spectrum of some length.
func newMeter(m kit.Machine, bins int, spectrum kit.Buffer, length int) meter {
	p := meter{
		Machine:  m,
		bins:     bins,
		spectrum: m.Allocate(8 * bins),
		squares:  m.Allocate(8 * bins),
		power:    m.Allocate(4 * bins),
	}
	m.Launch(kit.Launch{
		Kernel:    kit.Scale,
		Precision: field.Float32,
		Threads:   bins,
		In:        spectrum,
		Out:       p.spectrum,
		N:         length,
		Scalar:    1,
	})
	return p
}

func (p meter) free() { kit.Free(p.spectrum, p.squares, p.power) }

func (p meter) launch(kernel kit.Kernel, in, out kit.Buffer, scalar float64) {
	p.Launch(kit.Launch{Kernel: kernel, Precision: field.Float32, Threads: p.bins, In: in, Out: out, Scalar: scalar})
}

func (p meter) unfused(divisor float64) {
	p.launch(kit.Square, p.spectrum, p.squares, 0)
	p.launch(kit.Add, p.squares, p.power, 0)
	p.launch(kit.Divide, nil, p.power, divisor)
}

func (p meter) fused(divisor float64) { p.launch(kit.Power, p.spectrum, p.power, divisor) }

func (p meter) reciprocal(divisor float64) { p.launch(kit.PowerTimes, p.spectrum, p.power, 1/divisor) }

// result runs a program on a cleared array, so that it cannot pass off its rival's answer.
func (p meter) result(program func(divisor float64), divisor float64) []float64 {
	if p.Err() != nil {
		return nil
	}
	p.power.Write(make([]byte, 4*p.bins))
	program(divisor)
	return floats(kit.Download[float32](p.power, p.bins))
}

// timing is the seconds that each program takes for so many bins.
type timing struct {
	bins                       int
	unfused, fused, reciprocal spread
}

func (p meter) time(m machine, divisor float64) timing {
	return timing{
		bins:       p.bins,
		unfused:    m.timed(func() { p.unfused(divisor) }),
		fused:      m.timed(func() { p.fused(divisor) }),
		reciprocal: m.timed(func() { p.reciprocal(divisor) }),
	}
}

// change is what multiplying by the reciprocal does to the result.
type change struct {
	share   float64 // of the bins that it alters
	largest float64 // relative to the bin's value
}

func (p meter) changed(divisor float64) change {
	want := p.result(p.fused, divisor)
	altered := 0
	largest := 0.0
	for k, got := range p.result(p.reciprocal, divisor) {
		if got != want[k] {
			altered++
			largest = max(largest, math.Abs(got/want[k]-1))
		}
	}
	return change{share: float64(altered) / float64(p.bins), largest: largest}
}

// signal returns real samples: a tone at an eighth of the sampling rate, in noise.
func signal(m kit.Machine, points int) []kit.Complex[float32] {
	hiss := noise[float32](m, points)
	return kit.Generate(m, points, func(k int) kit.Complex[float32] {
		return kit.Complex[float32]{Re: hiss[k].Re + turn[float32](1, float64(k%8)/8).Re}
	})
}

// sweep times the programs from sizes that fit any cache to ones that fit none, as far as memory allows.
func sweep(m machine, source meter, divisor float64) []timing {
	largest := 1 << 24
	if m.card != nil {
		largest = 1 << 26
	}
	var timings []timing
	for _, bins := range ladder(1<<10, largest, 4) {
		if m.Err() != nil || !m.fits(2*heldBytes*bins, 0) {
			break
		}
		p := newMeter(m, bins, source.spectrum, source.bins)
		timings = append(timings, p.time(m, divisor))
		p.free()
	}
	return timings
}

// meterOfSignal returns a meter that holds the first bins of the signal's transform.
func meterOfSignal(m machine, points, bins int) (meter, error) {
	f := newFFT[float32](m, points, 1)
	defer f.free()
	if err := m.Err(); err != nil {
		return meter{}, err
	}
	f.data.Write(kit.Bytes(signal(m, points)))
	f.transformLines(forward)
	if err := m.Err(); err != nil {
		return meter{}, err
	}
	return newMeter(m, bins, f.data, bins), nil
}

// powerReadings is all that the lesson measures.
type powerReadings struct {
	points         int
	divisor        float64
	fused, unfused []float64 // the power in each bin
	gap            float64   // the largest difference between those
	own, round     change    // with the user's divisor, and with roundDivisor
	seconds        timing
	sweep          []timing
}

func runPower(m machine, v values, r *Result) error {
	points := v.whole("points")
	divisor := v.number("divisor")
	bins := points/2 + 1 // the rest of a real signal's transform mirrors these
	onDevice := fftBytes[float32](points, 1) + heldBytes*bins
	if err := m.reserve(onDevice, 32*fftSize(points), "points"); err != nil {
		return err
	}
	p, err := meterOfSignal(m, points, bins)
	if err != nil {
		return err
	}
	defer p.free()
	read := powerReadings{
		points:  points,
		divisor: divisor,
		fused:   p.result(p.fused, divisor),
		unfused: p.result(p.unfused, divisor),
		own:     p.changed(divisor),
		round:   p.changed(roundDivisor),
		seconds: p.time(m, divisor),
		sweep:   sweep(m, p, divisor),
	}
	if err := m.Err(); err != nil {
		return err
	}
	read.gap = distance(read.fused, read.unfused)
	read.addNumbers(r)
	read.showFusing(r)
	read.showSweep(r, m.card == nil)
	read.showAgreement(r)
	read.showReciprocal(r)
	return nil
}
