package poisson

import (
	"math"
	"math/bits"

	"fieldlab/internal/parallel"
)

// filter multiplies each harmonic of a periodic sequence by a real gain. The period is a power of two.
//
// It is an FFT and its inverse that never put the harmonics in order, which makes it several times as quick as a
// library's pair. The sequence is a polynomial modulo zⁿ − 1, and its harmonics are its remainders by the factors of
// that. Those form a tree: node b, of degree m, is zᵐ − roots[b]², and has the factors 2b and 2b + 1. Only node 2 and
// what lies below it are needed of each degree, since the rest of a real sequence is their conjugate.
type filter struct {
	roots []complex128
	gains []float64    // by node, of those of degree 1
	room  []complex128 // for the odd harmonics of each halving
}

// newFilter takes the gain of each harmonic from 0 to n/2.
func newFilter(n int, gain func(harmonic int) float64) *filter {
	f := &filter{roots: make([]complex128, n/2), gains: make([]float64, n), room: make([]complex128, n/2)}
	turns := func(node int) float64 { return float64(bits.Reverse32(uint32(node))) / (1 << 32) }
	f.gains[0] = gain(0) / float64(n)
	f.gains[1] = gain(n/2) / float64(n)
	for count := 1; count <= n/4; count *= 2 {
		for node := 2 * count; node < 3*count; node++ {
			harmonic := int(turns(node) * float64(n))
			f.gains[node] = 2 * gain(min(harmonic, n-harmonic)) / float64(n)
			if node < len(f.roots) {
				sin, cos := math.Sincos(math.Pi * turns(node))
				f.roots[node] = complex(cos, sin)
			}
		}
	}
	return f
}

// apply filters a sequence in place.
func (f *filter) apply(x []float64) {
	if len(x) == 2 {
		mean, swing := f.gains[0]*(x[0]+x[1]), f.gains[1]*(x[0]-x[1])
		x[0], x[1] = mean+swing, mean-swing
		return
	}
	// The sum of the two halves holds the even harmonics, and their difference the odd ones.
	a, b, c, d := quarters(x)
	odd := f.room[len(a):][:len(a)]
	for k := range odd {
		odd[k] = complex(a[k]-c[k], b[k]-d[k])
		a[k] += c[k]
		b[k] += d[k]
	}
	const long = 1 << 14 // enough to repay waking a core
	if len(x) >= long {
		parallel.Together(func() { f.within(odd, 2) }, func() { f.apply(x[:len(x)/2]) })
	} else {
		f.within(odd, 2)
		f.apply(x[:len(x)/2])
	}
	for k, v := range odd {
		a[k], c[k] = a[k]+real(v), a[k]-real(v)
		b[k], d[k] = b[k]+imag(v), b[k]-imag(v)
	}
}

func quarters[E any](x []E) (a, b, c, d []E) {
	n := len(x) / 4
	return x[:n], x[n:][:n], x[2*n:][:n], x[3*n:][:n]
}

// within filters the remainder by a node.
func (f *filter) within(x []complex128, node int) {
	switch len(x) {
	case 1:
		x[0] = scaled(x[0], f.gains[node])
	case 4:
		f.withinFour((*[4]complex128)(x), node)
	case 2, 8:
		f.withinHalves(x, node)
	default:
		f.withinQuarters(x, node)
	}
}

func (f *filter) withinHalves(x []complex128, node int) {
	r := f.roots[node]
	a, b := x[:len(x)/2], x[len(x)/2:]
	for k := range a {
		a[k], b[k] = a[k]+r*b[k], a[k]-r*b[k]
	}
	f.within(a, 2*node)
	f.within(b, 2*node+1)
	for k := range a {
		a[k], b[k] = a[k]+b[k], conjugate(r)*(a[k]-b[k])
	}
}

func (f *filter) withinQuarters(x []complex128, node int) {
	r, s := f.roots[node], f.roots[2*node]
	rs := r * s
	a, b, c, d := quarters(x)
	for k := range a {
		a[k], b[k], c[k], d[k] = split(a[k], s*b[k], r*c[k], rs*d[k])
	}
	f.within(a, 4*node)
	f.within(b, 4*node+1)
	f.within(c, 4*node+2)
	f.within(d, 4*node+3)
	r, s, rs = conjugate(r), conjugate(s), conjugate(rs)
	for k := range a {
		p, q, u, v := join(a[k], b[k], c[k], d[k])
		a[k], b[k], c[k], d[k] = p, s*q, r*u, rs*v
	}
}

// withinFour is withinQuarters at the leaves, where loops and calls would cost more than the arithmetic.
func (f *filter) withinFour(x *[4]complex128, node int) {
	r, s := f.roots[node], f.roots[2*node]
	rs := r * s
	gains := f.gains[4*node:][:4]
	a, b, c, d := split(x[0], s*x[1], r*x[2], rs*x[3])
	a, b, c, d = join(scaled(a, gains[0]), scaled(b, gains[1]), scaled(c, gains[2]), scaled(d, gains[3]))
	x[0], x[1], x[2], x[3] = a, conjugate(s)*b, conjugate(r)*c, conjugate(rs)*d
}

// split returns a + bz + cz² + dz³ at z = 1, −1, i and −i.
func split(a, b, c, d complex128) (_, _, _, _ complex128) {
	turned := complex(imag(d)-imag(b), real(b)-real(d))
	return (a + c) + (b + d), (a + c) - (b + d), (a - c) + turned, (a - c) - turned
}

// join is four times the inverse of split.
func join(a, b, c, d complex128) (_, _, _, _ complex128) {
	turned := complex(imag(c)-imag(d), real(d)-real(c))
	return (a + b) + (c + d), (a - b) + turned, (a + b) - (c + d), (a - b) - turned
}

func scaled(z complex128, by float64) complex128 { return complex(by*real(z), by*imag(z)) }

func conjugate(z complex128) complex128 { return complex(real(z), -imag(z)) }
