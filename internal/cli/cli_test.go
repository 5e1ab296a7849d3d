package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/parallel"
	"fieldlab/internal/simulation"
)

func TestVersionAndHelp(t *testing.T) {
	wantIn(t, succeed(t, "--version"), "fieldlab 1.2.3")
	wantIn(t, succeed(t, "--help"), "run", "diff", "modes", "convert", "lessons", "examples", "devices", "bench")
	wantIn(t, succeed(t, "run --help"), "Seconds that a membrane runs")
}

func TestWholeNumbersAreDecimal(t *testing.T) {
	amongSamples(t)
	ask(t, "run drum.toml --cells 016 --steps 1e2").has("shape=[17 17]", "steps=100")
}

func TestOutputThatIsLostIsAnError(t *testing.T) {
	closed := check.Must(os.Create(filepath.Join(t.TempDir(), "out")))(t)
	check.OK(t, closed.Close())
	status := Main(t.Context(), []string{"examples", "dipole"}, Environment{Out: closed, Err: io.Discard})
	if status != 1 {
		t.Errorf("got the status %d", status)
	}
}

func TestPanicInAParallelLoopBecomesAMessage(t *testing.T) {
	broken := func(context.Context, string, document.Document, simulation.Engine) error {
		parallel.For(64, func(int) { panic("broken") })
		return nil
	}
	var errs strings.Builder
	status := Main(t.Context(), nil, Environment{Out: io.Discard, Err: &errs, Window: broken})
	if status != 1 {
		t.Errorf("got the status %d", status)
	}
	wantIn(t, errs.String(), "internal error: broken")
}

// interrupter is a terminal on which the first output, a progress bar, is answered with Ctrl-C.
type interrupter func()

func (interrupt interrupter) Write(text []byte) (int, error) {
	interrupt()
	return len(text), nil
}

func TestInterruptStopsCleanly(t *testing.T) {
	amongSamples(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	terminal := interrupter(cancel)
	endless := strings.Fields("run drum.toml --device cpu --steps 1000000000000 -o old.npy")
	status := Main(ctx, endless, Environment{Out: terminal, Err: terminal})
	if status != 130 {
		t.Errorf("got the status %d", status)
	}
	for _, line := range []string{
		"run charge.toml",
		"run plates.toml",
		"diff drum.toml --a cpu --b exact",
		"convert ramp.txt f.png",
		"modes drum.toml",
	} {
		wantRefusal(ctx, t, line+" -o old.npy", "interrupted")
	}
}
