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
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/formats"
)

const separator = string(filepath.Separator)

// askPath asks where to write a file. Fyne's own dialog empties the file before anything can be written safely.
func (d *dialogs) askPath(title, name string, extensions []string, chosen func(path string)) {
	b := &browser{dialogs: d, offered: name, extensions: extensions, writes: true}
	b.take = func(path string) error {
		if !slices.Contains(extensions, formats.Extension(path)) {
			path += cmp.Or(formats.Extension(name), extensions[0])
		}
		if err := formats.CheckWritable(path); err != nil {
			return err
		}
		if !exists(path) {
			chosen(path)
			return nil
		}
		text := filepath.Base(path) + " already exists."
		d.askText("Replace the file?", text, dismiss("Cancel"), answer{"Replace", with(chosen, path)})
		return nil
	}
	b.show(title, "Save")
}

// askExisting asks for a file to read.
func (d *dialogs) askExisting(title string, extensions []string, chosen func(path string)) {
	b := &browser{dialogs: d, extensions: extensions}
	b.take = func(path string) error {
		if !exists(path) {
			return errors.New("there is no such file")
		}
		chosen(path)
		return nil
	}
	b.show(title, "Open")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// listing returns the folders, each with a separator at its end, and the files of some kinds in a folder.
func listing(folder string, extensions []string) []string {
	entries, _ := os.ReadDir(folder) // one that cannot be read looks empty
	folders := waysOut(folder)
	var files []string
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(folder, name))
		switch {
		case err != nil || strings.HasPrefix(name, ".") || isMarkedHidden(entry):
		case info.IsDir():
			folders = append(folders, name+separator)
		case slices.Contains(extensions, formats.Extension(name)):
			files = append(files, name)
		}
	}
	return append(folders, files...)
}

// waysOut returns the folder above or, at the top of a drive, the other drives.
func waysOut(folder string) []string {
	if filepath.Dir(folder) != folder {
		return []string{".." + separator}
	}
	return slices.DeleteFunc(drives(), func(drive string) bool { return strings.EqualFold(drive, folder) })
}

// browser is a dialog in which a file is chosen.
type browser struct {
	dialogs    *dialogs
	offered    string // the name that it suggests
	extensions []string
	writes     bool                    // whether the file is to be written, so that a folder can be made for it
	take       func(path string) error // after an error, the dialog comes back

	folder   string
	names    []string
	question question
	where    *widget.Label
	list     *list
	typed    *entry
	problem  *widget.Label
}

func (b *browser) show(title, verb string) {
	b.where = oneLine()
	b.problem = paragraph("Kinds: "+strings.Join(b.extensions, " "), widget.MediumImportance)
	b.list = newList(func() int { return len(b.names) }, newFileRow, b.fillRow)
	b.list.OnSelected = b.pick
	b.typed = newEntry(func() {}, func() { b.question.Hide() })
	b.typed.SetText(b.offered)
	b.typed.OnSubmitted = func(string) {
		b.question.Hide()
		b.accept()
	}
	b.enter(b.dialogs.settings.Folder())
	name := container.NewBorder(nil, nil, widget.NewLabel("Name"), nil, b.typed)
	top := fyne.CanvasObject(b.where)
	if b.writes {
		newFolder := newIconButton("New folder…", theme.FolderNewIcon(), b.askFolderName)
		top = container.NewBorder(nil, nil, nil, newFolder, b.where)
	}
	content := container.NewBorder(top, container.NewVBox(name, b.problem), nil, nil, atLeast(560, 280, b.list))
	b.question = b.dialogs.ask(title, content, b.typed, dismiss("Cancel"), answer{verb, b.accept})
	b.typed.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func newFileRow() fyne.CanvasObject {
	return container.NewHBox(widget.NewIcon(nil), widget.NewLabel(""))
}

func (b *browser) fillRow(k int, row fyne.CanvasObject) {
	icon := theme.FileIcon()
	if strings.HasSuffix(b.names[k], separator) {
		icon = theme.FolderIcon()
	}
	parts := row.(*fyne.Container).Objects
	parts[0].(*widget.Icon).SetResource(icon)
	parts[1].(*widget.Label).SetText(b.names[k])
}

func (b *browser) pick(k int) {
	if strings.HasSuffix(b.names[k], separator) {
		b.enter(pathFrom(b.folder, b.names[k]))
		return
	}
	b.typed.SetText(b.names[k])
}

func (b *browser) enter(folder string) {
	b.folder = folder
	b.names = listing(folder, b.extensions)
	b.where.SetText(folder)
	b.list.UnselectAll()
	b.list.ScrollToOffset(0)
	b.list.Refresh()
}

// typedPath returns what has been typed as a whole path. Windows copies a path with quotes round it.
func (b *browser) typedPath() string {
	path := strings.TrimSpace(b.typed.Text)
	if len(path) > 1 && strings.HasPrefix(path, `"`) && strings.HasSuffix(path, `"`) {
		path = path[1 : len(path)-1]
	}
	home, err := os.UserHomeDir()
	if err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return filepath.Join(home, path[2:])
	}
	return pathFrom(b.folder, path)
}

// pathFrom returns where a path leads from a folder. On Windows it may start at a drive, or at the top of this one.
func pathFrom(folder, path string) string {
	drive := filepath.VolumeName(path)
	switch {
	case filepath.IsAbs(path):
		return path
	case drive != "":
		return filepath.Join(drive+separator, path[len(drive):])
	case path != "" && os.IsPathSeparator(path[0]):
		return filepath.Join(filepath.VolumeName(folder), path)
	}
	return filepath.Join(folder, path)
}

func (b *browser) accept() {
	path := b.typedPath()
	if isFolder(path) {
		b.enter(path)
		b.typed.SetText(b.offered)
		b.comeBack()
		return
	}
	folder := filepath.Dir(path)
	if b.writes && !exists(folder) {
		b.offerFolder(folder)
		return
	}
	if isFolder(folder) {
		b.dialogs.settings.SetFolder(folder)
	}
	if err := b.take(path); err != nil {
		b.complain(err)
	}
}

func (b *browser) complain(err error) {
	b.problem.Importance = widget.DangerImportance
	b.problem.SetText(sentence(err))
	b.comeBack()
}

func (b *browser) comeBack() {
	b.question.Show()
	b.dialogs.window.Canvas().Focus(b.typed)
}
