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
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

// Cases lists the benchmarks.
var Cases = []string{"wave", "poisson", "walls", "open", "tank", "multigrid", "frame"}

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
}

// job is one case at one size, on an open device.
type job struct {
	backend.Device
	Row
	precision field.Precision
}

// Run measures a case on a grid of n × n cells.
func Run(ctx context.Context, name string, n int, device string, p field.Precision) ([]Row, error) {
	d, device, _, err := devices.Choose(device, p)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	j := job{d, Row{Case: name, Peer: "fieldlab", Device: device, N: n, Precision: p.String()}, p}
	if err := memory.Reserve(d, 8*n*n*p.Bytes()); err != nil {
		return nil, err
	}
	switch name {
	case "frame":
		return j.frames(ctx)
	case "wave":
		err = j.wave(ctx)
	case "tank":
		err = j.tank(ctx)
	case "multigrid":
		err = j.multigrid(ctx)
	default:
		err = j.poisson(ctx)
	}
	return []Row{j.Row}, err
}

// median returns the seconds that one call of work takes, which may only start it on the device.
// The first call is not counted, and short ones are repeated.
func (j *job) median(ctx context.Context, work func() error) (float64, error) {
	const rounds, shortest = 9, 0.01
	var samples []float64
	for repeats := 1; len(samples) <= rounds; {
		began := time.Now()
		for range repeats {
			if err := work(); err != nil {
				return 0, err
			}
		}
		if err := cmp.Or(j.Err(), ctx.Err()); err != nil {
			return 0, err
		}
		samples = append(samples, time.Since(began).Seconds()/float64(repeats))
		repeats = int(math.Ceil(shortest / samples[len(samples)-1]))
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

func (j *job) verify(what string, miss, allowed float64) error {
	if !(miss <= allowed) {
		return fmt.Errorf("the %s benchmark gave a wrong result: %s is off by %.3g, and may be by %.3g", j.Case, what, miss, allowed)
	}
	return j.Err()
}
