package lessons

import (
	"crypto/sha256"
	"math"
	"slices"

	"fieldlab/internal/lessons/kit"
	"fieldlab/sim/field"
)

// The membrane is a square of 1 m in float32, released from rest in one of its modes.
const (
	courantSquared = 0.45 // no power of two, so that multiplying by it rounds
	modeX, modeY   = 3, 2
)

// racyUpdates keeps a launch of the racy kernel short, since a system resets a GPU that drives a display after about
// two seconds in one. A slow card updates this many samples in a fifth of a second.
const racyUpdates = 1 << 29

// racySteps returns the most steps that the racy kernel takes in one launch.
func racySteps(cells int) int { return racyUpdates / (cells * cells) }

// drum is the membrane on a machine.
type drum struct {
	kit.Machine
	cells              int
	first, beforeFirst []float32
	now, past          kit.Buffer
}

func newDrum(m kit.Machine, cells int) *drum {
	pitch := cells + 1
	d := &drum{
		Machine:     m,
		cells:       cells,
		first:       make([]float32, pitch*pitch),
		beforeFirst: make([]float32, pitch*pitch),
	}
	kx := modeX * math.Pi / float64(cells)
	ky := modeY * math.Pi / float64(cells)
	// At rest, a mode was smaller one step ago by the cosine of the phase that it gains in a step.
	cosine := 1 + courantSquared*(math.Cos(kx)+math.Cos(ky)-2)
	byColumn := kit.Generate(m, pitch, func(i int) float64 { return math.Sin(kx * float64(i)) })
	byRow := kit.Generate(m, cells, func(j int) float64 { return math.Sin(ky * float64(j)) })
	for j := range cells {
		for i := 1; i < cells; i++ {
			u := byColumn[i] * byRow[j]
			d.first[j*pitch+i] = float32(u)
			d.beforeFirst[j*pitch+i] = float32(cosine * u)
		}
	}
	d.now = kit.Upload(m, d.first)
	d.past = kit.Upload(m, d.beforeFirst)
	return d
}

// play starts afresh, and returns the displacement after some steps of a kernel, or nil if the machine has failed.
func (d *drum) play(kernel kit.Kernel, steps int) []float64 {
	const block = kit.Tile * kit.Tile
	if d.Err() != nil {
		return nil
	}
	d.now.Write(kit.Bytes(d.first))
	d.past.Write(kit.Bytes(d.beforeFirst))
	tiles := kit.Tiles(d.cells)
	most := 1
	if kernel == kit.StepsRacy {
		most = racySteps(d.cells)
	}
	for left := steps; left > 0; left -= most {
		perLaunch := min(left, most)
		d.Launch(kit.Launch{
			Kernel:    kernel,
			Precision: field.Float32,
			Threads:   tiles * tiles * block,
			Block:     block,
			In:        d.now,
			Out:       d.past,
			N:         d.cells,
			M:         perLaunch,
			Scalar:    courantSquared,
		})
		if perLaunch%2 == 1 {
			d.now, d.past = d.past, d.now
		}
	}
	if d.Err() != nil {
		return nil
	}
	return floats(kit.Download[float32](d.now, len(d.first)))
}

// serial is what play should return: one loop on the host, with no blocks at all.
func (d *drum) serial(steps int, cancelled func() error) []float64 {
	u := slices.Clone(d.first)
	past := slices.Clone(d.beforeFirst)
	pitch := d.cells + 1
	for t := 0; t < steps && cancelled() == nil; t++ {
		for j := 1; j < d.cells; j++ {
			for at := j*pitch + 1; at < j*pitch+d.cells; at++ {
				lap := u[at+1] + u[at-1] + u[at+pitch] + u[at-pitch] - 4*u[at]
				past[at] = 2*u[at] - past[at] + float32(courantSquared*lap)
			}
		}
		u, past = past, u
	}
	return floats(u)
}

// trial is what several runs of one kernel gave.
type trial struct {
	distinct int     // results
	worst    float64 // error
	last     []float64
}

// repeat plays several times, and compares each result with the right one.
func (d *drum) repeat(kernel kit.Kernel, steps, runs int, want []float64) trial {
	var t trial
	seen := map[[sha256.Size]byte]bool{}
	for run := 0; run < runs && d.Err() == nil; run++ {
		t.last = d.play(kernel, steps)
		t.worst = max(t.worst, distance(t.last, want))
		seen[sha256.Sum256(kit.Bytes(t.last))] = true
	}
	t.distinct = len(seen)
	return t
}

func (d *drum) picture(title, name string, values []float64) heatmap {
	metre := field.Spanning(0, 1, d.cells+1)
	f := &field.Field{
		Grid:      field.Grid{X: metre, Y: metre},
		Values:    values,
		Name:      name,
		Unit:      "m",
		AxisUnit:  "m",
		Precision: field.Float32,
	}
	return heatmap{title: title, field: f, blocks: kit.Tile}
}

// middle returns a picture of a membrane's middle blocks: all of them, unless they would be too small to see.
func (d *drum) middle(title string, values []float64) heatmap {
	const mostBlocks = 8
	first := max(kit.Tiles(d.cells)-mostBlocks, 0) / 2 * kit.Tile
	samples := min(d.cells-first, mostBlocks*kit.Tile) + 1
	h := d.picture(title, "displacement", values)
	whole := h.field
	part := *whole
	part.X = field.Axis{Origin: whole.X.At(first), Step: whole.X.Step, N: samples}
	part.Y = part.X
	part.Values = nil
	for j := range samples {
		part.Values = append(part.Values, whole.Row(first + j)[first:first+samples]...)
	}
	h.field = &part
	return h
}
