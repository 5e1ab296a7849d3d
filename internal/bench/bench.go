// Package bench times the solvers that the window calls, on the work that the scripts in peers/ time,
// and checks each result.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/clock"
	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Cases lists the benchmarks.
var Cases = []string{"wave", "poisson", "walls", "open", "tank", "multigrid", "wires", "modes", "frame"}

// Row is one measurement, with the keys that the peers print.
type Row struct {
	Case       string  `json:"case"`
	Peer       string  `json:"peer"`
	Device     string  `json:"device"`
	N          int     `json:"n"`
	Precision  string  `json:"precision"`
	Scene      string  `json:"scene,omitempty"`
	MS         float64 `json:"ms,omitempty"`
	GCells     float64 `json:"gcells_per_s,omitempty"`
	Iterations int     `json:"iterations,omitempty"`
	Draft      bool    `json:"draft,omitempty"` // whether the solver was asked for a quick, rough answer
}

// job is one case at one size, on an open device.
type job struct {
	name   string
	cells  int
	engine simulation.Engine
	device backend.Device
}

// Sizes returns the grids that a case is measured on unless others are asked for.
func Sizes(name, device string) []int {
	onCPU := []int{1024, 4096}
	onGPU := []int{1024, 4096, 8192}
	switch name {
	case "frame":
		onCPU = []int{512}
		onGPU = []int{4096, 8192}
	case "multigrid", "wires":
		onCPU = []int{1024}
		onGPU = []int{2048}
	case "modes":
		onCPU = []int{512}
		onGPU = []int{1024}
	}
	if device == devices.CPU {
		return onCPU
	}
	return onGPU
}

// Precisions returns those that a case is measured in unless others are asked for.
func Precisions(name, device string) []field.Precision {
	if name == "modes" {
		return []field.Precision{field.Float64}
	}
	if !devices.HasFloat64(device) {
		return []field.Precision{field.Float32}
	}
	return []field.Precision{field.Float32, field.Float64}
}

// Run measures a case on a grid of n × n cells.
func Run(ctx context.Context, name string, n int, device string, p field.Precision) ([]Row, error) {
	d, chosen, _, err := devices.Choose(device, p)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	if err := memory.Reserve(d, 8*n*n*p.Bytes()); err != nil {
		return nil, err
	}
	j := job{
		name:   name,
		cells:  n,
		engine: simulation.Engine{Device: chosen, Precision: p},
		device: d,
	}
	switch name {
	case "wave":
		return j.wave(ctx)
	case "poisson":
		return j.poisson(ctx, scene.Periodic)
	case "walls":
		return j.poisson(ctx, scene.Grounded)
	case "open":
		return j.poisson(ctx, scene.Open)
	case "tank":
		return j.rippleTank(ctx)
	case "multigrid":
		return j.conductors(ctx, coax())
	case "wires":
		return j.conductors(ctx, twoWires())
	case "modes":
		return j.modes(ctx)
	case "frame":
		return j.frames(ctx)
	}
	return nil, fmt.Errorf("there is no benchmark %q", name)
}

// row returns a row that still lacks its measurement.
func (j job) row() Row {
	return Row{
		Case:      j.name,
		Peer:      "fieldlab",
		Device:    j.engine.Device,
		N:         j.cells,
		Precision: j.engine.Precision.String(),
	}
}

// timed returns the row of work that took some seconds.
func (j job) timed(seconds float64) Row {
	row := j.row()
	row.MS = significant(1000 * seconds)
	return row
}

// once returns the seconds that one call of some work takes.
func (j job) once(ctx context.Context, work func() error) (float64, error) {
	began := clock.Now()
	err := work()
	err = cmp.Or(err, j.device.Err(), ctx.Err())
	return clock.Since(began).Seconds(), err
}

// rounds is how many times work is timed for its median.
const rounds = 9

// median returns the seconds that one call of work takes, which may only start it on the device.
// The first call is not counted, and short ones are repeated.
func (j job) median(ctx context.Context, work func() error) (float64, error) {
	const shortest = 0.01 // seconds in a round
	var samples []float64
	repeats := 1
	for range rounds + 1 {
		began := clock.Now()
		for range repeats {
			if err := work(); err != nil {
				return 0, err
			}
		}
		if err := cmp.Or(j.device.Err(), ctx.Err()); err != nil {
			return 0, err
		}
		seconds := clock.Since(began).Seconds() / float64(repeats)
		samples = append(samples, seconds)
		repeats = int(math.Ceil(shortest / seconds))
	}
	samples = samples[1:]
	slices.Sort(samples)
	return samples[rounds/2], nil
}

// significant keeps four digits.
func significant(v float64) float64 {
	scale := math.Pow(10, 3-math.Floor(math.Log10(v)))
	return math.Round(v*scale) / scale
}

// random returns dense values in [0, 1) that float32 holds exactly.
func random(nx, ny int, seed uint64) []float64 {
	values := make([]float64, nx*ny)
	parallel.For(ny, func(j int) {
		source := rand.New(rand.NewPCG(seed, uint64(j)))
		for i := range nx {
			values[j*nx+i] = float64(source.Float32())
		}
	})
	return values
}

// verify fails if a result misses by more than is allowed, or by NaN.
func (j job) verify(what string, miss, allowed float64) error {
	if miss <= allowed {
		return j.device.Err()
	}
	const wrong = "the %s benchmark gave a wrong result: %s is off by %.3g, and may be by %.3g"
	return fmt.Errorf(wrong, j.name, what, miss, allowed)
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }
