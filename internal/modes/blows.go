package modes

import (
	"context"
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/internal/frame"
	"fieldlab/internal/initial"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// heardSamples is about the most moving samples on which modes are found for the ear. That leaves the fortieth
// within a quarter of a percent, which is a twentieth of a semitone.
const heardSamples = 10_000

// Head is a drum's lowest modes, with what it takes to share a blow among them.
type Head struct {
	Modes []frame.Mode

	sheet  *sheet
	masses []float64 // within the sheet's box
	norms  []float64 // √Σ mass·shape², of each mode
}

// FindHead finds so many modes, or as many as there are, on a grid that is no finer than the ear needs.
func FindHead(ctx context.Context, s scene.Scene, count int) (*Head, error) {
	s = Drum(s)
	if err := checkRequest(s, count); err != nil {
		return nil, err
	}
	h, err := newSheet(s)
	if err != nil {
		return nil, err
	}
	g := h.model.Grid
	const fewestCells = 3 * scene.MinCells
	scale := max(math.Sqrt(heardSamples/float64(h.moving)), fewestCells/float64(min(g.X.Cells(), g.Y.Cells())))
	if scale < 1 {
		s.Domain.Cells = int(scale * float64(s.Domain.Cells))
		h, err = newSheet(s)
	}
	if err != nil {
		return nil, err
	}
	found, err := h.find(ctx, cpu.Open(field.Float64), max(min(count, h.moving), 1))
	if err != nil {
		return nil, err
	}
	head := &Head{Modes: found, sheet: h, masses: h.springs().Mass}
	for _, mode := range found {
		head.norms = append(head.norms, math.Sqrt(head.product(mode.Shape.Values, mode.Shape.Values)))
	}
	return head, nil
}

// product returns Σ mass·u·v, of two fields on the whole grid.
func (h *Head) product(u, v []float64) (sum float64) {
	box := h.sheet.box
	for j := range box.Dy() {
		first := (box.Min.Y+j)*h.sheet.model.Grid.X.N + box.Min.X
		for i, mass := range h.masses[j*box.Dx():][:box.Dx()] {
			sum += mass * u[first+i] * v[first+i]
		}
	}
	return sum
}

// Swings returns how far some disturbances, all at once, set each mode swinging: the root of its Σ mass·u².
// The share is that of the disturbances which the modes take up: 1 of a mode, and 0 of a blow on a wall.
func (h *Head) Swings(disturbances []scene.Object) (swings []float64, share float64, err error) {
	displacement, velocity, err := h.start(disturbances)
	if err != nil {
		return nil, 0, err
	}
	displaced, displacedShare := h.project(displacement)
	pushed, pushedShare := h.project(velocity)
	swings = make([]float64, len(h.Modes))
	for k, mode := range h.Modes {
		if mode.Frequency > 0 { // or else a piece only drifts
			swings[k] = math.Hypot(displaced[k], pushed[k]/(2*math.Pi*mode.Frequency))
		}
	}
	return swings, max(displacedShare, pushedShare), nil
}

// start returns the state in which some disturbances leave a drum that was at rest.
func (h *Head) start(disturbances []scene.Object) (displacement, velocity []float64, err error) {
	m := *h.sheet.model
	m.Scene.Objects = disturbances
	d := m.Disturbance(disturbances, 1)
	displacement = h.painted(d.Displacement)
	velocity = h.painted(d.Velocity)
	floats.Scale(1/m.DT, velocity)
	for _, e := range scene.All[*scene.Eigenmode](m.Scene) {
		if e.Number <= len(h.Modes) {
			floats.AddScaled(displacement, e.Amplitude, h.Modes[e.Number-1].Shape.Values)
		}
	}
	state, err := initial.Load(&m, initial.State{})
	if err != nil {
		return nil, nil, err
	}
	for _, key := range initial.Keys {
		values, err := state.Sum(key, 1, &h.sheet.materials)
		switch {
		case err != nil:
			return nil, nil, err
		case values == nil:
		case key.IsVelocity:
			floats.Add(velocity, values)
		default:
			floats.Add(displacement, values)
		}
	}
	return displacement, velocity, nil
}

func (h *Head) painted(blobs []backend.Blob) []float64 {
	g := h.sheet.model.Grid
	sum := cpu.Open(field.Float64).NewArray(g.X.N, g.Y.N)
	defer sum.Free()
	sum.Paint(nil, blobs)
	return sum.Read(image.Rect(0, 0, g.X.N, g.Y.N), 1)
}

// project returns the part of a field that lies along each mode, and the share of it that they make up together.
func (h *Head) project(u []float64) (parts []float64, share float64) {
	parts = make([]float64, len(h.Modes))
	whole := floats.Norm(u, 2) / math.Sqrt(h.sheet.materials.Table[0].K)
	if whole == 0 {
		return parts, 0
	}
	for k, mode := range h.Modes {
		parts[k] = h.product(u, mode.Shape.Values) / h.norms[k]
	}
	return parts, min(floats.Norm(parts, 2)/whole, 1)
}
