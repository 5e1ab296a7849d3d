package workspace

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"fieldlab/internal/notebook"
)

// shelf is where the tables of documents are kept, each in a file of its own.
type shelf struct {
	folder  string
	path    string // of the open document's table
	unnamed bool   // whether that document has no file
	version int    // of the table in that file
}

func (n *Notebook) pathOnShelf() string {
	d := n.draft.Document
	key := cmp.Or(d.Path, n.draft.Scene().Physics+" "+d.Name)
	return filepath.Join(n.shelf.folder, "tables", fmt.Sprintf("%.12x.toml", sha256.Sum256([]byte(key))))
}

// Write brings the table's file up to date.
func (n *Notebook) Write() error {
	if n.shelf.version == n.Version {
		return nil
	}
	if err := n.Table.Store(n.shelf.path); err != nil {
		return fmt.Errorf("the table is not being kept safe, so export it: %w", err)
	}
	n.shelf.version = n.Version
	return nil
}

func (n *Notebook) keep() { n.notices.Complain(n.Write()) }

// open puts the table away, and takes out that of the document which has just been opened.
func (n *Notebook) open() {
	n.Cancel()
	n.keep()
	n.visit++
	n.deleted = notebook.Table{}
	n.Cautions = nil
	n.shelf.path = n.pathOnShelf()
	n.shelf.unnamed = n.draft.Document.Path == ""
	stored, err := notebook.Load(n.shelf.path)
	if err != nil {
		n.notices.Complain(fmt.Errorf("the table that was kept in %s cannot be read: %w", n.shelf.path, err))
	}
	n.Earlier = len(stored.Rows) > 0
	n.set(stored)
	n.shelf.version = n.Version
}

// Follow takes the table along when the document is saved under another name. A file that it had keeps a copy.
func (n *Notebook) Follow() {
	old := n.shelf
	if old.path == "" || old.path == n.pathOnShelf() || n.draft.Document.Path == "" {
		return
	}
	n.shelf.path = n.pathOnShelf()
	n.shelf.unnamed = false
	n.Version++
	err := n.Write()
	if err == nil && old.unnamed {
		err = notebook.Table{}.Store(old.path)
	}
	n.notices.Complain(err)
}
