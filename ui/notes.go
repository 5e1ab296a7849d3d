package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/formats"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// notesPanel shows the warnings in full, and the notes on the scene.
type notesPanel struct {
	draft   *workspace.Draft
	run     *workspace.Run
	dialogs *dialogs

	box      fyne.CanvasObject
	warnings *widget.Label
	text     *widget.RichText
	account  *widget.Label // of how a field file was read
	edit     *button
	again    *button
	shown    string // the Markdown of that text
	keep     func() // what the open dialog holds; nil without one
}

func newNotesPanel(draft *workspace.Draft, run *workspace.Run, d *dialogs, c *commands) *notesPanel {
	p := &notesPanel{draft: draft, run: run, dialogs: d}
	p.warnings = paragraph("", widget.WarningImportance)
	p.text = widget.NewRichText()
	p.text.Wrapping = fyne.TextWrapWord
	p.edit = newButton("Edit notes…", p.showEditor)
	p.account = paragraph("", widget.MediumImportance)
	p.again = newButton("Read again as…", c.action(readAgain))
	p.box = newReader(container.NewVBox(p.warnings, p.text, p.account, container.NewHBox(p.edit, p.again)))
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
	return "## " + strings.Join(strings.Fields(s.Title), " ") + "\n\n" + s.Notes
}

func (p *notesPanel) refresh() {
	markdown := p.markdown()
	if markdown != p.shown {
		p.shown = markdown
		p.text.ParseMarkdown(strings.ReplaceAll(markdown, "![", "!\\[")) // a scene's notes must not fetch pictures
	}
	var problems []string
	for _, problem := range p.run.Problems() {
		problems = append(problems, problem.Text)
	}
	setText(p.warnings, strings.Join(problems, "\n\n"))
	setVisible(p.warnings, len(problems) > 0, p.box)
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
	top := container.NewVBox(widget.NewLabel("Title"), title, widget.NewLabel("Notes, in Markdown"))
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
