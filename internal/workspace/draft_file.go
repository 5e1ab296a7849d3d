package workspace

import (
	"path/filepath"

	"fieldlab/internal/document"
	"fieldlab/internal/manuscript"
)

// fileState is what a draft knows of its file, as results of versionOf.
type fileState struct {
	based string // the version that the draft stems from
	seen  string // the version at the last look
}

// Revision is a scene that another program has written to the draft's file.
type Revision struct {
	manuscript *manuscript.Manuscript
	version    string
}

// FileGone reports whether the draft has a file that was not there at the last look.
func (d *Draft) FileGone() bool { return d.Document.Path != "" && d.file.seen == "" }

// CheckFileExists notices if the draft's file has been deleted or moved away.
func (d *Draft) CheckFileExists() {
	if d.Document.Path == "" || d.FileGone() || versionOf(d.Document.Path) != "" {
		return
	}
	d.file.seen = ""
	d.notices.Tell(d.Document.Name+" has been deleted or moved. Save the scene to keep it", Warning)
}

// NewRevision returns the scene in the draft's file, if that has changed since the last look and can be read.
func (d *Draft) NewRevision() (r Revision, ok bool) {
	r.version = versionOf(d.Document.Path)
	if r.version == "" || r.version == d.file.seen {
		return r, false
	}
	d.file.seen = r.version
	defer d.changes.Notify() // the file may have been gone
	var err error
	r.manuscript, err = manuscript.Load(d.Document.Path)
	if err != nil {
		d.notices.Complain(err)
		return r, false
	}
	if !d.restored && r.manuscript.Scene.Equal(d.Document.Scene) {
		d.baseOn(r) // its comments may be new
		return r, false
	}
	return r, true
}

// baseOn makes a revision the text that saving changes.
func (d *Draft) baseOn(r Revision) {
	d.Document.Manuscript = r.manuscript.Succeeding(d.Document.Manuscript, d.Document.Scene)
	d.file.based = r.version
}

// Reload replaces the scene by a revision. That can be undone.
func (d *Draft) Reload(r Revision) {
	d.Try(func() error {
		if err := d.Editor.Set(r.manuscript.Scene); err != nil {
			return err
		}
		d.baseOn(r)
		d.Document.Scene = r.manuscript.Scene
		d.baseline = r.manuscript.Scene
		d.restored = false
		d.notices.Tell("Reloaded "+d.Document.Name+", which another program changed", Plain)
		return nil
	})
}

// WouldOverwrite reports whether saving would replace a version of the file that the draft does not stem from.
func (d *Draft) WouldOverwrite() bool {
	version := versionOf(d.Document.Path)
	return version != "" && version != d.file.based
}

// Save writes the scene to a file, which from then on is the draft's. What was not edited stays as it was written.
func (d *Draft) Save(path string) error {
	written := d.Document.Manuscript
	file, lost := written.Rewrite(d.Scene(), path)
	if err := document.Write(file, path); err != nil {
		return err
	}
	version := versionOf(path)
	d.Document = document.Document{Scene: d.Scene(), Name: filepath.Base(path), Path: path, Manuscript: written}
	d.baseline = d.Scene()
	d.file = fileState{based: version, seen: version}
	d.restored = false
	if lost {
		d.notices.Tell("Saved "+path+", but its comments and layout could not be kept", Warning)
		return nil
	}
	d.notices.Tell("Saved "+path, Success)
	return nil
}
