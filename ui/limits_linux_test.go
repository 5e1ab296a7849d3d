package ui

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/shirou/gopsutil/v4/process"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// largestFile stands for a full disk. The limit is on every file, so it leaves room for the log that "go test" keeps.
const largestFile = 2 << 20

// limited does something under a lower limit on a resource of the process.
func limited(t *testing.T, resource int, most uint64, act func()) {
	var usual syscall.Rlimit
	check.OK(t, syscall.Getrlimit(resource, &usual))
	check.OK(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: min(most, usual.Cur), Max: usual.Max}))
	defer func() { check.OK(t, syscall.Setrlimit(resource, &usual)) }()
	act()
}

func TestRefusedGridIsNotExported(t *testing.T) {
	self := check.Must(process.NewProcess(int32(os.Getpid())))(t)
	for _, p := range physics.All {
		u := newUser(t, p)
		mapped := check.Must(self.MemoryInfo())(t).VMS
		limited(t, syscall.RLIMIT_AS, mapped+1<<30, func() {
			defer u.close() // while the limit holds, or a late request would take the memory
			u.expectNoExport("not enough memory", func(s *scene.Scene) { s.Domain.Cells = scene.MaxCells })
		})
	}
}

func TestRestoringOnAFullDiskKeepsTheCopy(t *testing.T) {
	first := newUser(t, physics.Electrostatics)
	first.change(func(s *scene.Scene) { s.Notes = strings.Repeat("long ", largestFile/5+1) })
	second := first.terminate()
	limited(t, syscall.RLIMIT_FSIZE, largestFile, func() { // so that no copy of it can be written
		second.answer("Restore")
		second.press("]", "Delete")
		second.until("a complaint", func() bool { return second.Notices.Current.Text != "" })
		second.expectStatus("not being kept safe", widget.DangerImportance)
		second.close()
	})
	third := newUserIn(t, first.folder, physics.Membrane)
	third.answer("Restore")
	third.expectScene(first.scene())
}
