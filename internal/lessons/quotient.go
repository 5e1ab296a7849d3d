package lessons

import (
	"fmt"
	"math"
	"math/big"
	"math/cmplx"
	"slices"

	"fieldlab/internal/lessons/kit"
)

const dividend = 1 + 1.5i

var quotient = Lesson{
	Name:  "quotient",
	Title: "Division does not reduce",
	Explanation: paragraphs(
		"Divide the complex number v = 1 + 1.5i in turn by n others, d0, d1, d2, …, where dk = (k + 1) + (k + "+
			"0.1)i.",
		"A GPU shortens such a chain by a reduction: it combines all pairs at once, then pairs of pairs, in a tree. "+
			"That is valid only if brackets and order do not matter, and for division they do: (8/4)/2 is 1, but "+
			"8/(4/2) is 4.",
		"**The cure: multiply in parallel, and divide once. The product soon overflows, so keep it near 1 and count "+
			"its powers of two apart, in an integer.**",
	),
	Wrong: listing("Wrong: division as the operator",
		"// at each level of the tree",
		"out[i] = in[2*i] / in[2*i + 1];",
	),
	Right: listing("Right: a product, with its exponent apart",
		"z = a.z * b.z;",
		"frexp(max(abs(z.re), abs(z.im)), &e);",
		"out[i] = {ldexp(z, -e), a.e + b.e + e};",
	),
	Parameters: []Parameter{
		{Key: "n", Label: "Divisors, n", Default: "128", Min: 1, Max: 1e7},
	},
	run: runQuotient,
}

// reduce returns the dividend over what a tree of launches makes of the first n divisors, for each n of a rising list.
func reduce[T kit.Float](m kit.Machine, operator kit.Kernel, counts []int) []huge {
	most := counts[len(counts)-1]
	size := kit.SizeOf[kit.Scaled[T]]()
	precision := kit.PrecisionOf[T]()
	leaves := m.Allocate(most * size)
	nodes := m.Allocate((most + 1) / 2 * size)
	defer kit.Free(leaves, nodes)
	return convert(counts, func(n int) huge {
		if m.Err() != nil {
			return huge{}
		}
		in, out := leaves, nodes
		m.Launch(kit.Launch{Kernel: kit.Divisors, Precision: precision, Threads: n, Out: in})
		for ; n > 1; n = (n + 1) / 2 {
			m.Launch(kit.Launch{Kernel: operator, Precision: precision, Threads: (n + 1) / 2, In: in, Out: out, N: n})
			in, out = out, in
		}
		root := kit.Download[kit.Scaled[T]](in, 1)[0]
		return newHuge(complex(float64(root.Re), float64(root.Im)), int(root.Exponent)).dividing()
	})
}

// chain divides in turn, on the host in float64.
func chain(counts []int) []huge {
	v := complex128(dividend)
	k := 0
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
	tenth := number(0).Quo(number(1), number(10))
	re, im := number(1), number(0) // the product so far
	x, y := number(0), number(0)   // the next divisor
	reX, reY := number(0), number(0)
	imX, imY := number(0), number(0)
	k := 0
	return convert(counts, func(n int) huge {
		for ; k < n && cancelled() == nil; k++ {
			x.SetInt64(int64(k + 1))
			y.SetInt64(int64(k))
			y.Add(y, tenth)
			reX.Mul(re, x)
			reY.Mul(re, y)
			imX.Mul(im, x)
			imY.Mul(im, y)
			re.Sub(reX, imY)
			im.Add(reY, imX)
		}
		exponent := max(re.MantExp(nil), im.MantExp(nil))
		a, _ := number(0).SetMantExp(re, -exponent).Float64()
		b, _ := number(0).SetMantExp(im, -exponent).Float64()
		return newHuge(complex(a, b), exponent).dividing()
	})
}

// method is one way to the quotient, with its answer and its relative error for each count.
type method struct {
	key, label string
	answers    []huge
	errors     []float64
}

// digits returns how many digits of each answer are correct.
func (m method) digits() curve {
	return curve{m.label, convert(m.errors, func(e float64) float64 { return min(max(-math.Log10(e), 0), 16) })}
}

// verdict describes one of the answers.
func (m method) verdict(k int) string {
	if m.answers[k].lost() {
		return "overflows"
	}
	return fmt.Sprintf("has a relative error of %.2g", m.errors[k])
}

// countsUpTo returns the rising numbers of divisors that the curves are drawn through. One of them is n.
func countsUpTo(n int) []int {
	const pastOverflow = 256 // the curves reach at least this far, where every plain method has failed
	counts := slices.Concat(ladder(1, pastOverflow, 1.08), ladder(min(n, pastOverflow), n, 4))
	slices.Sort(counts)
	return slices.Compact(counts)
}

func runQuotient(m machine, v values, r *Result) error {
	n := v.whole("n")
	if err := m.reserve(2*n*kit.SizeOf[kit.Scaled[float64]](), 0, "n"); err != nil {
		return err
	}
	counts := countsUpTo(n)
	at := slices.Index(counts, n)
	want := precise(counts, m.cancelled)
	judge := func(key, label string, answers []huge) method {
		errors := tabulated(len(counts), func(k int) float64 { return answers[k].errorFrom(want[k]) })
		return method{key, label, answers, errors}
	}
	sequential := judge("chain", "chain", chain(counts))
	tree := judge("tree", "tree of divisions", reduce[float64](m, kit.DividePairs, counts))
	naive32 := judge("naive_float32", "plain product", reduce[float32](m, kit.MultiplyPairs, counts))
	naive64 := judge("naive_float64", "plain product", reduce[float64](m, kit.MultiplyPairs, counts))
	scaled32 := judge("scaled_float32", "exponent apart", reduce[float32](m, kit.MultiplyScaledPairs, counts))
	scaled64 := judge("scaled_float64", "exponent apart", reduce[float64](m, kit.MultiplyScaledPairs, counts))

	right := scaled64.answers[at]
	rightSizes := curve{"right", convert(want, huge.log10)}
	r.add("log10_abs", right.log10())
	r.add("arg", cmplx.Phase(right.z))
	r.add("reference_log10_abs", want[at].log10())
	r.add("reference_arg", cmplx.Phase(want[at].z))
	r.tabulate("n", floats(counts))
	r.tabulate("log10_abs", rightSizes.y)
	for _, way := range []method{sequential, tree, naive32, naive64, scaled32, scaled64} {
		r.add(way.key+"_error", way.errors[at])
		r.tabulate(way.key+"_error", way.errors)
	}

	sizes := chart{x: axis{Name: "n", Log: true}, y: axis{Name: "log₁₀ |answer|"}, at: floats(counts)}
	finding := fmt.Sprintf("At n = %d the answer has the size %v, and the tree of divisions gives %v. "+
		"The diagrams show the first few divisors: the orange ones end up multiplying v.",
		n, right, tree.answers[at])
	r.show("Chain and tree", finding,
		chainDiagram(n),
		treeDiagram(n),
		sizes.with("Size of the answer", rightSizes, curve{tree.label, convert(tree.answers, huge.log10)}))

	correct := chart{x: sizes.x, y: axis{Name: "correct digits"}, at: sizes.at}
	finding = fmt.Sprintf("At n = %d, against a 128-bit value, the plain product %s in float32, and %s in float64. "+
		"With the exponent apart, it %s in float32, and %s in float64.",
		n, naive32.verdict(at), naive64.verdict(at), scaled32.verdict(at), scaled64.verdict(at))
	r.show("Overflow and its cure", finding,
		correct.with("Dividing in float64", sequential.digits(), tree.digits()),
		correct.with("Multiplying in float32", scaled32.digits(), naive32.digits()),
		correct.with("Multiplying in float64", scaled64.digits(), naive64.digits()))
	return nil
}
