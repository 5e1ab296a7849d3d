package lessons

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

var butterfly = Lesson{
	Name:  "butterfly",
	Title: "Float or double",
	Explanation: paragraphs(
		"An FFT is built from butterflies: take a from the first half of an array and b from the second, and store "+
			"a + b and a - b. With 1 + 2i everywhere, that gives 2 + 4i and then 0.",
		"A modern card gets this right with pairs of 4-byte floats (float2) and of 8-byte doubles (double2). But "+
			"old compilers demoted double to float by default, and a kernel (a function that runs on the GPU) that "+
			"expects floats reads each double as two unrelated numbers. Memory has no types, so nothing complains.",
		"**The cure: make the kernel's type match the data's.**",
	),
	Wrong: listing("Wrong: compiled for float, given doubles",
		"float2 *p = (float2 *)data;",
		"float2 a = p[i], b = p[i + n/2];",
		"p[i] = a + b;  p[i + n/2] = a - b;",
	),
	Right: listing("Right: the types agree",
		"double2 *p = data;",
		"double2 a = p[i], b = p[i + n/2];",
		"p[i] = a + b;  p[i + n/2] = a - b;",
	),
	Parameters: []Parameter{
		{Key: "n", Label: "Values, n", Kind: Even, Default: "64", Min: 2, Max: 1 << 22},
	},
	run: runButterfly,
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
		wrong += squared(z.Wide() - want[k].Wide())
		whole += squared(want[k].Wide())
	}
	return math.Sqrt(wrong / whole)
}

func squared(z complex128) float64 { return real(z)*real(z) + imag(z)*imag(z) }

// cost is the seconds that a precision takes for a batch of FFTs, and for arithmetic that needs no memory.
type cost struct{ transform, arithmetic spread }

func costOf[T kit.Float](m machine) cost {
	const length = 1024
	lines := 256
	churn := kit.Launch{Kernel: kit.Churn, Threads: 1 << 12, N: 512, Scalar: 0.999}
	if m.card != nil { // which needs more to keep it busy
		lines = 1 << 12
		churn.Threads = 1 << 20
	}
	f := newFFT[T](m, length, lines)
	defer f.free()
	return cost{
		transform:  m.timed(func() { f.transformLines(forward) }),
		arithmetic: m.timed(func() { f.pass(churn) }),
	}
}

func runButterfly(m machine, v values, r *Result) error {
	n := v.whole("n")
	if err := m.reserve(fftBytes[float64](n, 1), 96*fftSize(n), "n"); err != nil {
		return err
	}
	showDemotion(m, n, r)
	showFFTErrors(m, n, r)
	showCosts(m, r)
	if m.card != nil {
		r.add("clock_mhz", float64(m.card.ClockMHz))
		r.add("memory_bytes", float64(m.card.MemoryBytes))
		r.add("compute_capability", float64(10*m.card.Major+m.card.Minor)/10)
	}
	return nil
}

// showDemotion runs the butterfly in each precision, and the float kernel on doubles.
func showDemotion(m machine, n int, r *Result) {
	single := flutter[float32](m, field.Float32, n)
	double := flutter[float64](m, field.Float64, n)
	demoted := flutter[float64](m, field.Float32, n)
	gap := tabulated(n, func(k int) float64 { return cmplx.Abs(demoted[k] - double[k]) })
	spoiled := 0
	for _, size := range gap {
		if size != 0 {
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

	indices := tabulated(n, func(k int) float64 { return float64(k) })
	wrongRe, wrongIm := parts(demoted)
	rightRe, rightIm := parts(double)
	r.tabulate("index", indices)
	r.tabulate("demoted_re", wrongRe.y)
	r.tabulate("demoted_im", wrongIm.y)
	r.tabulate("double2_re", rightRe.y)
	r.tabulate("double2_im", rightIm.y)

	byIndex := chart{x: axis{Name: "index"}, y: axis{Name: "value"}, at: indices}
	gaps := byIndex.with("Wrong minus right", curve{y: gap})
	gaps.y.Name = "size of the difference"
	finding := fmt.Sprintf("The first sum is %g in float2 and %g in double2. "+
		"The float kernel makes it %g, and spoils %d of the %d doubles: "+
		"it adds their bit patterns as if they were floats, and never reaches the second half.",
		single[0], double[0], demoted[0], spoiled, n)
	r.show("Wrong and right", finding,
		byIndex.with("Wrong: float kernel, double2 data", wrongRe, wrongIm),
		byIndex.with("Right: double kernel", rightRe, rightIm),
		gaps)
}

func parts(values []complex128) (re, im curve) {
	re = curve{"real", convert(values, func(z complex128) float64 { return real(z) })}
	im = curve{"imaginary", convert(values, func(z complex128) float64 { return imag(z) })}
	return re, im
}

// showFFTErrors measures the rounding of a whole FFT: at the length n, and as the length grows.
func showFFTErrors(m machine, n int, r *Result) {
	error32 := fftError[float32](m, n)
	error64 := fftError[float64](m, n)
	r.add("fft_error_float32", error32)
	r.add("fft_error_float64", error64)

	lengths := ladder(4, max(1<<16, fftSize(n)/2), 4)
	errors32 := convert(lengths, func(n int) float64 { return fftError[float32](m, n) })
	errors64 := convert(lengths, func(n int) float64 { return fftError[float64](m, n) })
	byLength := chart{x: axis{Name: "n", Log: true}, y: axis{Name: "relative error"}, at: floats(lengths)}
	both := byLength.with("Both precisions", curve{"float64", errors64}, curve{"float32", errors32})
	both.y.Log = true
	finding := fmt.Sprintf("Noise of length %d comes back from an FFT and its inverse "+
		"with an error of %.2g in float32, and %.2g in float64. "+
		"Doubling n adds only one stage of butterflies, so the error grows slowly.",
		n, error32, error64)
	r.show("Error of a whole FFT", finding,
		both,
		byLength.with("float32 alone", curve{y: errors32}),
		byLength.with("float64 alone", curve{y: errors64}))
}

// showCosts times float64 against float32.
func showCosts(m machine, r *Result) {
	single := costOf[float32](m)
	double := costOf[float64](m)
	r.add("float64_cost_fft", double.transform.least/single.transform.least)
	r.add("float64_cost_arithmetic", double.arithmetic.least/single.arithmetic.least)

	names := []string{"float32", "float64"}
	finding := fmt.Sprintf("Here float64 takes %s as long for FFTs, which move twice the bytes, "+
		"and %s for pure arithmetic. "+
		"Cards made for games have few float64 units, and pay far more for the second.",
		double.transform.over(single.transform), double.arithmetic.over(single.arithmetic))
	r.show("Cost of float64", finding,
		timeBars("A batch of FFTs", names, single.transform, double.transform),
		timeBars("Arithmetic alone", names, single.arithmetic, double.arithmetic))
}
