package cli

import (
	"fmt"
	"math"
	"testing"
)

func TestModesAreAscendingAndRepeated(t *testing.T) {
	amongSamples(t)
	r := ask(t, "modes drum.toml --count 3 --cells 16")
	for k, m := range []float64{1, 2, 2} {
		want := 16 / math.Pi * math.Hypot(math.Sin(m*math.Pi/32), math.Sin(math.Pi/32))
		r.near(fmt.Sprint("frequencies.", k), want, 1e-7)
	}
}

func TestModesAreAlwaysFoundInFloat64(t *testing.T) {
	amongSamples(t)
	ask(t, "modes drum.toml --device cpu --precision float32").has("device=cpu", "precision=float64")
}

func TestModesWarnOfADomainThatMoved(t *testing.T) {
	amongSamples(t)
	create(t, "tall.toml", "physics = 'membrane'\ndomain = { cells = 8, y = [0, 1.05] }")
	ask(t, "modes tall.toml").warns("the top of the domain moved")
}

func TestBadModesAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"modes charge.toml":         "membrane",
		"modes drum.toml --count 0": "100",
	})
}
