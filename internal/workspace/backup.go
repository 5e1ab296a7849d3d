package workspace

import (
	"cmp"
	"fmt"
	"time"

	"fieldlab/internal/autosave"
	"fieldlab/internal/document"
)

const backupDelay = time.Second

// Backup keeps a copy of the draft's unsaved work, which is offered back if the program does not end in the usual way.
type Backup struct {
	folder  string
	draft   *Draft
	notices *Notices

	copy      *autosave.Copy
	tried     *autosave.Work // the last that was to be written, or nil if no copy is needed
	writeSoon func()
	givenUp   bool
}

func newBackup(folder string, tasks *Tasks, draft *Draft, notices *Notices) *Backup {
	b := &Backup{folder: folder, draft: draft, notices: notices, copy: autosave.New(folder)}
	b.writeSoon = tasks.Delayed(backupDelay, func() { notices.Complain(b.Write()) })
	return b
}

func workOf(d *Draft) autosave.Work {
	return autosave.Work{
		Scene:      d.Scene(),
		Name:       d.Document.Name,
		Path:       d.Document.Path,
		Version:    d.file.based,
		Manuscript: d.Document.Manuscript,
	}
}

func writeCopy(c *autosave.Copy, work autosave.Work) error {
	if err := c.Write(work); err != nil {
		return fmt.Errorf("unsaved work is not being kept safe: %w", err)
	}
	return nil
}

func (b *Backup) current() bool {
	if !b.draft.Unsaved() {
		return b.tried == nil
	}
	return b.tried != nil && b.tried.Equal(workOf(b.draft))
}

// Follow brings the copy up to date soon. After a failure, it tries again at the next change.
func (b *Backup) Follow() {
	if !b.current() {
		b.writeSoon()
	}
}

// Write brings the copy up to date now, or removes it if nothing is unsaved.
func (b *Backup) Write() error {
	b.draft.CheckFileExists()
	if b.givenUp || !b.draft.Unsaved() {
		b.tried = nil
		return b.copy.Remove()
	}
	b.tried = new(workOf(b.draft))
	return writeCopy(b.copy, *b.tried)
}

// handOver brings the copy up to date and returns it, for a draft that is set aside. The backup begins another.
func (b *Backup) handOver() *autosave.Copy {
	b.notices.Complain(b.Write())
	handed := b.copy
	b.copy = autosave.New(b.folder)
	b.tried = nil
	return handed
}

// takeBack goes on with a copy that was handed over, in place of that of the document before.
func (b *Backup) takeBack(c *autosave.Copy) {
	b.notices.Complain(b.copy.Remove())
	b.copy = c
	b.tried = &autosave.Work{} // unlike any, so that the copy is written again or removed
}

// GiveUp notes that the user has chosen to lose whatever is unsaved.
func (b *Backup) GiveUp() { b.givenUp = true }

// LeftBehind returns the copies from programs that have ended. Each must be restored, released or removed.
func (b *Backup) LeftBehind() []*autosave.Copy { return autosave.LeftBehind(b.folder) }

// Adopt makes a copy that was left behind the backup's own, and returns its work as a document to show.
// Nothing is written or deleted, so a full disk cannot lose it.
func (b *Backup) Adopt(c *autosave.Copy, work autosave.Work) Opened {
	b.release()
	b.copy = c
	b.tried = &work
	d := document.Document{Scene: work.Scene, Name: cmp.Or(work.Name, untitled), Path: work.Path}
	d.Manuscript = work.Manuscript
	return Opened{Document: d, version: work.Version, restored: true}
}

func (b *Backup) release() { b.copy.Release() }
