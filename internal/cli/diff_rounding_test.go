package cli

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestRoundedDampingIsNoRealDifference(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		line := fmt.Sprintf("diff testdata/float32-verdict.toml --a %s/float32 --b cpu/float64", device)
		ask(t, line).has("verdict=rounding only")
		ask(t, line+" --field velocity").has("verdict=rounding only")
		wantIn(t, fmt.Sprint(ask(t, line+" --time 20").get("verdict")), "rounding")
	})
}

func TestSlightlyDifferentSceneIsNotTakenForRounding(t *testing.T) {
	amongSamples(t)
	damped := "membrane.damping = 0.5\n" + contentOf(t, "drum.toml")
	create(t, "damped.toml", damped)
	create(t, "louder.toml", strings.Replace(damped, "amplitude = 1", "amplitude = 1.002", 1))
	succeed(t, "run louder.toml --precision float32 -o louder.npy")
	ask(t, "diff damped.toml --a louder.npy --b cpu").has("verdict=a real difference")
}

// randomWave returns a scene and the flags to run it with.
func randomWave(random *rand.Rand) (text, flags string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	at := func() string { return fmt.Sprintf("[%v, %v]", 0.8*random.Float64()-0.4, 0.8*random.Float64()-0.4) }
	cells := 24 + random.IntN(60)
	boundary := pick("fixed", "free", "periodic", "absorbing")
	text = fmt.Sprintf(`physics = "membrane"; domain = { cells = %d, boundary = %q }
		membrane = { courant = %s, damping = %s };`,
		cells, boundary, pick("0.1", "0.5", "0.7"), pick("0", "0.3", "5"))
	text += pick(
		"[[pluck]]; amplitude = 1; sigma = "+pick("0.04", "0.3")+"; at = "+at(),
		"[[strike]]; velocity = 1; sigma = 0.1; at = "+at(),
		"[[mode]]; m = 1; n = 1; amplitude = 1",
		"[[source]]; frequency = 2; waveform = "+pick(`"sine"`, `"pulse"`)+"; at = "+at())
	text += pick("",
		";[[wall]]; kind = "+pick(`"fixed"`, `"free"`, `"absorbing"`)+"; circle = { radius = 0.15, at = "+at()+" }",
		";[[medium]]; speed = 0.4; circle = { radius = 0.2, at = "+at()+" }")
	flags = "--field " + pick("displacement", "velocity", "intensity") + " --time " + pick("0.05", "0.353553", "2", "6")
	return strings.ReplaceAll(text, ";", "\n"), flags
}

func TestPrecisionIsNeverCalledARealDifference(t *testing.T) {
	t.Chdir(t.TempDir())
	check.EachDevice(t, func(t *testing.T, device string) {
		wantRounding := func(flags string) {
			r := ask(t, "diff s.toml --b cpu --a "+device+"/float32 "+flags)
			if r.get("verdict") == "a real difference" {
				t.Errorf("%s differs by %v:\n%s", flags, r.get("relative"), contentOf(t, "s.toml"))
			}
		}
		random := rand.New(rand.NewPCG(3, 4))
		for range 40 {
			text, flags := randomWave(random)
			create(t, "s.toml", text)
			wantRounding(flags)
		}
		createScene(t, "s.toml", `domain = { cells = 101, boundary = "insulating" }`+
			slab("conductor", "potential = 1000", -1, -0.25)+slab("conductor", "potential = 1001", 0.25, 1))
		wantRounding("--field ex")
	})
}
