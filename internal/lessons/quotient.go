package lessons

import (
	"fmt"
	"math"
	"math/big"
	"math/cmplx"
	"slices"

	"fieldlab/internal/formats"
	"fieldlab/internal/lessons/kit"
)

const dividend = 1 + 1.5i

var quotient = Lesson{
	Name:  "quotient",
	Title: "Division does not reduce",
	Explanation: `Divide the complex number v = 1 + 1.5i in turn by n others, d0, d1, d2, …, where dk = (k + 1) + (k + 0.1)i.

A GPU shortens such a chain by a reduction: it combines all pairs at once, then pairs of pairs, in a tree. That is valid only if brackets and order do not matter, and for division they do: (8/4)/2 is 1, but 8/(4/2) is 4.

**The cure: multiply in parallel, and divide once. The product soon overflows, so keep it near 1 and count its powers of two apart, in an integer.**`,
	Wrong:      Listing{"Wrong: division as the operator", "// at each level of the tree\nout[i] = in[2*i] / in[2*i + 1];"},
	Right:      Listing{"Right: a product, with its exponent apart", "z = a.z * b.z;\nfrexp(max(abs(z.re), abs(z.im)), &e);\nout[i] = {ldexp(z, -e), a.e + b.e + e};"},
	Parameters: []Parameter{{Key: "n", Label: "Divisors, n", Default: "128", Min: 1, Max: 1e7}},
	run:        runQuotient,
}

// huge is the number z·2^exponent, which may lie far outside the range of float64.
type huge struct {
	z        complex128
	exponent int
}

// newHuge brings z near to 1. One that has overflowed or vanished stays as it is.
func newHuge(z complex128, exponent int) huge {
	_, shift := math.Frexp(max(math.Abs(real(z)), math.Abs(imag(z))))
	return huge{complex(math.Ldexp(real(z), -shift), math.Ldexp(imag(z), -shift)), exponent + shift}
}

func (h huge) lost() bool { return h.z == 0 || cmplx.IsNaN(h.z) || cmplx.IsInf(h.z) }

// dividing returns the dividend over h.
func (h huge) dividing() huge {
	if h.lost() {
		return huge{z: cmplx.NaN()}
	}
	return newHuge(dividend/h.z, -h.exponent)
}

// log10 returns the logarithm of the magnitude, or NaN if that is lost.
func (h huge) log10() float64 {
	if h.lost() {
		return math.NaN()
	}
	return math.Log10(cmplx.Abs(h.z)) + float64(h.exponent)*(math.Ln2/math.Ln10)
}

// errorFrom returns |h − want|/|want|, which is infinite if h has overflowed or is too far off for float64.
func (h huge) errorFrom(want huge) float64 {
	if cmplx.IsNaN(h.z) {
		return math.Inf(1)
	}
	shift := h.exponent - want.exponent
	return cmplx.Abs(complex(math.Ldexp(real(h.z), shift), math.Ldexp(imag(h.z), shift))-want.z) / cmplx.Abs(want.z)
}

// String writes the magnitude.
func (h huge) String() string {
	if h.lost() {
		return "no number"
	}
	decade := math.Floor(h.log10())
	if math.Abs(decade) < 4 {
		return fmt.Sprintf("%.4g", math.Pow(10, h.log10()))
	}
	return fmt.Sprintf("%.3fe%+.0f", math.Pow(10, h.log10()-decade), decade)
}

// reduce returns the dividend over what a tree of launches makes of the first n divisors, for each n of a rising list.
func reduce[T kit.Float](m kit.Machine, operator kit.Kernel, counts []int) []huge {
	most, size := counts[len(counts)-1], kit.SizeOf[kit.Scaled[T]]()
	leaves, nodes := m.Allocate(most*size), m.Allocate((most+1)/2*size)
	defer kit.Free(leaves, nodes)
	return convert(counts, func(n int) huge {
		if m.Err() != nil {
			return huge{}
		}
		in, out := leaves, nodes
		m.Launch(kit.Launch{Kernel: kit.Divisors, Precision: kit.PrecisionOf[T](), Threads: n, Out: in})
		for ; n > 1; n = (n + 1) / 2 {
			m.Launch(kit.Launch{Kernel: operator, Precision: kit.PrecisionOf[T](), Threads: (n + 1) / 2, In: in, Out: out, N: n})
			in, out = out, in
		}
		root := kit.Download[kit.Scaled[T]](in, 1)[0]
		return newHuge(complex(float64(root.Re), float64(root.Im)), int(root.Exponent)).dividing()
	})
}

// chain divides in turn, on the host in float64.
func chain(counts []int) []huge {
	v, k := complex128(dividend), 0
	return convert(counts, func(n int) huge {
		for ; k < n && v != 0; k++ {
			v /= complex(float64(k+1), float64(k)+0.1)
		}
		return newHuge(v, 0)
	})
}

// precise multiplies the divisors in turn with 128 bits, and divides once.
func precise(counts []int, cancelled func() error) []huge {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(128) }
	re, im, x, y, k := number(1), number(0), number(0), number(0), 0
	reX, reY, imX, imY := number(0), number(0), number(0), number(0)
	tenth := number(0).Quo(number(1), number(10))
	return convert(counts, func(n int) huge {
		for ; k < n && cancelled() == nil; k++ {
			y.Add(x.SetInt64(int64(k)), tenth)
			x.SetInt64(int64(k + 1))
			reY.Mul(re, y)
			imX.Mul(im, x)
			re.Sub(reX.Mul(re, x), imY.Mul(im, y))
			im.Add(reY, imX)
		}
		exponent := max(re.MantExp(nil), im.MantExp(nil))
		a, _ := number(0).SetMantExp(re, -exponent).Float64()
		b, _ := number(0).SetMantExp(im, -exponent).Float64()
		return newHuge(complex(a, b), exponent).dividing()
	})
}

// method is one way to the quotient, and its answer for each count.
type method struct {
	key, label string
	answers    []huge
}

func runQuotient(b bench, v values, r *Result) error {
	const pastOverflow = 256 // the curves reach at least this far, where every plain method has failed
	n := v.whole("n")
	if err := b.reserve(2*n*kit.SizeOf[kit.Scaled[float64]](), 0, "n"); err != nil {
		return err
	}
	counts := slices.Concat(ladder(1, pastOverflow, 1.08), ladder(min(n, pastOverflow), n, 4))
	slices.Sort(counts)
	counts = slices.Compact(counts)
	at, want := slices.Index(counts, n), precise(counts, b.cancelled)
	tree := method{"tree", "tree of divisions", reduce[float64](b, kit.DividePairs, counts)}
	naive32 := method{"naive_float32", "plain product", reduce[float32](b, kit.MultiplyPairs, counts)}
	naive64 := method{"naive_float64", "plain product", reduce[float64](b, kit.MultiplyPairs, counts)}
	scaled32 := method{"scaled_float32", "exponent apart", reduce[float32](b, kit.MultiplyScaledPairs, counts)}
	scaled64 := method{"scaled_float64", "exponent apart", reduce[float64](b, kit.MultiplyScaledPairs, counts)}
	sequential := method{"chain", "chain", chain(counts)}

	right := scaled64.answers[at]
	r.add("log10_abs", right.log10())
	r.add("arg", cmplx.Phase(right.z))
	r.add("reference_log10_abs", want[at].log10())
	r.add("reference_arg", cmplx.Phase(want[at].z))
	r.Table = formats.Table{Names: []string{"n", "log10_abs"}, Columns: [][]float64{floats(counts), convert(want, huge.log10)}}
	digits := map[string]curve{}
	for _, m := range []method{sequential, tree, naive32, naive64, scaled32, scaled64} {
		errors := make([]float64, len(counts))
		for k := range errors {
			errors[k] = m.answers[k].errorFrom(want[k])
		}
		r.add(m.key+"_error", errors[at])
		r.Table.Names, r.Table.Columns = append(r.Table.Names, m.key+"_error"), append(r.Table.Columns, errors)
		digits[m.key] = curve{m.label, convert(errors, func(e float64) float64 { return min(max(-math.Log10(e), 0), 16) })}
	}

	sizes := chart{title: "Size of the answer", x: axis{Name: "n", Log: true}, y: axis{Name: "log₁₀ |answer|"}, at: floats(counts),
		curves: []curve{{"right", r.Table.Columns[1]}, {tree.label, convert(tree.answers, huge.log10)}}}
	r.show("Chain and tree", fmt.Sprintf("At n = %d the answer has the size %v, and the tree of divisions gives %v. "+
		"The diagrams show the first few divisors: the orange ones end up multiplying v.", n, right, tree.answers[at]), chainDiagram(n), treeDiagram(n), sizes)
	correct := func(title string, methods ...method) chart {
		return chart{title: title, x: axis{Name: "n", Log: true}, y: axis{Name: "correct digits"}, at: floats(counts),
			curves: convert(methods, func(m method) curve { return digits[m.key] })}
	}
	verdict := func(m method) string {
		if m.answers[at].lost() {
			return "overflows"
		}
		return fmt.Sprintf("has a relative error of %.2g", m.answers[at].errorFrom(want[at]))
	}
	r.show("Overflow and its cure", fmt.Sprintf("At n = %d, against a 128-bit value, the plain product %s in float32, and %s in float64. "+
		"With the exponent apart, it %s in float32, and %s in float64.", n, verdict(naive32), verdict(naive64), verdict(scaled32), verdict(scaled64)),
		correct("Dividing in float64", sequential, tree), correct("Multiplying in float32", scaled32, naive32), correct("Multiplying in float64", scaled64, naive64))
	return nil
}

// drawnDivisors is the most divisors that a diagram shows.
const drawnDivisors = 4

// chainDiagram draws the divisions in turn.
func chainDiagram(n int) diagram {
	root := &node{name: "v"}
	for k := range min(n, drawnDivisors) {
		root = &node{left: root, right: &node{name: fmt.Sprint("d", k)}}
	}
	return diagram{title: "Right: the chain", root: root}
}

// treeDiagram draws the divisions as a reduction pairs them.
func treeDiagram(n int) diagram {
	var level []*node
	for k := range min(n, drawnDivisors) {
		level = append(level, &node{name: fmt.Sprint("d", k)})
	}
	for len(level) > 1 {
		level = convert(slices.Collect(slices.Chunk(level, 2)), func(pair []*node) *node {
			if len(pair) == 1 {
				return pair[0]
			}
			return &node{left: pair[0], right: pair[1]}
		})
	}
	return diagram{title: "Wrong: the tree", root: &node{left: &node{name: "v"}, right: level[0]}}
}
