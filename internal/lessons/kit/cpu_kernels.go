//nolint:unconvert // converting a product rounds it, so that it cannot be fused with a sum
package kit

import "math"

func (z Complex[T]) plus(w Complex[T]) Complex[T]  { return Complex[T]{z.Re + w.Re, z.Im + w.Im} }
func (z Complex[T]) minus(w Complex[T]) Complex[T] { return Complex[T]{z.Re - w.Re, z.Im - w.Im} }
func (z Complex[T]) scaled(s T) Complex[T]         { return Complex[T]{z.Re * s, z.Im * s} }
func (z Complex[T]) norm() T                       { return T(z.Re*z.Re) + T(z.Im*z.Im) }

func (z Complex[T]) times(re, im T) Complex[T] {
	return Complex[T]{T(z.Re*re) - T(z.Im*im), T(z.Re*im) + T(z.Im*re)}
}

func transformThreads[T Float](l Launch, lo, hi int) {
	in := view[Complex[T]](l.In)
	out := view[Complex[T]](l.Out)
	table := view[Complex[T]](l.Table)
	n, m := l.N, l.M
	scalar := T(l.Scalar)
	switch l.Kernel {
	case Butterfly:
		for i := lo; i < hi; i++ {
			a, b := out[i], out[i+l.Threads]
			out[i] = a.plus(b)
			out[i+l.Threads] = a.minus(b)
		}
	case Stage:
		half := n / 2
		stride := half / m
		for i := lo; i < hi; i++ {
			j := i & (half - 1) // the pair within its line
			k := j & (m - 1)    // the frequency within its transform
			line := 2 * (i - j)
			root := table[k*stride]
			a := in[line+j]
			b := in[line+j+half].times(root.Re, root.Im*scalar)
			out[line+2*j-k] = a.plus(b)
			out[line+2*j-k+m] = a.minus(b)
		}
	case Weigh:
		for i := lo; i < hi; i++ {
			line, j := i/m, i%m
			out[i] = Complex[T]{}
			if j < n {
				out[i] = in[line*n+j].times(table[j].Re, table[j].Im*scalar)
			}
		}
	case Transpose:
		for i := lo; i < hi; i++ {
			out[i] = in[i%n*n+i/n]
		}
	case Scale:
		for i := lo; i < hi; i++ {
			out[i] = in[i%n].scaled(scalar)
		}
	case Poisson:
		wavenumber := func(k int) T { return scalar * T((k+n/2)%n-n/2) }
		for i := lo; i < hi; i++ {
			factor := T(m)
			if i > 0 {
				factor = 1 / Complex[T]{wavenumber(i % n), wavenumber(i / n)}.norm()
			}
			out[i] = in[i].scaled(factor)
		}
	}
}

func powerThreads[T Float](l Launch, lo, hi int) {
	in := view[Complex[T]](l.In)
	out := view[T](l.Out)[lo:hi]
	scalar := T(l.Scalar)
	switch l.Kernel {
	case Square:
		squares := view[Complex[T]](l.Out)[lo:hi]
		for i, z := range in[lo:hi] {
			squares[i] = Complex[T]{z.Re * z.Re, z.Im * z.Im}
		}
	case Add:
		for i, z := range in[lo:hi] {
			out[i] = z.Re + z.Im
		}
	case Divide:
		for i := range out {
			out[i] /= scalar
		}
	case Power:
		for i, z := range in[lo:hi] {
			out[i] = (T(z.Re*z.Re) + T(z.Im*z.Im)) / scalar
		}
	case PowerTimes:
		for i, z := range in[lo:hi] {
			out[i] = (T(z.Re*z.Re) + T(z.Im*z.Im)) * scalar
		}
	case Churn:
		for i := range out {
			var x T
			for range l.N {
				x = T(x*scalar) + 1
			}
			out[i] = x
		}
	}
}

func quotientThreads[T Float](l Launch, lo, hi int) {
	in := view[Scaled[T]](l.In)
	out := view[Scaled[T]](l.Out)
	combine := Scaled[T].times
	switch l.Kernel {
	case DividePairs:
		combine = Scaled[T].over
	case MultiplyScaledPairs:
		combine = func(a, b Scaled[T]) Scaled[T] { return a.times(b).normalised() }
	}
	for i := lo; i < hi; i++ {
		switch {
		case l.Kernel == Divisors:
			out[i] = Scaled[T]{Re: T(i + 1), Im: T(float64(i) + 0.1)}
		case 2*i+1 < l.N:
			out[i] = combine(in[2*i], in[2*i+1])
		default:
			out[i] = in[2*i]
		}
	}
}

func (a Scaled[T]) times(b Scaled[T]) Scaled[T] {
	z := Complex[T]{a.Re, a.Im}.times(b.Re, b.Im)
	return Scaled[T]{z.Re, z.Im, a.Exponent + b.Exponent}
}

func (a Scaled[T]) over(b Scaled[T]) Scaled[T] {
	norm := Complex[T]{b.Re, b.Im}.norm()
	return a.times(Scaled[T]{b.Re / norm, -b.Im / norm, -b.Exponent})
}

func (a Scaled[T]) normalised() Scaled[T] {
	re, im := float64(a.Re), float64(a.Im)
	_, shift := math.Frexp(max(math.Abs(re), math.Abs(im)))
	return Scaled[T]{T(math.Ldexp(re, -shift)), T(math.Ldexp(im, -shift)), a.Exponent + int32(shift)}
}
