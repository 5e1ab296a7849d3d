package render

import (
	"fmt"

	"fieldlab/sim/field"
)

// MaxPanels is how many a figure may have, so that one letter is left for a plot below them.
const MaxPanels = 25

// Panels is figures of one region, set for print: they are aligned and lettered, and share their axes. Those of one
// quantity share a colour scale too. The bars lie above them, which leaves the width of a column to the fields.
type Panels struct {
	Figures  []*Figure // of which one that compares side by side gives three panels
	Headings []string  // for each figure, or nil
	Title    string
	Below    *Chart
	Columns  int // or 0 for as many as suit the page
}

// Letter returns that of panel k, as it is printed.
func Letter(k int) string { return fmt.Sprintf("(%c)", 'a'+k) }

// slot is the place of a panel.
type slot struct {
	quantity string // which panels with one colour scale have in common
	heading  string
}

func (s *Panels) slots() []slot {
	var slots []slot
	for k, f := range s.Figures {
		own := slot{quantity: f.Frame.Scene.View.Field}
		if f.sideBySide() {
			a, b := f.Frame.EngineNames()
			slots = append(slots, slot{own.quantity, a}, slot{own.quantity, b}, slot{"difference", "a − b"})
			continue
		}
		if s.Headings != nil {
			own.heading = s.Headings[k]
		}
		slots = append(slots, own)
	}
	return slots
}

// verdict returns that of a comparison, for which a panel is too small.
func (s *Panels) verdict() string {
	c := s.Figures[0].Frame.Comparison
	if c == nil {
		return ""
	}
	return Typeset(Summary(c))
}

// unified returns a copy of a figure whose colours span all figures of its quantity.
func (s *Panels) unified(f *Figure) *Figure {
	shown := *f.Frame
	seen := worthSeeing(f.Frame)
	for _, other := range s.Figures {
		if other.Frame.Scene.View.Field != shown.Scene.View.Field {
			continue
		}
		theirs := worthSeeing(other.Frame)
		seen.Min = min(seen.Min, theirs.Min)
		seen.Max = max(seen.Max, theirs.Max)
		shown.Typical = max(shown.Typical, other.Frame.Typical)
		shown.Range.Min = min(shown.Range.Min, other.Frame.Range.Min)
		shown.Range.Max = max(shown.Range.Max, other.Frame.Range.Max)
	}
	own := *f
	own.Frame = &shown
	own.seen = &seen
	own.inPanels = true
	return &own
}

// DrawIn implements [Drawing].
func (s *Panels) DrawIn(p Painter, area field.Box) {
	g := s.arrange(p.Style, area)
	large := p.scaled(1.1).shrunk(s.Title, area.Size().X-p.Em)
	large.writeCentred(pt(area.Centre().X, g.top+p.Em), s.Title, area.Size().X-p.Em)
	k := 0
	for _, figure := range s.Figures {
		f := s.unified(figure)
		for _, panel := range f.panels(p.Dark) {
			g.drawPanel(p, k, f, panel)
			k++
		}
	}
	width := area.Size().X - p.Em
	p.shrunk(s.verdict(), width).writeCentred(pt(area.Centre().X, g.verdictY), s.verdict(), width)
	if s.Below != nil {
		chart := *s.Below
		chart.Y.Name = Letter(k) + " " + chart.Y.Name
		chart.lettered = true
		Keyed{&chart}.DrawIn(p, g.below)
	}
}

// drawPanel draws panel k, with whatever of the bars and the axes falls to it.
func (g grid) drawPanel(p Painter, k int, f *Figure, panel panel) {
	plot := Plot{Rect: g.rects[k], Box: g.view}
	marks := p
	if plot.Rect.Size().X < 16*p.Em { // they would hide much of a small panel
		marks = p.scaled(0.85)
	}
	f.drawPanel(marks, plot, panel)
	if !f.inRelief() {
		a := newAxes(p, plot, panel, false)
		a.tight = true
		a.bareX = k+g.columns < len(g.rects)
		a.bareY = k%g.columns > 0
		a.draw()
	}
	letter := ""
	if len(g.rects) > 1 || g.Below != nil {
		letter = Letter(k) + " "
	}
	if g.headed {
		p.writeFrom(plot.Rect.Min.Sub(pt(0, 0.7*p.Em)), letter+g.slots[k].heading, plot.Rect.Size().X+0.8*p.Em)
		letter = ""
	}
	if box, ok := g.bars[k]; ok {
		drawLevelBar(p, box, panel, letter)
	}
}

// shrunk returns a painter with which a text fits a width, if slightly smaller type is enough for that.
func (p Painter) shrunk(text string, width float64) Painter {
	const least = 0.85
	return p.scaled(min(1, max(least, 0.999*width/p.textWidth(text))))
}

// writeFrom draws a user's text in ink, as one line that starts at a point and fits a width.
func (p Painter) writeFrom(start field.Point, text string, width float64) {
	small := p.shrunk(text, width)
	small.Write(start, small.shortened(text, width), 0, p.Ink())
}
