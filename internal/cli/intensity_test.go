package cli

import (
	"testing"

	"fieldlab/internal/check"
)

func TestIntensityWarnsUntilItHasSettled(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		line := "run testdata/unsettled-intensity.toml --cells 64 --field intensity --device " + device
		ask(t, line+" --time 1").warns("too few periods")
		for _, time := range []string{"5", "15"} {
			ask(t, line+" --time "+time).warns("has not settled", "run for longer")
		}
		settled := ask(t, line+" --time 60")
		settled.has("warnings=[]")
		settled.near("probes.0.value", 1.786, 0.02)
		ask(t, line+" --time 5 --field displacement").has("warnings=[]")
	})
}

func TestSlowlyGrowingResonanceHasNotSettled(t *testing.T) {
	t.Chdir(t.TempDir())
	create(t, "ringing.toml", "physics = 'membrane'\ndomain.cells = 24\nmembrane.damping = 0.001\n"+
		"[[source]]\nat = [0, 0]\nfrequency = 0.7068")
	ask(t, "run ringing.toml --field intensity --time 500").warns("has not settled")
}
