package live

import (
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	plucked = `physics = "membrane"
		domain = { cells = 50, boundary = "absorbing" }
		pluck = [{ at = [0.1, 0], amplitude = 1, sigma = 0.06 }]`
	ringing = `physics = "membrane"
		domain = { cells = 64 }
		mode = [{ m = 2, n = 3, amplitude = 1 }]`
	conductors = `physics = "electrostatics"
		domain = { cells = 96 }
		conductor = [
			{ circle = { at = [0.2, 0], radius = 0.1 }, charge = 1e-11 },
			{ rect = { from = [-0.3, -0.3], to = [-0.1, 0.2] }, charge = 0 },
			{ circle = { at = [0.2, 0.3], radius = 0.02 }, potential = 0 },
		]`
	charged = `physics = "electrostatics"
		domain = { cells = 256 }
		charge = [{ at = [0, 0], q = 1e-9, sigma = 0.05 }]`
)

var onCPU = simulation.Engine{Device: "cpu"}

func parse(t *testing.T, text string) scene.Scene {
	t.Helper()
	return check.Must(scene.Decode(strings.NewReader(text)))(t)
}

func nudged(s scene.Scene, by float64) scene.Scene {
	return s.Edit(0, func(o scene.Object) { scene.Move(o, field.Point{X: by, Y: by / 3}) })
}

// client talks to a runner, one request at a time.
type client struct {
	*Runner
	t       *testing.T
	changed chan struct{}
}

func newClient(t *testing.T, s session) client {
	changed := make(chan struct{}, 1)
	runner := startRunner(func() { changed <- struct{}{} }, s)
	t.Cleanup(runner.Close)
	return client{runner, t, changed}
}

func (c client) await() Status {
	c.t.Helper()
	select {
	case <-c.changed:
	case <-time.After(2 * time.Minute):
		c.t.Fatal("the runner did not answer")
	}
	return c.Status()
}

func (c client) ask(r Request) Status {
	c.t.Helper()
	c.Submit(r)
	return c.await()
}

// get is ask for a request that must succeed.
func (c client) get(r Request) Status {
	c.t.Helper()
	status := c.ask(r)
	check.OK(c.t, status.Err)
	return status
}

func (c client) shown() ([]float64, error) {
	var values []float64
	err := c.Inspect(c.t.Context(), func(a, _ *simulation.Simulation) error {
		f, err := a.Shown(c.t.Context(), 0)
		if err == nil {
			values = f.Values
		}
		return err
	})
	return values, err
}

// direct computes a scene without a runner.
func direct(t *testing.T, s scene.Scene, device string, steps int) *field.Field {
	t.Helper()
	run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: device}))(t)
	defer run.Close()
	check.OK(t, run.Advance(t.Context(), steps))
	return check.Must(run.Shown(t.Context(), 0))(t)
}
