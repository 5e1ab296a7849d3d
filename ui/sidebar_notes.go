package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/sim/scene"
)

// notesPanel shows the warnings in full, and the notes on the scene.
type notesPanel struct {
	lab      *lab
	box      fyne.CanvasObject
	warnings *widget.Label
	text     *widget.RichText
	edit     *button
	markdown string // that text shows
}

func newNotesPanel(l *lab) *notesPanel {
	p := &notesPanel{lab: l, warnings: paragraph("", widget.WarningImportance), text: widget.NewRichText()}
	p.text.Wrapping, p.edit = fyne.TextWrapWord, newButton("Edit notes…", l.editNotes)
	p.box = newReader(container.NewVBox(p.warnings, p.text, container.NewHBox(p.edit)))
	return p
}

func (p *notesPanel) refresh() {
	l := p.lab
	s := l.scene()
	markdown := "## " + strings.Join(strings.Fields(s.Title), " ") + "\n\n" + s.Notes
	if s.Title == "" && s.Notes == "" {
		markdown = "Choose a tool on the left, and click on the field. F1 lists the keys."
	}
	if data := l.document.Data; data != nil {
		markdown = fmt.Sprintf("A field of %d × %d samples, from a file. Cut it, probe it, take its spectrum, or compare it with another.", data.X.N, data.Y.N)
	}
	if markdown != p.markdown {
		p.markdown = markdown
		p.text.ParseMarkdown(strings.ReplaceAll(markdown, "![", "!\\[")) // a scene's notes must not fetch pictures
	}
	setVisible(p.edit, !l.isFile(), p.box)
	setText(p.warnings, strings.Join(l.messages(), "\n\n"))
	setVisible(p.warnings, p.warnings.Text != "", p.box)
}

func (l *lab) editNotes() {
	title, notes := widget.NewEntry(), widget.NewMultiLineEntry()
	title.SetText(l.scene().Title)
	notes.SetText(l.scene().Notes)
	notes.Wrapping = fyne.TextWrapWord
	content := container.NewBorder(container.NewVBox(widget.NewLabel("Title"), title, widget.NewLabel("Notes, in Markdown")), nil, nil, nil, atLeast(520, 260, notes))
	ask(l.window, "Notes on this scene", content, title, answer{"Cancel", nil}, answer{"Keep", func() {
		l.complain(l.change(func(s *scene.Scene) { s.Title, s.Notes = title.Text, notes.Text }))
	}})
}
