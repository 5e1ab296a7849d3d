package cli

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
)

func TestExamplesAreListedPrintedAndRun(t *testing.T) {
	for line := range strings.Lines(succeed(t, "examples")) {
		name := strings.Fields(line)[0]
		check.Must(document.Open(name))(t)
	}
	wantIn(t, succeed(t, "examples dipole"), "[[charge]]")
	ask(t, "examples dipole").has("physics=electrostatics")
	ask(t, "run dipole --cells 32").has("field=potential")
}

func TestDevicesStartWithTheCPU(t *testing.T) {
	ask(t, "devices").has("devices.0.device=cpu")
}

func TestBenchRunsTheCaseThatIsNamed(t *testing.T) {
	ask(t, "bench --case Poisson --cells 64 --precision float32 --device cpu").has("case=poisson", "n=64")
	ask(t, "bench --scene doppler --cells 33 --precision float32 --device cpu").has("case=scene", "scene=doppler")
}
