package render

import (
	"math"

	"fieldlab/sim/field"
)

// margins is the room round a plot, in ems.
type margins struct{ left, right, top, bottom float64 }

var (
	pageMargins = margins{left: 4.9, right: 7.6, top: 0.9, bottom: 3.3}
	slimMargins = margins{left: 3.5, right: 5.4, top: 0.5, bottom: 1.6}
)

const headingHeight = 1.6 // in ems

// belowTop returns where the drawing below a figure's plots begins.
func belowTop(area field.Box, em float64) float64 {
	return area.Max.Y - max(0.28*area.Size().Y, min(8.5*em, 0.45*area.Size().Y))
}

// Plots returns where the field is drawn within an area: once, or three times side by side.
func (f *Figure) Plots(area field.Box, em float64) []Plot {
	if f.Plain {
		return []Plot{f.fit(area)}
	}
	if f.Below != nil {
		area.Max.Y = belowTop(area, em)
	}
	if f.Title != "" {
		area.Min.Y += 1.4 * headingHeight * em
	}
	count := 1
	if f.sideBySide() {
		count = 3
	}
	best := f.inColumns(area, em, count, 1)
	for columns := 2; columns <= count; columns++ {
		plots := f.inColumns(area, em, count, columns)
		if plots[0].Scale() > best[0].Scale() {
			best = plots
		}
	}
	return best
}

// inColumns lays some plots out in a grid. A short last row is centred.
func (f *Figure) inColumns(area field.Box, em float64, count, columns int) []Plot {
	m := pageMargins
	if f.Slim {
		m = slimMargins
	}
	if count > 1 {
		m.top += headingHeight
	}
	rows := math.Ceil(float64(count) / float64(columns))
	cell := pt(area.Size().X/float64(columns), area.Size().Y/rows)
	plots := make([]Plot, count)
	for k := range plots {
		row := k / columns
		spare := columns - min(columns, count-row*columns)
		column := float64(k%columns) + float64(spare)/2
		corner := area.Min.Add(pt(column*cell.X, float64(row)*cell.Y))
		plots[k] = f.fit(field.Box{
			Min: corner.Add(pt(m.left*em, m.top*em)),
			Max: corner.Add(cell).Sub(pt(m.right*em, m.bottom*em)),
		})
	}
	return plots
}

// fit places the camera's view in the middle of a space, at true aspect unless that would leave only a sliver.
func (f *Figure) fit(space field.Box) Plot {
	const least = 12 // points
	room := pt(max(space.Size().X, least), max(space.Size().Y, least))
	whole := f.extent().Size()
	scale := min(room.X/whole.X, room.Y/whole.Y) * math.Exp2(f.Camera.Zoom)
	half := pt(min(room.X/scale, whole.X), min(room.Y/scale, whole.Y)).Scale(0.5)
	reach := pt(max(half.X*scale, least/2), max(half.Y*scale, least/2))
	if f.inRelief() { // a surface turns, and so has no aspect of its own
		reach = pt(min(room.X, 1.5*room.Y), min(room.Y, room.X)).Scale(0.5)
	}
	return Plot{
		Rect: around(space.Centre(), reach),
		Box:  around(keptIn(f.extent(), f.Camera.Centre, half), half),
	}
}
