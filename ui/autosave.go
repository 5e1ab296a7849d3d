package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/sim/scene"
)

const (
	autosaveDelay = time.Second
	autosaveName  = "autosave-%d.toml" // of the process, so that two windows keep apart
	originComment = "# Unsaved changes to: %q %q\n"
)

// autosave keeps a copy of unsaved work, which is offered back if the program does not end in the usual way.
type autosave struct {
	lab    *lab
	folder string
	kept   *scene.Scene // what the copy holds, or nil if there is none
	due    bool
}

func (a *autosave) path() string {
	return filepath.Join(a.folder, fmt.Sprintf(autosaveName, os.Getpid()))
}

func (a *autosave) current() bool {
	if a.lab.dirty() {
		return a.kept != nil && a.kept.Equal(a.lab.scene())
	}
	return a.kept == nil
}

// follow brings the copy up to date soon.
func (a *autosave) follow() {
	if !a.due && !a.current() {
		a.due = true
		a.lab.after(autosaveDelay, func() {
			a.due = false
			a.write()
		})
	}
}

func (a *autosave) write() {
	l := a.lab
	if !l.dirty() {
		a.discard()
		return
	}
	a.kept = new(l.scene())
	l.complain(formats.WriteText(a.path(), fmt.Sprintf(originComment, l.document.Name, l.document.Path)+document.TextFor(*a.kept, a.path())))
}

func (a *autosave) discard() {
	if a.kept != nil {
		a.kept = nil
		_ = os.Remove(a.path()) // at worst it is offered once more
	}
}

// offer asks about a copy that a program which is no longer running has left.
func (a *autosave) offer() {
	entries, _ := os.ReadDir(a.folder) // no folder, no copies
	for _, e := range entries {
		var pid int32
		if _, err := fmt.Sscanf(e.Name(), autosaveName, &pid); err != nil {
			continue
		}
		if running, _ := process.PidExists(pid); running && int(pid) != os.Getpid() {
			continue
		}
		path := filepath.Join(a.folder, e.Name())
		s, err := scene.Load(path)
		text, unreadable := os.ReadFile(path)
		if err != nil || unreadable != nil {
			continue
		}
		d := blank(s.Physics)
		_, _ = fmt.Fscanf(strings.NewReader(string(text)), originComment, &d.Name, &d.Path) // without them it is untitled
		remove := func() { a.lab.complain(os.Remove(path)) }
		askText(a.lab.window, "Restore unsaved work?", fmt.Sprintf("Fieldlab stopped before the changes to %s were saved.", d.Name),
			answer{"Later", nil}, answer{"Discard", remove}, answer{"Restore", func() {
				saved := d.Scene
				d.Scene = s
				a.lab.show(d)
				a.lab.document.Scene = saved // so that it counts as changed
				if a.write(); path != a.path() {
					remove()
				}
				a.lab.refresh()
			}})
		return
	}
}
