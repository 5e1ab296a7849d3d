package lessons

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"fieldlab/internal/formats"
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
	Explanation: `An FFT gives a complex number, or bin, for each frequency in a signal. Its power is (re² + im²)/D. It is tempting to write three small kernels (functions that run on the GPU, once for each bin), and then to speed up the division.

But a GPU computes far faster than it reads memory. Each kernel reads and writes a whole array, so three of them move three times the bytes.

**The cure: fuse them into one. Multiplying by 1/D instead gains little, and is exact only if D is a power of two.**`,
	Wrong: Listing{"Slow: three kernels, 36 bytes a bin", "sq[i] = {z[i].x*z[i].x, z[i].y*z[i].y};\np[i] = sq[i].x + sq[i].y; // kernel 2\np[i] = p[i] / D;          // kernel 3"},
	Right: Listing{"Fast: one kernel, 12 bytes a bin", "float2 v = z[i];\np[i] = (v.x*v.x + v.y*v.y) / D;"},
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
	p := meter{m, bins, m.Allocate(8 * bins), m.Allocate(8 * bins), m.Allocate(4 * bins)}
	m.Launch(kit.Launch{Kernel: kit.Scale, Precision: field.Float32, Threads: bins, In: spectrum, Out: p.spectrum, N: length, Scalar: 1})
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

// seconds returns the times of the unfused, fused and reciprocal programs.
func (p meter) seconds(b bench, divisor float64) []float64 {
	return convert([]func(float64){p.unfused, p.fused, p.reciprocal}, func(program func(float64)) float64 {
		return b.best(func() { program(divisor) })
	})
}

// changed returns the share of bins that the reciprocal alters, and the largest relative change.
func (p meter) changed(divisor float64) (share, largest float64) {
	want := p.result(p.fused, divisor)
	for k, got := range p.result(p.reciprocal, divisor) {
		if got != want[k] {
			share, largest = share+1, max(largest, math.Abs(got/want[k]-1))
		}
	}
	return share / float64(p.bins), largest
}

// signal returns real samples: a tone at an eighth of the sampling rate, in noise.
func signal(m kit.Machine, points int) []kit.Complex[float32] {
	hiss := noise[float32](m, points)
	return kit.Generate(m, points, func(k int) kit.Complex[float32] {
		return kit.Complex[float32]{Re: hiss[k].Re + turn[float32](1, float64(k%8)/8).Re}
	})
}

// sweep times the programs from sizes that fit any cache to ones that fit none, as far as memory allows.
func sweep(b bench, source meter, divisor float64) formats.Table {
	largest := 1 << 24
	if b.card != nil {
		largest = 1 << 26
	}
	t := formats.Table{Names: []string{"bins", "unfused_seconds", "fused_seconds", "reciprocal_seconds"}, Columns: make([][]float64, 4)}
	for _, bins := range ladder(1<<10, largest, 4) {
		if b.Err() != nil || !b.fits(2*heldBytes*bins, 0) {
			break
		}
		p := newMeter(b, bins, source.spectrum, source.bins)
		for column, value := range slices.Insert(p.seconds(b, divisor), 0, float64(bins)) {
			t.Columns[column] = append(t.Columns[column], value)
		}
		p.free()
	}
	return t
}

func runPower(b bench, v values, r *Result) error {
	points, divisor := v.whole("points"), v.number("divisor")
	bins := points/2 + 1 // the rest of a real signal's transform mirrors these
	if err := b.reserve(fftBytes[float32](points, 1)+heldBytes*bins, 32*fftSize(points), "points"); err != nil {
		return err
	}
	f := newFFT[float32](b, points, 1)
	if err := b.Err(); err != nil {
		return err
	}
	f.data.Write(kit.Bytes(signal(b, points)))
	f.transformLines(forward)
	if err := b.Err(); err != nil {
		return err
	}
	p := newMeter(b, bins, f.data, bins)
	defer p.free()
	f.free()

	fused, unfused := p.result(p.fused, divisor), p.result(p.unfused, divisor)
	share, largest := p.changed(divisor)
	roundShare, roundLargest := p.changed(roundDivisor)
	seconds := p.seconds(b, divisor)
	r.Table = sweep(b, p, divisor)
	if err := b.Err(); err != nil {
		return err
	}
	gap := distance(fused, unfused)
	r.add("fused_seconds", seconds[1])
	r.add("unfused_seconds", seconds[0])
	r.add("reciprocal_seconds", seconds[2])
	r.add("max_difference", gap)
	r.add("peak_power", peak(fused))
	r.add("fused_bytes", float64(fusedBytes*bins))
	r.add("unfused_bytes", float64(unfusedBytes*bins))
	r.add("reciprocal_changed", share)
	r.add("reciprocal_error", largest)
	r.add("reciprocal_changed_1000", roundShare)
	r.add("reciprocal_error_1000", roundLargest)

	names := []string{"three kernels", "fused", "fused, × 1/D"}
	each := func(title, unit string, values ...float64) bars {
		return bars{title: title, unit: unit, values: []Number{{names[0], values[0]}, {names[1], values[1]}, {names[2], values[2]}}}
	}
	megabytes := float64(bins) / 1e6
	caveat := ""
	if seconds[1] < 2*r.Table.Columns[2][0] { // hardly longer than the smallest size of the sweep takes
		caveat = " So few points mostly measure the cost of starting a kernel, which fusing also saves: try more."
	}
	r.show("Three against one", fmt.Sprintf("Three kernels move %s in %s. One moves %s in %s, which is %.1f times as fast. Their results differ by %.2g.%s",
		humanize.Bytes(uint64(unfusedBytes*bins)), duration(seconds[0]), humanize.Bytes(uint64(fusedBytes*bins)), duration(seconds[1]), seconds[0]/seconds[1], gap, caveat),
		each("Time", "s", seconds...), each("Bytes moved", "MB", unfusedBytes*megabytes, fusedBytes*megabytes, fusedBytes*megabytes))
	showSweep(r, names, b.card == nil)
	frequencies := make([]float64, bins)
	for k := range frequencies {
		frequencies[k] = float64(k) / float64(points)
	}
	spectrum := func(title, name string, values []float64) chart {
		return chart{title: title, x: axis{Name: "cycles a sample"}, y: axis{Name: name, Log: name == "power"}, at: frequencies, curves: []curve{{"", values}}}
	}
	r.show("The results agree", fmt.Sprintf("The signal is a tone in noise. Both programs round the same operations in the same order, and differ by %.2g.", gap),
		spectrum("Three kernels", "power", unfused), spectrum("Fused", "power", fused), spectrum("Their difference", "difference", difference(unfused, fused)))
	r.show("The reciprocal", fmt.Sprintf("Multiplying by 1/%g changes %.3g%% of the bins. 1/%d has no exact binary form, and changes %.3g%%, by up to %.2g of their value.",
		divisor, 100*share, roundDivisor, 100*roundShare, roundLargest),
		bars{title: "Bins that the reciprocal changes", unit: "%", values: []Number{{fmt.Sprintf("D = %g", divisor), 100 * share}, {fmt.Sprint("D = ", roundDivisor), 100 * roundShare}}},
		bars{title: "Time", unit: "s", values: []Number{{"divide", seconds[1]}, {"multiply", seconds[2]}}})
	return nil
}

// showSweep plots the table of a sweep as times and as rates.
func showSweep(r *Result, names []string, onCPU bool) {
	sizes, last := r.Table.Columns[0], len(r.Table.Columns[0])-1
	times := chart{title: "Time", x: axis{Name: "bins", Log: true}, y: axis{Name: "time", Unit: "s", Log: true}, at: sizes}
	rates := chart{title: "Bytes moved a second", x: axis{Name: "bins", Log: true}, y: axis{Name: "rate", Unit: "GB/s"}, at: sizes}
	for k, bytes := range []float64{unfusedBytes, fusedBytes, fusedBytes} {
		seconds, rate := r.Table.Columns[k+1], make([]float64, len(sizes))
		for i, bins := range sizes {
			rate[i] = bytes * bins / seconds[i] / 1e9
		}
		times.curves, rates.curves = append(times.curves, curve{names[k], seconds}), append(rates.curves, curve{names[k], rate})
	}
	// The fused program is the right one, and so takes the first colour.
	for _, series := range [][]curve{times.curves, rates.curves} {
		series[0], series[1] = series[1], series[0]
	}
	fused, unfused := rates.curves[0].y[last], rates.curves[1].y[last]
	r.add("fused_gb_per_second", fused)
	r.add("unfused_gb_per_second", unfused)
	caveat := "Small sizes pay mostly for starting a kernel."
	if onCPU {
		caveat = "On a few CPU cores the arithmetic counts too, so the cache shows less than on a GPU."
	}
	r.show("Past the cache", fmt.Sprintf("At %s bins, three kernels move %.0f GB/s and the fused one %.0f GB/s. "+
		"Where the rates come together despite different arithmetic, memory is the limit. %s",
		humanize.Comma(int64(sizes[last])), unfused, fused, caveat), times, rates)
}
