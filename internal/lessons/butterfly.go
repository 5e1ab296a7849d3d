package lessons

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/formats"
	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

var butterfly = Lesson{
	Name:  "butterfly",
	Title: "Float or double",
	Explanation: `An FFT is built from butterflies: take a from the first half of an array and b from the second, and store a + b and a - b. With 1 + 2i everywhere, that gives 2 + 4i and then 0.

A modern card gets this right with pairs of 4-byte floats (float2) and of 8-byte doubles (double2). But old compilers demoted double to float by default, and a kernel (a function that runs on the GPU) that expects floats reads each double as two unrelated numbers. Memory has no types, so nothing complains.

**The cure: make the kernel's type match the data's.**`,
	Wrong:      Listing{"Wrong: compiled for float, given doubles", "float2 *p = (float2 *)data;\nfloat2 a = p[i], b = p[i + n/2];\np[i] = a + b;  p[i + n/2] = a - b;"},
	Right:      Listing{"Right: the types agree", "double2 *p = data;\ndouble2 a = p[i], b = p[i + n/2];\np[i] = a + b;  p[i + n/2] = a - b;"},
	Parameters: []Parameter{{Key: "n", Label: "Values, n", Kind: Even, Default: "64", Min: 2, Max: 1 << 22}},
	run:        runButterfly,
}

// flutter returns what the butterfly kernel of some precision makes of n values of type T.
func flutter[T kit.Float](m kit.Machine, kernel field.Precision, n int) []complex128 {
	data := kit.Upload(m, slices.Repeat([]kit.Complex[T]{{Re: 1, Im: 2}}, n))
	defer data.Free()
	m.Launch(kit.Launch{Kernel: kit.Butterfly, Precision: kernel, Threads: n / 2, Out: data})
	return convert(kit.Download[kit.Complex[T]](data, n), kit.Complex[T].Wide)
}

// noise returns the same n random values for either precision.
func noise[T kit.Float](m kit.Machine, n int) []kit.Complex[T] {
	random := rand.New(rand.NewPCG(1, 2))
	return kit.Generate(m, n, func(int) kit.Complex[T] {
		return kit.Complex[T]{Re: T(random.NormFloat64()), Im: T(random.NormFloat64())}
	})
}

// fftError returns the relative r.m.s. error of noise after an FFT of length n and its inverse.
// Short lines are done many at a time, which steadies the mean.
func fftError[T kit.Float](m kit.Machine, n int) float64 {
	const leastValues = 4096
	if m.Err() != nil {
		return math.NaN()
	}
	f := newFFT[T](m, n, max(1, leastValues/n))
	defer f.free()
	want := noise[T](m, f.lines*n)
	f.data.Write(kit.Bytes(want))
	f.transformLines(forward)
	f.transformLines(inverse)
	f.scale(1 / float64(n))
	var wrong, whole float64
	for k, z := range f.read() {
		wrong, whole = wrong+squared(z.Wide()-want[k].Wide()), whole+squared(want[k].Wide())
	}
	return math.Sqrt(wrong / whole)
}

func squared(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// costs returns the seconds that a precision takes for a batch of FFTs, and for arithmetic that needs no memory.
func costs[T kit.Float](b bench) (transform, arithmetic float64) {
	const length, operations = 1024, 512
	lines, threads := 256, 1<<12
	if b.card != nil { // which needs more to keep it busy
		lines, threads = 1<<12, 1<<20
	}
	f := newFFT[T](b, length, lines)
	defer f.free()
	transform = b.best(func() { f.transformLines(forward) })
	arithmetic = b.best(func() { f.pass(kit.Launch{Kernel: kit.Churn, Threads: threads, N: operations, Scalar: 0.999}) })
	return transform, arithmetic
}

func runButterfly(b bench, v values, r *Result) error {
	n := v.whole("n")
	if err := b.reserve(fftBytes[float64](n, 1), 96*fftSize(n), "n"); err != nil {
		return err
	}
	single, double := flutter[float32](b, field.Float32, n), flutter[float64](b, field.Float64, n)
	demoted := flutter[float64](b, field.Float32, n)
	indices, gap := make([]float64, n), make([]float64, n)
	spoiled := 0
	for k := range n {
		if indices[k], gap[k] = float64(k), cmplx.Abs(demoted[k]-double[k]); gap[k] != 0 {
			spoiled++
		}
	}
	r.add("sum_re", real(double[0]))
	r.add("sum_im", imag(double[0]))
	r.add("difference_abs", cmplx.Abs(double[n/2]))
	r.add("float32_sum_re", real(single[0]))
	r.add("float32_sum_im", imag(single[0]))
	r.add("float32_difference_abs", cmplx.Abs(single[n/2]))
	r.add("demoted_sum_re", real(demoted[0]))
	r.add("demoted_sum_im", imag(demoted[0]))
	r.add("demoted_wrong", float64(spoiled))

	error32, error64 := fftError[float32](b, n), fftError[float64](b, n)
	r.add("fft_error_float32", error32)
	r.add("fft_error_float64", error64)
	lengths := ladder(4, max(1<<16, fftSize(n)/2), 4)
	errors32 := convert(lengths, func(n int) float64 { return fftError[float32](b, n) })
	errors64 := convert(lengths, func(n int) float64 { return fftError[float64](b, n) })
	transform32, arithmetic32 := costs[float32](b)
	transform64, arithmetic64 := costs[float64](b)
	r.add("float64_cost_fft", transform64/transform32)
	r.add("float64_cost_arithmetic", arithmetic64/arithmetic32)
	if b.card != nil {
		r.add("clock_mhz", float64(b.card.ClockMHz))
		r.add("memory_bytes", float64(b.card.MemoryBytes))
		r.add("compute_capability", float64(10*b.card.Major+b.card.Minor)/10)
	}

	if err := b.Err(); err != nil {
		return err
	}
	r.Table = formats.Table{Names: []string{"index"}, Columns: [][]float64{indices}}
	parts := func(name, title string, values []complex128) chart {
		re, im := convert(values, func(z complex128) float64 { return real(z) }), convert(values, func(z complex128) float64 { return imag(z) })
		r.Table.Names, r.Table.Columns = append(r.Table.Names, name+"_re", name+"_im"), append(r.Table.Columns, re, im)
		return chart{title: title, x: axis{Name: "index"}, y: axis{Name: "value"}, at: indices, curves: []curve{{"real", re}, {"imaginary", im}}}
	}
	r.show("Wrong and right", fmt.Sprintf("The first sum is %g in float2 and %g in double2. The float kernel makes it %g, and spoils %d of the %d doubles: "+
		"it adds their bit patterns as if they were floats, and never reaches the second half.", single[0], double[0], demoted[0], spoiled, n),
		parts("demoted", "Wrong: float kernel, double2 data", demoted), parts("double2", "Right: double kernel", double),
		chart{title: "Wrong minus right", x: axis{Name: "index"}, y: axis{Name: "size of the difference"}, at: indices, curves: []curve{{"", gap}}})
	growth := func(title string, errors []float64) chart {
		return chart{title: title, x: axis{Name: "n", Log: true}, y: axis{Name: "relative error"}, at: floats(lengths), curves: []curve{{"", errors}}}
	}
	r.show("Error of a whole FFT", fmt.Sprintf("Noise of length %d comes back from an FFT and its inverse with an error of %.2g in float32, and %.2g in float64. "+
		"Doubling n adds only one stage of butterflies, so the error grows slowly.", n, error32, error64),
		chart{title: "Both precisions", x: axis{Name: "n", Log: true}, y: axis{Name: "relative error", Log: true}, at: floats(lengths),
			curves: []curve{{"float64", errors64}, {"float32", errors32}}},
		growth("float32 alone", errors32), growth("float64 alone", errors64))
	cost := func(title string, single, double float64) bars {
		return bars{title: title, unit: "s", values: []Number{{"float32", single}, {"float64", double}}}
	}
	r.show("Cost of float64", fmt.Sprintf("Here float64 takes %.2f times as long for FFTs, which move twice the bytes, and %.2f times for pure arithmetic. "+
		"Cards made for games have few float64 units, and pay far more for the second.", transform64/transform32, arithmetic64/arithmetic32),
		cost("A batch of FFTs", transform32, transform64), cost("Arithmetic alone", arithmetic32, arithmetic64))
	return nil
}
