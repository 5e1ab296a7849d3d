package ui

import (
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
)

func TestADroppedDrawingIsOneStep(t *testing.T) {
	const drawn = `<svg viewBox="0 0 8 1"><path fill-rule="evenodd" d="M1 .1h1v.8H1zM1.2.3h.5v.4h-.5z"/>
		<circle cx="6" cy=".5" r=".3" fill="red"/><text>A</text></svg>`
	for _, p := range physics.All {
		u := newUser(t, p)
		before := u.scene()
		check.OK(t, formats.WriteText(u.path("drawn.svg"), drawn))
		u.drop(u.path("drawn.svg"))
		u.until("the warning", func() bool { return u.dialog() != nil })
		u.expectDialog("Text was left out")
		u.answer("OK")
		check.Near(t, "new objects", float64(len(u.scene().Objects)-len(before.Objects)), 2, 0)
		u.Draft.Edit(func() { u.Draft.Editor.Select(u.Draft.Editor.Selection()[0]) })
		u.refresh() // which shows the values of a shape with a hole
		u.press("Ctrl+Z")
		u.expectScene(before)
	}
}

func TestADrawingThatCannotBeTracedChangesNothing(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	before := u.scene()
	check.OK(t, formats.WriteText(u.path("broken.bmp"), "BM"))
	u.drop(u.path("broken.bmp"))
	u.until("the refusal", func() bool { return u.dialog() != nil })
	u.expectDialog("broken.bmp", "cannot be read")
	u.expectScene(before)
}
