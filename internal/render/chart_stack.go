package render

import "fieldlab/sim/field"

// Stack is charts below each other, each with the names of its curves.
type Stack []*Chart

// DrawIn implements [Drawing].
func (s Stack) DrawIn(p Painter, area field.Box) {
	width := area.Size().X
	stretch := area.Size().Y / s.heightAt(p.Style, width)
	for _, chart := range s {
		area.Max.Y = area.Min.Y + stretch*Keyed{chart}.heightAt(p.Style, width)
		Keyed{chart}.DrawIn(p, area)
		area.Min.Y = area.Max.Y
	}
}

func (s Stack) heightAt(style Style, width float64) float64 {
	height := 0.0
	for _, chart := range s {
		height += Keyed{chart}.heightAt(style, width)
	}
	return height
}

// heightAt returns the room for the curves, their names and all the findings, which get a third of it at most.
func (c Keyed) heightAt(style Style, width float64) float64 {
	pitch := 1.35 * style.Em
	findings := 0.0
	for _, finding := range c.Findings {
		findings += pitch * float64(len(style.wrapped(finding, width-style.Em)))
	}
	keys := pitch * float64(len(c.keyRows(style, width-style.Em)))
	return max(0.75*width+keys+findings, 3*findings)
}
