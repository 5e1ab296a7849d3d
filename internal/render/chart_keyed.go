package render

import (
	"slices"

	"fieldlab/sim/field"
)

// Keyed is a chart that names every curve. Where the names do not fit beside its heading, they go in rows below it.
type Keyed struct{ *Chart }

// keyWidth is the room that a curve's sample takes beside its name, in ems.
const keyWidth = 3

// DrawIn implements [Drawing].
func (c Keyed) DrawIn(p Painter, area field.Box) {
	const pitch = 1.25
	const marginsAndPrefix = 7
	own := *c.Chart
	own.printed = true
	area = own.drawFindings(p, area) // which come below the names
	own.Findings = nil
	width := area.Size().X - p.Em
	heading := p.textWidth(c.Title+titled(c.Y.Name, c.Y.Unit)) + marginsAndPrefix*p.Em
	if c.Upright {
		heading = p.textWidth(c.Title) + marginsAndPrefix*p.Em
	}
	if c.keysWidth(p.Style, c.Series) < area.Size().X-heading {
		own.DrawIn(p, area)
		return
	}
	rows := c.keyRows(p.Style, width)
	area.Max.Y -= pitch * p.Em * float64(len(rows))
	for k, row := range rows {
		at := pt(area.Centre().X-c.keysWidth(p.Style, row)/2+0.5*p.Em, area.Max.Y+(pitch*float64(k)+0.4)*p.Em)
		for _, s := range row {
			s.drawKey(p, at, at.Add(pt(1.5*p.Em, 0)))
			p.Write(at.Add(pt(1.9*p.Em, 0)), s.Name, 0, p.Ink())
			at.X += p.textWidth(s.Name) + keyWidth*p.Em
		}
	}
	own.Series = slices.Clone(c.Series)
	for k := range own.Series {
		own.Series[k].Name = ""
	}
	own.DrawIn(p, area)
}

func (Keyed) keysWidth(style Style, series []Series) float64 {
	width := 0.0
	for _, s := range series {
		if s.Name != "" {
			width += style.textWidth(s.Name) + keyWidth*style.Em
		}
	}
	return width
}

// keyRows returns the curves that have a name, in rows that fit a width.
func (c Keyed) keyRows(style Style, width float64) [][]Series {
	var rows [][]Series
	for _, s := range c.Series {
		if s.Name == "" {
			continue
		}
		s.Name = style.shortened(s.Name, width-keyWidth*style.Em)
		last := len(rows) - 1
		if last < 0 || c.keysWidth(style, append(rows[last], s)) > width {
			rows = append(rows, nil)
			last++
		}
		rows[last] = append(rows[last], s)
	}
	return rows
}
