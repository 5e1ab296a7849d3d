package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// small returns a grid on which a case is quick. It is odd, and the spectral cases have a prime one.
func small(name string) int {
	if name == "wave" || name == "tank" {
		return 33
	}
	return 67
}

// Each case fails by itself if its result is wrong.
func TestEachCaseIsMeasured(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		for _, name := range Cases {
			precisions := Precisions(name, device)
			if name == "frame" { // which takes its time to settle, however small the grid
				precisions = precisions[:1]
			}
			for _, p := range precisions {
				t.Run(fmt.Sprint(name, "/", p), func(t *testing.T) { measure(t, name, device, p) })
			}
		}
	})
}

func measure(t *testing.T, name, device string, p field.Precision) {
	rows := check.Must(Run(t.Context(), name, small(name), device, p))(t)
	scenes := []activity{{}}
	if name == "frame" {
		scenes = activities()
	}
	if len(rows) != len(scenes) {
		t.Fatalf("got %d rows, want %d", len(rows), len(scenes))
	}
	for k, row := range rows {
		want := Row{Case: name, Peer: "fieldlab", Device: device, N: small(name), Precision: p.String()}
		want.Scene = scenes[k].name
		want.Draft = strings.HasPrefix(want.Scene, "dragging")
		row.Scene = strings.TrimSuffix(row.Scene, ", on a preview grid")
		switch name {
		case "wave", "tank":
			want.GCells = positive(t, row.GCells)
		case "multigrid", "wires":
			want.MS = positive(t, row.MS)
			want.Iterations = int(positive(t, float64(row.Iterations)))
		default:
			want.MS = positive(t, row.MS)
		}
		if row != want {
			t.Errorf("got %+v, want %+v", row, want)
		}
	}
}

func positive(t *testing.T, value float64) float64 {
	t.Helper()
	if value > 0 && value < math.Inf(1) {
		return value
	}
	t.Errorf("the measurement is %g", value)
	return value
}

// On the small grids above, these two checks allow too much to mean anything, or compare the whole membrane.
func TestMembraneChecksHoldOnLargerGrids(t *testing.T) {
	j := onCPU("wave", 401)
	start := noise{width: j.cells, now: random(j.cells, j.cells, 1), before: random(j.cells, j.cells, 2)}
	check.OK(t, j.verifyCorner(start.membrane(j.device, j.cells), start))

	j = onCPU("tank", 512)
	s := rippleTankScene(j.cells)
	run := check.Must(simulation.Start(t.Context(), s, j.engine))(t)
	defer run.Close()
	check.OK(t, run.Advance(t.Context(), 300))
	check.OK(t, j.verifyPlaneWave(s, run.Traces()))

	louder := run.Traces()
	floats.Scale(1.2, louder.Values[0])
	requireWrong(t, j.verifyPlaneWave(s, louder))
}

func onCPU(name string, cells int) job {
	return job{
		name:   name,
		cells:  cells,
		engine: simulation.Engine{Device: devices.CPU, Precision: field.Float64},
		device: cpu.Open(field.Float64),
	}
}

func requireWrong(t *testing.T, err error) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), "gave a wrong result") {
		t.Errorf("got %v, want the result to be refused", err)
	}
}

// cheat is a device that saves time: it solves nothing, and takes one step too few.
type cheat struct{ backend.Device }

type idleSolver struct{ backend.Spectral }

type hastyMembrane struct{ backend.Membrane }

func (d cheat) NewSpectral(plan *backend.SpectralPlan) backend.Spectral {
	return idleSolver{d.Device.NewSpectral(plan)}
}

func (d cheat) NewMembrane(layout backend.MembraneLayout) backend.Membrane {
	return hastyMembrane{d.Device.NewMembrane(layout)}
}

func (idleSolver) Solve(_, _ backend.Array, _ backend.Derivative, _ float64) {}

func (m hastyMembrane) Step(steps int, drive backend.Drive) []float64 {
	return m.Membrane.Step(steps-1, drive)
}

func TestAWrongResultIsNoMeasurement(t *testing.T) {
	j := onCPU("poisson", 67)
	j.device = cheat{j.device}
	for _, sides := range []string{scene.Periodic, scene.Grounded, scene.Open} {
		_, err := j.poisson(t.Context(), sides)
		requireWrong(t, err)
	}
	_, err := j.wave(t.Context())
	requireWrong(t, err)
	requireWrong(t, j.verify("a result", math.NaN(), 1))
}

func TestCasesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range Cases {
		rows, err := Run(ctx, name, small(name), devices.CPU, field.Float32)
		if rows != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v and %v", name, rows, err)
		}
	}
}

func TestUnknownCaseIsRefused(t *testing.T) {
	if _, err := Run(t.Context(), "waves", 16, devices.CPU, field.Float32); err == nil {
		t.Error("it was measured")
	}
}

func TestAMovingSourceIsTimedBeforeItLeaves(t *testing.T) {
	const dt = 1.0 / 1024
	for _, c := range []struct {
		velocity    field.Point
		limit, want int
	}{
		{pt(0, 0), 9000, 0},
		{pt(0.5, 0), 9000, 1536},
		{pt(0.5, -2), 9000, 256},
		{pt(0.5, 0), 1000, 0},
		{pt(-100, 0), 9000, 0},
	} {
		source := scene.NewSource()
		source.At = pt(-0.25, 0)
		source.Velocity = c.velocity
		s := scene.New(scene.Membrane).WithCells(64).Add(source)
		got := stepsInside(s, dt, c.limit)
		if got != c.want {
			t.Errorf("at a velocity of %v it leaves at step %d, not %d", c.velocity, got, c.want)
		}
	}
}

// Each reading of a cable is checked, on a grid that is fine enough for that to mean something.
func TestCableChecksHoldAndCanFail(t *testing.T) {
	j := onCPU("wires", 401)
	for _, c := range []cable{coax(), twoWires()} {
		right := check.Must(j.solveCable(t.Context(), c))(t).Conductors[0]
		check.OK(t, j.verifyCable(c, right))
		charged, peaked, pulled := right, right, right
		charged.Charge *= 1.001
		peaked.PeakField *= 1.01
		pulled.Force.Y += 0.01 * c.charge * c.peakField
		requireWrong(t, j.verifyCable(c, charged))
		requireWrong(t, j.verifyCable(c, peaked))
		requireWrong(t, j.verifyCable(c, pulled))
	}
}
