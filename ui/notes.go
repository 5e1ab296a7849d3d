package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/formats"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// notesPanel shows the notes on the scene.
type notesPanel struct {
	draft   *workspace.Draft
	dialogs *dialogs

	box     fyne.CanvasObject
	text    *prose
	account *widget.Label // of how a field file was read
	edit    *button
	again   *button
	keep    func() // what the open dialog holds; nil without one
}

func newNotesPanel(draft *workspace.Draft, d *dialogs, c *commands) *notesPanel {
	p := &notesPanel{draft: draft, dialogs: d}
	p.text = newProse("")
	p.edit = newButton("Edit notes…", p.showEditor)
	p.account = paragraph("", widget.MediumImportance)
	p.again = newButton("Read again as…", c.action(readAgain))
	p.box = newReader(container.NewVBox(p.text, p.account, container.NewHBox(p.edit, p.again)))
	return p
}

func (p *notesPanel) markdown() string {
	if p.draft.IsField() {
		data := p.draft.Document.Data
		return fmt.Sprintf("A field of %d × %d samples, from a file. "+
			"Cut it, probe it, take its spectrum, or compare it with another.", data.X.N, data.Y.N)
	}
	s := p.draft.Scene()
	if s.Title == "" && s.Notes == "" {
		return "Choose a tool on the left, and click on the field. F1 lists the keys."
	}
	return "## " + workspace.OneLine(s.Title) + "\n\n" + s.Notes
}

func (p *notesPanel) refresh() {
	p.text.show(p.markdown())
	origin := p.draft.Document.Origin
	setText(p.account, account(origin))
	setVisible(p.account, p.account.Text != "", p.box)
	setVisible(p.edit, !p.draft.IsField(), p.box)
	setVisible(p.again, formats.IsText(origin.Path), p.box)
}

func (p *notesPanel) showEditor() {
	title := widget.NewEntry()
	title.SetText(p.draft.Scene().Title)
	notes := widget.NewMultiLineEntry()
	notes.SetText(p.draft.Scene().Notes)
	notes.Wrapping = fyne.TextWrapWord
	keep := func() error {
		return p.draft.Change(func(s *scene.Scene) {
			s.Title = title.Text
			s.Notes = notes.Text
		})
	}
	const about = "Notes, in Markdown, with formulas such as $E_x = q/r^2$ between dollar signs"
	top := container.NewVBox(widget.NewLabel("Title"), title, widget.NewLabel(about))
	content := container.NewBorder(top, nil, nil, nil, atLeast(520, 260, notes))
	p.keep = with(p.draft.Try, keep)
	q := p.dialogs.ask("Notes on this scene", content, title, dismiss("Cancel"), answer{"Keep", p.keep})
	q.SetOnClosed(func() { p.keep = nil })
}

// commitTyping takes the notes that are being typed, if the dialog for them is open.
func (p *notesPanel) commitTyping() {
	if p.keep != nil {
		p.keep()
	}
}
