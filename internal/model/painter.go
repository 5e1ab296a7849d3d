package model

import (
	"image"

	"fieldlab/internal/geometry"
	"fieldlab/sim/field"
)

const (
	// tileSize is the side of the squares of samples whose materials are worked out together.
	tileSize = 32
	// halo is how far a cell can change the materials round it: through a link, a loan and the lender's other loans.
	halo = 3
	// span is the side of a tile with its halo.
	span = tileSize + 2*halo
)

// painter works out the materials of one tile after another. They depend only on the cells within the halo,
// so that a tile comes out the same whenever it is painted.
type painter struct {
	surveyor
	materials *Materials
	corner    image.Point // the sample of the first site
	notes     tileNotes
	sites     [span * span]site
	cells     []cell
	nodes     []node
	near      []int // the sites that have nodes
	area, row geometry.Patch

	// These spare most looks into the table, which all painters share.
	plain         map[substance]uint32
	lastSubstance substance
	lastNumber    uint32
}

// begin readies the painter for an update of some materials.
func (p *painter) begin(m *Materials) {
	p.Terrain = m.Terrain
	p.materials = m
	p.plain = map[substance]uint32{}
	p.lastSubstance = substance{}
}

// paint gives a tile of the padded grid its materials.
func (p *painter) paint(tile image.Rectangle) tileNotes {
	p.corner = tile.Min.Sub(image.Pt(halo, halo))
	p.notes = tileNotes{}
	m := p.membrane
	columns := runsOf(&m.Layout.X, p.corner.X, tile.Max.X+halo)
	rows := runsOf(&m.Layout.Y, p.corner.Y, tile.Max.Y+halo)
	if len(columns) == 1 && len(rows) == 1 {
		box := boxOfRuns(columns[0], rows[0])
		patch := p.pile.Around(box)
		if !patch.Touches(box) {
			p.paintPlain(tile, patch.At(box.Centre()))
			return p.notes
		}
	}
	for k := range p.sites {
		p.sites[k] = site{absent: true}
	}
	p.cells = append(p.cells[:0], cell{})
	for _, y := range rows {
		for _, x := range columns {
			p.surveyArea(x, y)
		}
	}
	p.connectSites(tile.Size())
	p.borrowMass()
	p.paintSites(tile)
	return p.notes
}

// paintPlain paints a tile that lies wholly in one layer.
func (p *painter) paintPlain(tile image.Rectangle, layer int) {
	for j := tile.Min.Y; j < tile.Max.Y; j++ {
		p.paintRun((j-p.corner.Y)*span+halo, j*p.membrane.Padded.X.N+tile.Min.X, tile.Dx(), layer)
	}
}

// paintRun paints so many samples of one layer, which are far from any outline and begin at site k.
func (p *painter) paintRun(k, first, count, layer int) {
	graded := p.filling(layer).isGraded()
	number := p.plainNumber(layer, p.placeOf(k))
	run := p.materials.Index[first:][:count]
	for i, old := range run {
		if graded {
			number = p.plainNumber(layer, p.placeOf(k+i))
		}
		run[i] = number
		if old > heldNumber && number != heldNumber && p.materials.former[old].Centre < 4 {
			material := p.membrane.plainMaterial(p.membrane.substanceOf(p.filling(layer), p.placeOf(k+i)))
			p.notes.changes = appendChange(p.notes.changes, first+i, &p.materials.former[old], &material)
		}
	}
}

// plainNumber returns the number of a layer's material at a place that is far from any outline.
func (p *painter) plainNumber(layer int, at field.Point) uint32 {
	f := p.filling(layer)
	switch {
	case layer == geometry.Bare:
		return bareNumber
	case f.wall != noWall:
		return heldNumber
	}
	return p.numberOf(p.membrane.substanceOf(f, at))
}

func (p *painter) numberOf(s substance) uint32 {
	if s == p.lastSubstance {
		return p.lastNumber
	}
	number, ok := p.plain[s]
	if !ok {
		number = p.materials.number(p.membrane.plainMaterial(s))
		p.plain[s] = number
	}
	p.lastSubstance, p.lastNumber = s, number
	return number
}

// paintSites paints a tile whose sites have been worked out.
func (p *painter) paintSites(tile image.Rectangle) {
	for j := tile.Min.Y; j < tile.Max.Y; j++ {
		firstSite, firstSample := (j-p.corner.Y)*span+halo, j*p.membrane.Padded.X.N+tile.Min.X
		row := p.sites[firstSite:][:tile.Dx()]
		for i := 0; i < len(row); {
			end := i + 1
			if row[i].node != 0 {
				p.paintNode(firstSite+i, firstSample+i)
			} else {
				for end < len(row) && row[end] == row[i] {
					end++
				}
				p.paintRun(firstSite+i, firstSample+i, end-i, int(row[i].layer))
			}
			i = end
		}
	}
}

func (p *painter) paintNode(k, sample int) {
	const slight = 0.05 // a corner of a cell, such as a wall one cell thick cuts off
	notes := &p.notes
	var room cell
	c, n := p.cellOf(k, &room), p.nodeOf(k)
	if c.lost > slight {
		notes.losses = append(notes.losses, loss{p.filling(c.cutter).object, c.lost})
	}
	index := &p.materials.Index[sample]
	if n.held {
		*index = heldNumber
		return
	}
	var toHeld [4]bool
	for link, step := range neighbourSteps {
		if p.sites[k+step].absent {
			step = -step
		}
		toHeld[link] = p.nodeOf(k + step).held
	}
	material := p.membrane.material(c.substance, n, toHeld)
	switch {
	case p.materials.former == nil:
	case *index == heldNumber && c.walled == freeWall: // what a wall leaves any faster starts from 0
		notes.changes = append(notes.changes, change{sample, 0})
	default:
		notes.changes = appendChange(notes.changes, sample, &p.materials.former[*index], &material)
	}
	if material == p.membrane.plainMaterial(c.substance) {
		*index = p.numberOf(c.substance)
	} else {
		*index = p.materials.number(material)
	}
	if c.walled == freeWall {
		notes.hidden = append(notes.hidden, p.membrane.span(sample, 0))
	}
}
