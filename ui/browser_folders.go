package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func makeFolder(path string) error {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return fmt.Errorf("the folder cannot be made: %w", err)
	}
	return nil
}

// askFolderName makes a folder within the one on show, and enters it.
func (b *browser) askFolderName() {
	name := newTextField()
	name.PlaceHolder = "The folder's name"
	create := func() {
		path := filepath.Join(b.folder, strings.TrimSpace(name.Text))
		if err := makeFolder(path); err != nil {
			b.complain(err)
			return
		}
		b.enter(path)
		b.comeBack()
	}
	q := b.dialogs.ask("New folder", atLeast(320, 0, name), name, answer{"Cancel", b.comeBack}, answer{"Make", create})
	name.OnSubmitted = func(string) { q.usual.OnTapped() }
}

// offerFolder asks whether to make the missing folder of a path that was typed.
func (b *browser) offerFolder(folder string) {
	create := func() {
		if err := makeFolder(folder); err != nil {
			b.complain(err)
			return
		}
		b.accept()
	}
	text := "There is no folder " + folder + " yet."
	b.dialogs.askText("Make the folder?", text, answer{"Cancel", b.comeBack}, answer{"Make the folder", create})
}
