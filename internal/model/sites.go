package model

import (
	"image"
	"math"

	"fieldlab/internal/backend"
	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

// site is a sample of a tile or of its halo.
type site struct {
	absent bool // whether it lies beyond an end of the array
	layer  int32
	cell   int32 // in the painter's list, or 0 if no outline passes through it
	node   int32 // in the painter's list, or 0 if no outline passes through it or a cell that touches it
}

// neighbourSteps lead from a site to those at the ends of its links, and aroundSteps to all eight round it.
var (
	neighbourSteps = [4]int{backend.West: -1, backend.East: 1, backend.South: -span, backend.North: span}
	aroundSteps    = [8]int{-1, 1, -span, span, -span - 1, span + 1, -span + 1, span - 1}
)

// siteRun is some sites along an axis, which stand for consecutive samples.
type siteRun struct {
	site, count int
	place       float64 // of the first
}

// runsOf returns the samples that exist from lo up to hi, which may go round a periodic axis.
func runsOf(a *backend.MembraneAxis, lo, hi int) []siteRun {
	var runs []siteRun
	for i := lo; i < hi; {
		sample := (i + a.Samples) % a.Samples
		count := min(hi-i, a.Samples-sample)
		if sample == i || a.Low == backend.Wrapped {
			runs = append(runs, siteRun{site: i - lo, count: count, place: float64(sample - a.LowPad)})
		}
		i += count
	}
	return runs
}

// boxOfRuns returns all that the cells of some sites can cover.
func boxOfRuns(x, y siteRun) field.Box {
	last := field.Point{X: x.place + float64(x.count-1), Y: y.place + float64(y.count-1)}
	return geometry.Grown(field.Box{Min: field.Point{X: x.place, Y: y.place}, Max: last}, 1+4*onOutline)
}

// surveyArea finds the layers of some sites, and the cells of those that an outline passes through.
func (p *painter) surveyArea(x, y siteRun) {
	box := boxOfRuns(x, y)
	p.area.Narrow(p.pile.Around(box), box)
	for j := range y.count {
		at := field.Point{X: x.place, Y: y.place + float64(j)}
		band := geometry.Grown(p.membrane.widestCell(at), 3*onOutline)
		box.Min.Y, box.Max.Y = band.Min.Y, band.Max.Y
		p.row.Narrow(&p.area, box)
		p.surveyRow(p.sites[(y.site+j)*span+x.site:][:x.count], at, box)
	}
}

func (p *painter) surveyRow(sites []site, first field.Point, band field.Box) {
	var suspect [span]bool
	for _, border := range p.row.Borders {
		e, _ := border.Clipped(band)
		lo := math.Ceil(min(e.From.X, e.To.X) - first.X - 1.1)
		hi := math.Floor(max(e.From.X, e.To.X) - first.X + 1.1)
		for i := int(max(lo, 0)); i <= int(min(hi, span-1)); i++ {
			suspect[i] = true
		}
	}
	layer, known := 0, false
	for i := range sites {
		at := field.Point{X: first.X + float64(i), Y: first.Y}
		if suspect[i] && p.row.Touches(geometry.Grown(p.membrane.widestCell(at), 2*onOutline)) {
			sites[i] = site{cell: int32(len(p.cells))}
			p.cells = append(p.cells, cell{})
			p.survey(&p.cells[sites[i].cell], &p.row, at)
			known = false
			continue
		}
		if !known {
			layer, known = p.row.At(at), true
		}
		sites[i] = site{layer: int32(layer)}
	}
}

// placeOf returns where the sample of a site lies.
func (p *painter) placeOf(k int) field.Point {
	along := func(a *backend.MembraneAxis, i int) float64 {
		if i < 0 || i >= a.Samples {
			i = (i + a.Samples) % a.Samples
		}
		return float64(i - a.LowPad)
	}
	layout := &p.membrane.Layout
	return field.Point{X: along(&layout.X, p.corner.X+k%span), Y: along(&layout.Y, p.corner.Y+k/span)}
}

// cellOf returns the cell of a site, which it may make in some room, or nil if the site is absent.
func (p *painter) cellOf(k int, room *cell) *cell {
	s := &p.sites[k]
	switch {
	case s.absent:
		return nil
	case s.cell != 0:
		return &p.cells[s.cell]
	}
	var at field.Point
	if p.filling(int(s.layer)).isGraded() {
		at = p.placeOf(k)
	}
	p.fill(room, int(s.layer), at)
	return room
}

// connectSites makes the nodes near outlines, in a tile of some size and all but the last ring of its halo.
func (p *painter) connectSites(size image.Point) {
	p.near = p.near[:0]
	p.nodes = append(p.nodes[:0], node{})
	var rooms [5]cell
	for j := 1; j < size.Y+2*halo-1; j++ {
		for k := j*span + 1; k < j*span+size.X+2*halo-1; k++ {
			if p.sites[k].absent || !p.isNear(k) {
				continue
			}
			p.sites[k].node = int32(len(p.nodes))
			p.near = append(p.near, k)
			own := p.cellOf(k, &rooms[4])
			if own.share == 0 {
				p.nodes = append(p.nodes, node{held: true})
				continue
			}
			var neighbours [4]*cell
			for link, step := range neighbourSteps {
				neighbours[link] = p.cellOf(k+step, &rooms[link])
			}
			p.nodes = append(p.nodes, p.membrane.connect(own, neighbours, p.placeOf(k)))
		}
	}
}

func (p *painter) isNear(k int) bool {
	s := &p.sites
	below := s[k-span-1].cell | s[k-span].cell | s[k-span+1].cell
	above := s[k+span-1].cell | s[k+span].cell | s[k+span+1].cell
	return below|above|s[k-1].cell|s[k].cell|s[k+1].cell != 0
}

// nodeOf returns the node of a site, or an empty one if it has none.
func (p *painter) nodeOf(k int) *node { return &p.nodes[p.sites[k].node] }
