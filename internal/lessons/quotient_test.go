package lessons

import (
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"fieldlab/internal/check"
)

// logQuotient returns the logarithm of the answer. Each divisor is (1 + i)(k + c), so their product is a ratio of
// gamma functions, which Stirling's series gives once the first terms are taken apart.
func logQuotient(n int) complex128 {
	const c = (1 + 0.1i) / (1 + 1i)
	const direct = 50 // terms
	logGamma := func(z complex128) complex128 {
		return (z-0.5)*cmplx.Log(z) - z + 1/(12*z) - 1/(360*z*z*z) + 1/(1260*z*z*z*z*z)
	}
	sum := complex(float64(n), 0) * cmplx.Log(1+1i)
	for k := range min(n, direct) {
		sum += cmplx.Log(complex(float64(k), 0) + c)
	}
	if n > direct {
		sum += logGamma(complex(float64(n), 0)+c) - logGamma(direct+c)
	}
	return cmplx.Log(1+1.5i) - sum
}

func TestQuotientMatchesTheGammaFunction(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		for _, n := range []int{1, 2, 7, 128, 257, 100003} {
			r := run(t, quotient, device, fmt.Sprint("n=", n))
			want := logQuotient(n)
			tolerance := 1e-14 * float64(n)
			for _, prefix := range []string{"", "reference_"} {
				check.Near(t, prefix+"log10_abs", r.get(prefix+"log10_abs"), real(want)/math.Ln10, tolerance)
				check.Near(t, prefix+"arg", r.get(prefix+"arg"), math.Remainder(imag(want), 2*math.Pi), tolerance)
			}
			r.between("scaled_float64_error", 0, tolerance)
			r.between("scaled_float32_error", 1e-12, 1e-7*float64(n))
		}
	})
}

func TestPlainMethodsFailWhereTheyShould(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		// Of four divisors, the tree multiplies by d1 and d2 where it should divide.
		ratio := (2 + 1.1i) * (3 + 2.1i)
		r := run(t, quotient, device, "n=4")
		check.Within(t, "tree", r.get("tree_error"), cmplx.Abs(ratio*ratio-1), 1e-14)
		r.between("naive_float32_error", 0, 1e-6)

		r = run(t, quotient, device)
		r.between("naive_float32_error", math.Inf(1), math.Inf(1))
		r.between("naive_float64_error", 0, 1e-13)
		r.between("chain_error", 0, 1e-13)

		r = run(t, quotient, device, "n=200")
		r.between("naive_float64_error", math.Inf(1), math.Inf(1))
		r.between("chain_error", 1, 1)
	})
}

func TestDiagramsShowTheBrackets(t *testing.T) {
	for got, want := range map[string]string{
		chainDiagram(128).root.String(): "((((v / d0) / d1) / d2) / d3)",
		treeDiagram(128).root.String():  "(v / ((d0 / d1) / (d2 / d3)))",
		treeDiagram(3).root.String():    "(v / ((d0 / d1) / d2))",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
