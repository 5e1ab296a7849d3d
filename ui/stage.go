package ui

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/editor"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
	"fieldlab/internal/workspace"
)

const (
	linesOnScreen = 34 // of text, in a lecture

	// The share of the screen's width that the margin takes.
	leastMargin = 0.3
	mostMargin  = 0.42

	backIcon  icon = `<path d="M15 5l-7 7 7 7"/>`
	onIcon    icon = `<path d="M9 5l7 7-7 7"/>`
	leaveIcon icon = `<path d="M6 6l12 12M18 6L6 18"/>`
)

// stage is the screen of a lecture: the title above the field, a margin beside it, and the controls below.
// Everything on it is sized by the screen's height.
type stage struct {
	lecture *workspace.Lecture
	draft   *workspace.Draft
	run     *workspace.Run
	display *workspace.Display
	notices *workspace.Notices
	field   *fieldView

	all       fyne.CanvasObject
	box       *fyne.Container
	title     *caption
	remark    *caption // a notice or a warning
	margin    *margin
	bar       fyne.CanvasObject
	transport *transport
	scrubber  *scrubber
	listen    *listenBar
	clock     *caption
	tool      *button
	choosers  *fyne.Container
	back, on  *button
	number    *caption
	leave     *button

	arranged stagePlan
}

// stagePlan is what the places on a stage depend on, besides its size.
type stagePlan struct {
	title, tool, number string
	evolves             bool
	transport, listen   fyne.Size
	margin              marginPlan
	fieldWidth          float32
}

func newStage(w *workspace.Workspace, p *panels, c *commands) *stage {
	done := p.field.takeFocus
	s := &stage{
		lecture:   w.Lecture,
		draft:     w.Draft,
		run:       w.Run,
		display:   w.Display,
		notices:   w.Notices,
		field:     p.field,
		title:     newCaption("", theme.ColorNameForeground),
		remark:    newCaption("", colourMuted),
		margin:    newMargin(w, p.plots, p.field.style, done),
		bar:       onBar(container.NewStack()),
		transport: newTransport(w.Run, w.Settings, done),
		scrubber:  newScrubber(w.Run, done),
		listen:    newListenBar(w.Draft, w.Listen, c, done),
		clock:     newCaption("", theme.ColorNameForeground),
		back:      c.button(previousScene, "", backIcon),
		on:        c.button(nextScene, "", onIcon),
		number:    newCaption("", theme.ColorNameForeground),
		leave:     newFlatButton("", leaveIcon, withKey("End the lecture", "Escape"), c.action(present)),
	}
	s.title.bold = true
	s.listen.toggle.Text = ""
	s.remark.align = fyne.TextAlignTrailing
	s.number.align = fyne.TextAlignCenter
	s.transport.play.width = 78 // so that its neighbours hold still
	s.tool = newFlatButton("", nil, "Put the tool away", with(w.Draft.Use, editor.SelectTool))
	s.tool.lit = true
	s.choosers = s.margin.newChoosers(done)
	s.box = container.New(arrangement{s.arrange, fixedSize(480, 320)},
		s.title, s.remark, s.field, s.margin.box, s.bar,
		s.transport.box, s.scrubber, s.clock, s.listen.box, s.tool, s.choosers, s.back, s.number, s.on, s.leave)
	s.all = newTipHost(w.Tasks, s.box)
	return s
}

// magnify enlarges every button within an object.
func magnify(o fyne.CanvasObject, factor float32) {
	switch o := o.(type) {
	case *button:
		if o.magnified != factor {
			o.magnified = factor
			o.Refresh()
		}
	case *fyne.Container:
		for _, part := range o.Objects {
			magnify(part, factor)
		}
	}
}

func setSize(c *caption, size float32) {
	size = float32(int(size + 0.5))
	if c.size != size {
		c.size = size
		c.Refresh()
	}
}

// fieldRoom returns the size of what lies between the title and the controls.
func fieldRoom(screen fyne.Size) fyne.Size {
	return screen.SubtractWidthHeight(0, float32(int(4.4*screen.Height/linesOnScreen)))
}

func (s *stage) arrange(size fyne.Size) {
	if !s.display.Presenting { // the field is elsewhere
		return
	}
	em := size.Height / linesOnScreen
	room := fieldRoom(size)
	top := float32(int(2.3 * em))
	setSize(s.title, 1.3*em)
	setSize(s.remark, 0.8*em)
	titleWidth := min(s.title.width()+em, 0.65*size.Width)
	place(s.title, em, 0.2*em, titleWidth, top)
	place(s.remark, titleWidth+em, 0.2*em, size.Width-titleWidth-2*em, top)

	fieldWidth := room.Width
	if s.margin.box.Visible() {
		spare := 1 - s.field.widthFor(room)/room.Width
		fieldWidth = float32(int(room.Width * (1 - min(max(spare, leastMargin), mostMargin))))
	}
	place(s.field, 0, top, fieldWidth, room.Height)
	s.margin.em = em
	place(s.margin.box, fieldWidth, top, room.Width-fieldWidth-em/2, room.Height)
	s.margin.arrange(s.margin.box.Size())

	place(s.bar, 0, top+room.Height, size.Width, size.Height-top-room.Height)
	for _, share := range []float32{1, 0.9, 0.8, 0.7} { // the controls shrink to leave the timeline a useful length
		s.arrangeControls(share*em, share*size.Width)
		if !s.scrubber.Visible() || s.scrubber.Size().Width >= size.Width/9 {
			break
		}
	}
}

// arrangeControls puts those of time and the tool at the left of the bar, and those of the lecture at the right.
// They are sized as for a screen of some width.
func (s *stage) arrangeControls(em, width float32) {
	magnify(s.box, max(min(0.8*em, width/62)/textSize, 0.7))
	setSize(s.clock, em)
	setSize(s.number, em)
	height := s.leave.MinSize().Height
	y := s.bar.Position().Y + (s.bar.Size().Height-height)/2
	left := em / 2
	fromLeft := func(o fyne.CanvasObject, width float32) {
		if o.Visible() {
			place(o, left, y, width, height)
			left += width + em/2
		}
	}
	fromLeft(s.transport.box, s.transport.box.MinSize().Width)
	fromLeft(s.clock, 6*em)
	fromLeft(s.tool, s.tool.MinSize().Width)
	right := s.bar.Size().Width - em/2
	fromRight := func(o fyne.CanvasObject, width, space float32) {
		right -= width
		place(o, right, y, width, height)
		right -= space
	}
	fromRight(s.leave, height, em/2)
	fromRight(s.on, height, 0)
	fromRight(s.number, s.number.width()+em/2, 0)
	fromRight(s.back, height, em/2)
	fromRight(s.choosers, s.choosers.MinSize().Width, 0)
	fromRight(s.listen.box, s.listen.box.MinSize().Width, 0)
	s.scrubber.magnified = em / textSize
	place(s.scrubber, left, y, max(right-left-em, 0), height)
	s.transport.box.Refresh()
	s.listen.box.Refresh()
	s.choosers.Refresh()
}

func (s *stage) refresh() {
	if !s.display.Presenting {
		return
	}
	s.title.set(workspace.OneLine(cmp.Or(s.draft.Scene().Title, s.draft.BaseName())))
	s.showRemark()
	s.showTime()
	s.showTool()
	number, count := s.lecture.Slide()
	s.number.set(fmt.Sprint(number, " / ", count))
	setEnabled(s.back, number > 1)
	setEnabled(s.on, number < count)
	s.margin.refresh()

	plan := stagePlan{
		title:      s.title.text,
		tool:       s.tool.Text,
		number:     s.number.text,
		evolves:    s.draft.Evolves(),
		transport:  s.transport.box.MinSize(),
		listen:     s.listen.box.MinSize(),
		margin:     s.margin.plan(),
		fieldWidth: s.field.widthFor(fieldRoom(s.box.Size())),
	}
	if plan != s.arranged {
		s.arranged = plan
		s.arrange(s.box.Size())
	}
}

var remarkColours = map[workspace.Level]fyne.ThemeColorName{
	workspace.Plain:   colourMuted,
	workspace.Success: theme.ColorNameSuccess,
	workspace.Warning: theme.ColorNameWarning,
	workspace.Failure: theme.ColorNameError,
}

func (s *stage) showRemark() {
	notice := s.notices.Current
	problems := s.run.Problems()
	f := s.run.Status.Frame
	switch {
	case notice.Text != "":
	case len(problems) > 0:
		notice = problems[0]
	case s.display.Hidden:
		notice.Text = "What will the field look like? B reveals it"
	case s.run.Passage().Text != "":
		notice = s.run.Passage()
	case s.listen.listen.Advice() != "":
		notice.Text = s.listen.listen.Advice()
	case f != nil && f.Comparison != nil:
		notice.Text = render.Summary(f.Comparison)
	}
	s.remark.colour = remarkColours[notice.Level]
	s.remark.set(render.Typeset(notice.Text))
}

func (s *stage) showTime() {
	setVisible(s.transport.box, s.draft.Evolves())
	setVisible(s.clock, s.draft.Evolves())
	setVisible(s.scrubber, s.draft.Evolves())
	s.transport.refresh()
	s.scrubber.refresh()
	s.listen.refresh()
	f := s.run.Status.Frame
	if f != nil {
		s.clock.set("t = " + render.Typeset(units.Format(f.Time, "s", 3)))
	}
}

// showTool says what a click on the field would do, unless that is to select.
func (s *stage) showTool() {
	tool := s.draft.Editor.Tool
	setVisible(s.tool, tool.ID != editor.SelectTool)
	setLabel(s.tool, "Tool: "+s.draft.Editor.Reworded(tool.Name))
}
