package modes

import (
	"image"

	"fieldlab/internal/backend"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// sheet is a drum on one grid. The membrane steps −K·lap, whose eigenvalues are (ω·dt)². That is M⁻¹·A, where the
// masses M are a sample's share of a cell over its K, and the stiffness A is symmetric.
type sheet struct {
	model     *model.Membrane
	materials model.Materials
	box       image.Rectangle // holds every sample that moves, and its neighbours
	moving    int
}

func newSheet(s scene.Scene) (*sheet, error) {
	s.Courant = model.LeastCourant // the masses at free walls are most accurate at short steps
	h := &sheet{model: model.NewMembrane(s)}
	if _, err := h.materials.Update(h.model); err != nil {
		return nil, err
	}
	g := h.model.Grid
	rows := make([]image.Rectangle, g.Y.N)
	counts := make([]int, g.Y.N)
	parallel.For(g.Y.N, func(j int) { rows[j], counts[j] = h.survey(j) })
	for j, row := range rows {
		h.box = h.box.Union(row)
		h.moving += counts[j]
	}
	h.box = h.box.Inset(-1).Intersect(h.model.Layout.Bounds())
	return h, nil
}

// survey returns the stretch of row j that holds its moving samples, and their number.
func (h *sheet) survey(j int) (stretch image.Rectangle, moving int) {
	stretch = image.Rect(0, j, 0, j+1)
	for i := range h.model.Grid.X.N {
		if h.material(i, j) == nil {
			continue
		}
		if moving == 0 {
			stretch.Min.X = i
		}
		stretch.Max.X = i + 1
		moving++
	}
	return stretch, moving
}

// material returns that of a sample, or nil if it is held.
func (h *sheet) material(i, j int) *backend.Material {
	layout := &h.model.Layout
	c := &h.materials.Table[0]
	if h.materials.Index != nil {
		c = &h.materials.Table[h.materials.Index[j*layout.X.Samples+i]]
	}
	if c.Gain == 0 || layout.X.IsPinned(i) || layout.Y.IsPinned(j) {
		return nil
	}
	return c
}

// samples returns the number of samples in the box.
func (h *sheet) samples() int { return h.box.Dx() * h.box.Dy() }

// springs returns the masses and stiffness within the box.
func (h *sheet) springs() *backend.Springs {
	s := &backend.Springs{NX: h.box.Dx(), NY: h.box.Dy()}
	for _, values := range []*[]float64{&s.Mass, &s.East, &s.North, &s.Leak} {
		*values = make([]float64, h.samples())
	}
	parallel.For(s.NY, func(row int) {
		for column := range s.NX {
			h.connect(s, row*s.NX+column, h.box.Min.X+column, h.box.Min.Y+row)
		}
	})
	return s
}

// connect fills place k of the springs from sample (i, j).
func (h *sheet) connect(s *backend.Springs, k, i, j int) {
	c := h.material(i, j)
	if c == nil {
		return
	}
	west, east := h.model.Layout.X.Neighbours(i)
	south, north := h.model.Layout.Y.Neighbours(j)
	var links [4]float64
	for link, to := range [4]image.Point{{west, j}, {east, j}, {i, south}, {i, north}} {
		if h.material(to.X, to.Y) != nil {
			links[link] = 1 - c.Cut[link]
		}
	}
	x, y := &h.model.Grid.X, &h.model.Grid.Y
	width, height := x.Weight(i), y.Weight(j)
	s.Mass[k] = width * height / c.K
	s.Leak[k] = width * height * max(c.Centre-(links[0]+links[1]+links[2]+links[3]), 0)
	if i < x.Cells() {
		s.East[k] = height * links[backend.East]
	}
	if j < y.Cells() {
		s.North[k] = width * links[backend.North]
	}
}

// shifted returns A + shift·M as a multigrid takes it.
func shifted(s *backend.Springs, shift float64) *backend.Network {
	n := &backend.Network{Nodes: make([]backend.Node, len(s.Mass))}
	for j := range int32(s.NY) {
		n.Spans = append(n.Spans, backend.Span{Y: j, Hi: int32(s.NX)})
	}
	parallel.Spans(len(n.Nodes), func(lo, hi int) {
		for k := lo; k < hi; k++ {
			n.Nodes[k] = backend.Node{
				Sample: int32(k),
				East:   float32(s.East[k]),
				North:  float32(s.North[k]),
				Leak:   float32(s.Leak[k] + shift*s.Mass[k]),
			}
		}
	})
	return n
}

// coarser returns the same drum on a coarser grid, or nil if that could not tell so many modes apart.
func (h *sheet) coarser(modes int) (*sheet, error) {
	const (
		ratio          = 4
		samplesPerMode = 30
	)
	s := h.model.Scene
	s.Domain.Cells /= ratio
	g := h.model.Grid
	if min(g.X.Cells(), g.Y.Cells()) < ratio*scene.MinCells || h.moving < ratio*ratio*samplesPerMode*modes {
		return nil, nil
	}
	coarse, err := newSheet(s)
	if err != nil || coarse.moving < samplesPerMode*modes/2 {
		return nil, err
	}
	return coarse, nil
}

// blends places the columns and rows of the box among those of a coarser sheet's.
func (h *sheet) blends(coarse *sheet) (x, y []backend.Blend) {
	from, to := coarse.model.Grid, h.model.Grid
	x = blendsAlong(from.X, to.X, coarse.box.Min.X, coarse.box.Max.X)[h.box.Min.X:h.box.Max.X]
	y = blendsAlong(from.Y, to.Y, coarse.box.Min.Y, coarse.box.Max.Y)[h.box.Min.Y:h.box.Max.Y]
	return x, y
}

// blendsAlong places each sample of an axis among those of a coarse one, of which only lo up to hi are kept.
// The two are stretched to the same length, since the top of a domain moves with its cells.
func blendsAlong(coarse, fine field.Axis, lo, hi int) []backend.Blend {
	kept := func(i int) int32 { return int32(min(max(i%coarse.N, lo), hi-1) - lo) }
	blends := make([]backend.Blend, fine.N)
	for i := range blends {
		place := i * coarse.Cells()
		before := place / fine.Cells()
		share := float64(place%fine.Cells()) / float64(fine.Cells())
		blends[i] = backend.Blend{Lo: kept(before), Hi: kept(before + 1), Share: share}
	}
	return blends
}
