package cli

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"fieldlab/internal/check"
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

func TestModesOfAThinFreeStripEnd(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		ask(t, "modes testdata/modes-hang.toml --device "+device).has("frequencies.0=0")
	})
}

func TestModesOfManyLoosePiecesAreZeroWithAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "physics = 'membrane'\ndomain = { cells = 61, boundary = 'free' }\n"
	const wall = "[[wall]]\nkind = 'free'\nrect = { from = [%v, %v], to = [%v, %v] }\n"
	for _, at := range []float64{-0.3, -0.1, 0.1, 0.3} {
		text += fmt.Sprintf(wall, at, -1, at+0.05, 1) + fmt.Sprintf(wall, -1, at, 1, at+0.05)
	}
	create(t, "pieces.toml", text)
	check.EachDevice(t, func(t *testing.T, device string) {
		r := ask(t, "modes pieces.toml --count 3 --device "+device)
		r.has("frequencies=[0 0 0]")
		r.warns("loose pieces")
		r = ask(t, "modes pieces.toml --count 26 --device "+device)
		r.has("frequencies.24=0", "warnings=[]")
		r.near("frequencies.25", 1/(2*0.2), 0.1)
	})
}

func TestModesOfASlowMediumAreFoundOrRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "physics = 'membrane'\ndomain.cells = 16\n" +
		"[[medium]]\nspeed = %v\nrect = { from = [-1, -1], to = [1, 1] }"
	create(t, "slow.toml", fmt.Sprintf(text, 0.01))
	create(t, "still.toml", fmt.Sprintf(text, 1e-7))
	check.EachDevice(t, func(t *testing.T, device string) {
		ask(t, "modes slow.toml --count 1 --device "+device).near("frequencies.0", 0.01*math.Sqrt2/2, 2e-5)
		_, message, _ := execute(t.Context(), "modes still.toml --count 1 --device "+device)
		wantIn(t, message, "make the speeds less unequal")
	})
}

func TestModesCanBeCancelled(t *testing.T) {
	amongSamples(t)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	wantRefusal(ctx, t, "modes drum.toml --cells 700 --count 30 --shapes old.npy", "interrupted")
}
