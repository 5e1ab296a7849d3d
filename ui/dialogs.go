package ui

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/formats"
)

// answer is a button of a dialog. Its action, which may be nil, runs once the dialog has closed.
type answer struct {
	label  string
	action func()
}

// answerButton also takes Enter, and lets Escape choose the dialog's first answer.
type answerButton struct {
	widget.Button
	escape func()
}

// TypedKey implements fyne.Focusable.
func (b *answerButton) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyEscape:
		b.escape()
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.OnTapped()
	}
}

// ask shows a dialog whose first answer is the harmless one, and whose last is the usual one.
// That has the focus, unless something else is given.
func ask(parent fyne.Window, title string, content fyne.CanvasObject, focus fyne.Focusable, answers ...answer) *dialog.CustomDialog {
	d := dialog.NewCustomWithoutButtons(title, content, parent)
	choose := func(a answer) func() {
		return func() {
			if d.Hide(); a.action != nil {
				a.action()
			}
		}
	}
	var buttons []fyne.CanvasObject
	var last *answerButton
	for _, a := range answers {
		last = &answerButton{Button: widget.Button{Text: a.label, OnTapped: choose(a)}, escape: choose(answers[0])}
		last.ExtendBaseWidget(last)
		buttons = append(buttons, last)
	}
	if last.Importance = widget.HighImportance; focus == nil {
		focus = last
	}
	d.SetButtons(buttons)
	d.Show()
	parent.Canvas().Focus(focus)
	return d
}

func askText(parent fyne.Window, title, text string, answers ...answer) {
	lines := float32(2 + min(len(text)/58, 14) + strings.Count(text, "\n"))
	ask(parent, title, atLeast(460, 19*lines, container.NewVScroll(paragraph(text, widget.MediumImportance))), nil, answers...)
}

// alert shows an error that must not be missed.
func (l *lab) alert(err error) {
	askText(l.window, "That did not work", sentence(err), answer{"Close", nil})
}

// askPath asks where to write a file. Fyne's own dialog empties the file before anything can be written safely.
func askPath(parent fyne.Window, title, name string, extensions []string, chosen func(path string)) {
	browse(parent, title, "Save", name, extensions, func(path string, again func(error)) {
		if !slices.Contains(extensions, formats.Extension(path)) {
			path += cmp.Or(formats.Extension(name), extensions[0])
		}
		if err := formats.CheckWritable(path); err != nil {
			again(err)
		} else if _, err := os.Stat(path); err == nil {
			askText(parent, "Replace the file?", filepath.Base(path)+" already exists.", answer{"Cancel", nil}, answer{"Replace", func() { chosen(path) }})
		} else {
			chosen(path)
		}
	})
}

// askExisting asks for a file to read.
func askExisting(parent fyne.Window, title string, extensions []string, chosen func(path string)) {
	browse(parent, title, "Open", "", extensions, func(path string, again func(error)) {
		if _, err := os.Stat(path); err != nil {
			again(errors.New("there is no such file"))
		} else {
			chosen(path)
		}
	})
}

// listing returns the folders, each with a separator at its end, and the files of some kinds in a folder.
func listing(folder string, extensions []string) []string {
	entries, _ := os.ReadDir(folder) // one that cannot be read looks empty
	folders, files := []string{".." + string(filepath.Separator)}, []string{}
	for _, e := range entries {
		if info, err := os.Stat(filepath.Join(folder, e.Name())); err != nil || strings.HasPrefix(e.Name(), ".") {
			continue
		} else if info.IsDir() {
			folders = append(folders, e.Name()+string(filepath.Separator))
		} else if slices.Contains(extensions, formats.Extension(e.Name())) {
			files = append(files, e.Name())
		}
	}
	return append(folders, files...)
}

func browse(parent fyne.Window, title, verb, name string, extensions []string, chosen func(path string, again func(error))) {
	preferences := fyne.CurrentApp().Preferences()
	here, _ := os.Getwd() // without one, paths are simply relative
	folder, names := preferences.StringWithFallback(folderKey, here), []string{}
	where, problem := &widget.Label{Truncation: fyne.TextTruncateEllipsis}, paragraph("Kinds: "+strings.Join(extensions, " "), widget.MediumImportance)
	list := widget.NewList(func() int { return len(names) },
		func() fyne.CanvasObject { return container.NewHBox(widget.NewIcon(nil), widget.NewLabel("")) },
		func(k int, row fyne.CanvasObject) {
			icon, parts := theme.FileIcon(), row.(*fyne.Container).Objects
			if strings.HasSuffix(names[k], string(filepath.Separator)) {
				icon = theme.FolderIcon()
			}
			parts[0].(*widget.Icon).SetResource(icon)
			parts[1].(*widget.Label).SetText(names[k])
		})
	enter := func(path string) {
		folder, names = path, listing(path, extensions)
		where.SetText(folder)
		list.UnselectAll()
		list.ScrollToOffset(0)
		list.Refresh()
	}
	var d *dialog.CustomDialog
	typed := newEntry(func(string) error { return nil }, func() {}, func() { d.Hide() })
	typed.SetText(name)
	accept := func() {
		path := strings.TrimSpace(typed.Text)
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
			path = filepath.Join(home, path[2:])
		} else if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		reopen := func() {
			d.Show()
			parent.Canvas().Focus(typed)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			enter(path)
			typed.SetText(name)
			reopen()
			return
		}
		preferences.SetString(folderKey, filepath.Dir(path))
		chosen(path, func(err error) {
			problem.Importance = widget.DangerImportance
			problem.SetText(sentence(err))
			reopen()
		})
	}
	list.OnSelected = func(k int) {
		if strings.HasSuffix(names[k], string(filepath.Separator)) {
			enter(filepath.Join(folder, names[k]))
		} else {
			typed.SetText(names[k])
		}
	}
	typed.OnSubmitted = func(string) {
		d.Hide()
		accept()
	}
	enter(folder)
	bottom := container.NewVBox(container.NewBorder(nil, nil, widget.NewLabel("Name"), nil, typed), problem)
	d = ask(parent, title, container.NewBorder(where, bottom, nil, nil, atLeast(560, 280, list)), typed, answer{"Cancel", nil}, answer{verb, accept})
	typed.TypedShortcut(&fyne.ShortcutSelectAll{})
}
