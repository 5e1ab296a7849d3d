package render

import (
	"math"
	"slices"

	"fieldlab/sim/field"
)

// The room round panels, in ems.
const (
	panelGap     = 1.2
	panelHeading = 1.5
	titleHeight  = 1.7
	xAxisHeight  = 3.1
	edgeHeight   = 0.3
)

// grid is where the parts of some panels go.
type grid struct {
	*Panels
	slots   []slot
	view    field.Box // of the plane
	headed  bool      // whether each panel has a line above it; otherwise its letter is on its colour bar
	columns int

	rects    []field.Box
	bars     map[int]field.Box // by the first of the panels that each spans
	top      float64
	verdictY float64
	below    field.Box
	height   float64
}

func (s *Panels) newGrid(columns int) grid {
	f := s.Figures[0]
	whole := f.extent().Size()
	g := grid{Panels: s, slots: s.slots()}
	g.view = f.fit(field.Box{Max: whole.Scale(1000 / min(whole.X, whole.Y))}).Box
	g.columns = min(columns, len(g.slots))
	for k, slot := range g.slots {
		g.headed = g.headed || slot.heading != "" || k > 0 && slot.quantity == g.slots[k-1].quantity
	}
	return g
}

// arrange returns the grid that makes the panels largest within an area.
func (s *Panels) arrange(style Style, area field.Box) grid {
	if s.Columns > 0 {
		return s.newGrid(s.Columns).within(style, area)
	}
	best := s.newGrid(len(s.slots())).within(style, area)
	for columns := best.columns - 1; columns >= 1; columns-- {
		g := s.newGrid(columns).within(style, area)
		if g.rects[0].Size().X > 1.05*best.rects[0].Size().X {
			best = g
		}
	}
	return best
}

// PanelWidth returns that of each panel on a page, in points.
func (s *Panels) PanelWidth(page Page) float64 {
	return s.arrange(page.Style(), field.Box{Max: page.Size()}).rects[0].Size().X
}

// heightAt implements [fittable]. The panels go in as few rows as leave them large enough to read.
func (s *Panels) heightAt(style Style, width float64) float64 {
	const leastSize = 11 // in ems: the side of a square of a panel's area
	area := field.Box{Max: pt(width, 2.5*width)}
	if s.Columns > 0 {
		return s.newGrid(s.Columns).within(style, area).height
	}
	count := len(s.slots())
	var g grid
	for rows := 1; rows <= count; rows++ {
		g = s.newGrid((count+rows-1)/rows).within(style, area)
		size := g.rects[0].Size()
		least := leastSize * style.Em
		if size.X*size.Y >= least*least || g.height > 1.1*width {
			break
		}
	}
	return g.height
}

// aspect returns the height of a panel over its width, which is the true one unless that would leave only a sliver.
func (g grid) aspect() float64 {
	if g.Figures[0].inRelief() {
		return 0.8
	}
	return min(max(g.view.Size().Y/g.view.Size().X, 0.04), 25)
}

// within makes the panels as large as an area lets them be, and centres them in it.
func (g grid) within(style Style, area field.Box) grid {
	em := style.Em
	columns := float64(g.columns)
	rows := math.Ceil(float64(len(g.slots)) / columns)
	const leastChart = 8.5 // in ems; it grows only into room that the panels cannot use
	margins := g.placed(em, field.Point{}, field.Point{}, leastChart*em).height
	tallest := min((area.Size().Y-margins)/rows, 1.4*area.Size().X)
	sizeBeside := func(left float64) field.Point {
		widest := (area.Size().X - left - (chartRight+(columns-1)*panelGap)*em) / columns
		return pt(1, g.aspect()).Scale(max(min(widest, tallest/g.aspect()), em))
	}
	left := g.leftMargin(style, sizeBeside(chartLeft*em).Y)
	size := sizeBeside(left)
	chart := leastChart * em
	if g.Below != nil {
		best := min(max(0.45*area.Size().X, 11*em), 17*em)
		growth := min(max(area.Size().Y-margins-rows*size.Y, 0), best-chart)
		chart += growth
		margins += growth
	}
	used := pt(left+columns*size.X+(chartRight+(columns-1)*panelGap)*em, margins+rows*size.Y)
	spare := area.Size().Sub(used).Scale(0.5)
	g = g.placed(em, area.Min.Add(pt(spare.X+left, max(spare.Y, 0))), size, chart)
	if g.below.Size().X < 24*em { // a plot is not squeezed by narrow panels
		g.below.Min.X = min(g.below.Min.X, area.Min.X)
		g.below.Max.X = max(g.below.Max.X, area.Max.X)
	}
	return g
}

// leftMargin returns the room that the y axis of so high a panel needs.
func (g grid) leftMargin(style Style, height float64) float64 {
	f := g.Figures[0]
	count := yTickCount(height, style.Em)
	unit := f.Frame.Field.AxisUnit
	ticks, _ := f.Wording.alikeIn(g.view, unit).lengthTicks(g.view.Min.Y, g.view.Max.Y, count, unit)
	numbers := min(Painter{Style: style}.widest(ticks), yNumberWidth*style.Em)
	return max(numbers+2.1*style.Em, chartLeft*style.Em)
}

// placed lays out panels of a size, and a chart of a height, from the top of the figure and the left of the panels.
func (g grid) placed(em float64, corner, size field.Point, chartHeight float64) grid {
	g.top = corner.Y
	g.rects = nil
	g.bars = map[int]field.Box{}
	y := corner.Y + edgeHeight*em
	if g.Title != "" {
		y += titleHeight * em
	}
	leftOfColumn := func(column int) float64 { return corner.X + float64(column)*(size.X+panelGap*em) }
	for first := 0; first < len(g.slots); first += g.columns {
		end := min(first+g.columns, len(g.slots))
		if g.needsBars(first, end) {
			y += 0.3 * em * float64(min(first, 1))
			y += levelBarHeight * em
			for _, span := range g.spans(first, end) {
				g.bars[span[0]] = field.Box{
					Min: pt(leftOfColumn(span[0]-first), y-barThickness*em),
					Max: pt(leftOfColumn(span[1]-first)+size.X, y),
				}
			}
			y += 0.3 * em
		}
		if g.headed {
			y += panelHeading * em
		} else {
			y += 0.2 * em
		}
		for column := range end - first {
			at := pt(leftOfColumn(column), y)
			g.rects = append(g.rects, field.Box{Min: at, Max: at.Add(size)})
		}
		y += size.Y + 0.5*em
	}
	y += (xAxisHeight - 0.5) * em
	if g.verdict() != "" {
		g.verdictY = y + 0.7*em
		y += 1.4 * em
	}
	if g.Below != nil {
		right := leftOfColumn(g.columns-1) + size.X + chartRight*em
		g.below = field.Box{Min: pt(corner.X-chartLeft*em, y), Max: pt(right, y+chartHeight)}
		y += chartHeight
	}
	g.height = y + edgeHeight*em - corner.Y
	return g
}

// needsBars reports whether a row of panels is not explained by the bar of the row above.
func (g grid) needsBars(first, end int) bool {
	differs := func(s slot) bool { return s.quantity != g.slots[first].quantity }
	return first == 0 || slices.ContainsFunc(g.slots[first-g.columns:end], differs)
}

// spans returns the first and the last of each run of panels in a row that show one quantity.
func (g grid) spans(first, end int) [][2]int {
	var spans [][2]int
	for k := first; k < end; k++ {
		if k == first || g.slots[k].quantity != g.slots[k-1].quantity {
			spans = append(spans, [2]int{k, k})
		}
		spans[len(spans)-1][1] = k
	}
	return spans
}
