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

// lastFolder returns the folder that a file was last chosen in, or else the working one.
func lastFolder() string {
	here, _ := os.Getwd() // without one, paths are simply relative
	return fyne.CurrentApp().Preferences().StringWithFallback(folderKey, here)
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
	folder, names := lastFolder(), []string{}
	where, problem := &widget.Label{Truncation: fyne.TextTruncateEllipsis}, paragraph("Kinds: "+strings.Join(extensions, " "), widget.MediumImportance)
	files := newList(func() int { return len(names) },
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
		files.UnselectAll()
		files.ScrollToOffset(0)
		files.Refresh()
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
		fyne.CurrentApp().Preferences().SetString(folderKey, filepath.Dir(path))
		chosen(path, func(err error) {
			problem.Importance = widget.DangerImportance
			problem.SetText(sentence(err))
			reopen()
		})
	}
	files.OnSelected = func(k int) {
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
	d = ask(parent, title, container.NewBorder(where, bottom, nil, nil, atLeast(560, 280, files)), typed, answer{"Cancel", nil}, answer{verb, accept})
	typed.TypedShortcut(&fyne.ShortcutSelectAll{})
}
