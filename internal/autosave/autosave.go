// Package autosave keeps copies of unsaved work in a folder, and finds those that a program has left behind.
//
// Each copy is a scene file, beside a lock file that its program holds. The system lets go of a lock however
// the program ends, so a copy whose lock is free has been left behind.
package autosave

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"fieldlab/internal/formats"
	"fieldlab/internal/manuscript"
	"fieldlab/sim/scene"
)

const (
	prefix    = "autosave-"
	extension = ".toml"
	// header precedes the scene. The copies of the first release have only its first line.
	header = "# Unsaved changes to: %q %q\n# The version of that file: %q\n"
)

// Work is a scene with unsaved changes, and where it came from.
type Work struct {
	Scene   scene.Scene
	Name    string
	Path    string // of its file, or empty if it has none
	Version string // of that file when it was last read or written, or empty if that is not known

	Manuscript *manuscript.Manuscript // whose comments and spelling the copy keeps, or nil
}

// Equal reports whether two pieces of work would give the same copy.
func (w Work) Equal(other Work) bool {
	sameOrigin := w.Name == other.Name && w.Path == other.Path && w.Version == other.Version
	return sameOrigin && w.Manuscript == other.Manuscript && w.Scene.Equal(other.Scene)
}

// Copy is a file for unsaved work.
type Copy struct {
	Path    string
	Written time.Time // of one that was left behind
	lock    *flock.Flock
}

func copyAt(path string) *Copy {
	return &Copy{Path: path, lock: flock.New(strings.TrimSuffix(path, extension) + ".lock")}
}

// New returns a copy that has yet to be written, under a name of its own.
func New(folder string) *Copy {
	return copyAt(filepath.Join(folder, prefix+rand.Text()[:10]+extension))
}

// claim reports false if another program holds the copy. Where locks fail, work is still kept and offered.
func (c *Copy) claim() bool {
	locked, err := c.lock.TryLock()
	return locked || err != nil
}

// Write replaces the copy, and holds it from then on. If that fails, the copy stays as it was.
func (c *Copy) Write(w Work) error {
	c.claim()
	origin := fmt.Sprintf(header, w.Name, w.Path, w.Version)
	file, _ := w.Manuscript.Rewrite(w.Scene, c.Path) // the plain text keeps the scene safe too
	file.Text = origin + file.Text
	return formats.WriteText(c.Path, file.Stored())
}

// Read returns the work in the copy.
func (c *Copy) Read() (Work, error) {
	m, err := manuscript.Load(c.Path)
	if err != nil {
		return Work{}, err
	}
	w := Work{Scene: m.Scene, Manuscript: m}
	_, _ = fmt.Sscanf(m.File.Text, header, &w.Name, &w.Path, &w.Version) // what is missing stays empty
	for line := range strings.Lines(header) {
		label, _, _ := strings.Cut(line, "%")
		if strings.HasPrefix(m.File.Text, label) {
			_, m.File.Text, _ = strings.Cut(m.File.Text, "\n")
		}
	}
	return w, nil
}

// Release leaves the copy behind, for a later start to find.
func (c *Copy) Release() {
	if !c.lock.Locked() {
		return
	}
	// At worst a lock lasts until the program ends, or an empty file stays.
	_ = c.lock.Unlock()
	_ = os.Remove(c.lock.Path())
}

// Remove deletes the copy, if it has been written.
func (c *Copy) Remove() error {
	defer c.Release()
	err := os.Remove(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// LeftBehind returns the copies in a folder that no program holds, the newest first.
// The caller holds them from then on, so that no other program offers them too.
func LeftBehind(folder string) []*Copy {
	entries, _ := os.ReadDir(folder) // no folder, no copies
	var copies []*Copy
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) || !strings.HasSuffix(entry.Name(), extension) {
			continue
		}
		c := copyAt(filepath.Join(folder, entry.Name()))
		if !c.claim() {
			continue
		}
		info, err := os.Stat(c.Path)
		if err != nil { // its program has just removed it
			c.Release()
			continue
		}
		c.Written = info.ModTime()
		copies = append(copies, c)
	}
	slices.SortStableFunc(copies, func(a, b *Copy) int { return b.Written.Compare(a.Written) })
	return copies
}
