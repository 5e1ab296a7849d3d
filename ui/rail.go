package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/editor"
	"fieldlab/internal/workspace"
)

const railWidth = 44

// kin lists the tools that share a button, by the first of them.
var kin = map[editor.ToolID][]editor.ToolID{
	editor.SlitTool:   {editor.SlitTool, editor.DoubleSlitTool, editor.GratingTool},
	editor.CutTool:    {editor.CutTool, editor.ArcCutTool},
	editor.MirrorTool: {editor.MirrorTool, editor.LensTool},
}

// groupStarts lists the tools that have a line above them.
var groupStarts = []editor.ToolID{
	editor.PositiveChargeTool, editor.LoopTool, editor.PluckTool, editor.WallTool, editor.CutTool,
}

// moreMark is the corner of an icon whose button has a flyout.
const moreMark icon = `<path d="M24 19.5V24h-4.5z" fill="INK" stroke="none"/>`

// rail shows the tools that suit the scene, as icons. A tool's kin or shapes fly out beside it, until the field is
// used. That flyout takes neither the pointer nor the keys, so the next click on the field already draws.
type rail struct {
	draft *workspace.Draft
	done  func()

	box    fyne.CanvasObject
	column *fyne.Container
	slots  []*slot

	flyout  *fyne.Container // for the layout to place, beside the open slot
	options *fyne.Container
	open    *slot // or nil
	moved   func()
}

// slot is a button of the rail.
type slot struct {
	tools  []*editor.Tool
	tool   *editor.Tool // the one of them that was used last
	button *button
	line   fyne.CanvasObject // above it
}

func (r *rail) fliesOut(s *slot) bool {
	return len(s.tools) > 1 || len(r.draft.Editor.ShapesOf(s.tool)) > 1
}

// newRail calls done when a choice has been made.
func newRail(draft *workspace.Draft, done func()) *rail {
	r := &rail{draft: draft, done: done, column: inColumn(), options: inColumn(), moved: func() {}}
	for _, tool := range editor.Tools {
		if r.slotOf(tool) == nil {
			r.addSlot(tool)
		}
	}
	r.box = container.NewVScroll(inset(5, 5, r.column))
	r.flyout = floating(r.options)
	r.flyout.Hide()
	return r
}

func (r *rail) slotOf(tool *editor.Tool) *slot {
	for _, s := range r.slots {
		if slices.Contains(s.tools, tool) {
			return s
		}
	}
	return nil
}

func (r *rail) addSlot(first *editor.Tool) {
	s := &slot{tools: []*editor.Tool{first}, tool: first, line: inset(4, 2, widget.NewSeparator())}
	for _, id := range kin[first.ID] {
		if id != first.ID {
			s.tools = append(s.tools, editor.ToolOf(id))
		}
	}
	s.button = newFlatButton("", toolIcons[first.ID], "", with(r.tapped, s))
	s.button.iconSize = 24
	r.slots = append(r.slots, s)
	r.column.Objects = append(r.column.Objects, s.line, s.button)
}

func (r *rail) tapped(s *slot) {
	byKey := s.button.focused
	wasOpen := r.open == s
	r.close()
	r.draft.Use(s.tool.ID)
	if !r.fliesOut(s) || wasOpen {
		r.done()
		return
	}
	chosen := r.flyOut(s)
	if byKey {
		windowCanvas(r.flyout).Focus(chosen)
		return
	}
	r.done()
}

// flyOut opens a slot's flyout, and returns the option in it that is chosen.
func (r *rail) flyOut(s *slot) (chosen *button) {
	r.options.Objects = nil
	offer := func(text string, i icon, lit bool, choose func()) {
		b := newFlatButton(text, i, "", func() {
			r.close()
			choose()
			r.done()
		})
		b.Alignment = widget.ButtonAlignLeading
		b.lit = lit
		r.options.Add(b)
		if lit {
			chosen = b
		}
	}
	if s.tool.Shaped {
		for _, shape := range r.draft.Editor.ShapesOf(s.tool) {
			name := workspace.Sentence(shape.String())
			offer(name, shapeIcons[shape], shape == r.draft.Editor.ShapeOf(s.tool), with(r.draft.UseShape, shape))
		}
	} else {
		for _, tool := range s.tools {
			offer(toolTip(tool), toolIcons[tool.ID], tool == s.tool, with(r.draft.Use, tool.ID))
		}
	}
	r.open = s
	r.flyout.Show()
	r.moved()
	r.flyout.Refresh()
	return chosen
}

func (r *rail) close() {
	r.open = nil
	setVisible(r.flyout, false)
}

func toolTip(tool *editor.Tool) string { return withKey(tool.Name, key(tool.Key)) }

// icon returns that of a slot. While its tool draws shapes, it shows which.
func (r *rail) icon(s *slot) icon {
	e := r.draft.Editor
	switch {
	case s.tool == e.Tool && len(e.ShapesOf(s.tool)) > 1:
		return shapeIcons[e.ShapeOf(s.tool)] + moreMark
	case r.fliesOut(s):
		return toolIcons[s.tool.ID] + moreMark
	}
	return toolIcons[s.tool.ID]
}

func (r *rail) refresh() {
	e := r.draft.Editor
	chosen := r.slotOf(e.Tool)
	chosen.tool = e.Tool
	if r.open != chosen || e.Busy() {
		r.close()
	}
	for _, s := range r.slots {
		offered := r.draft.Offers(s.tool)
		s.button.tip = e.Reworded(toolTip(s.tool))
		setIcon(s.button, r.icon(s))
		setLit(s.button, s == chosen)
		setVisible(s.button, offered, r.column)
		setVisible(s.line, offered && slices.Contains(groupStarts, s.tools[0].ID), r.column)
	}
}
