package ui

import (
	"os"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

func (u *user) expectSavedAs(path, want string) {
	u.t.Helper()
	u.press("Ctrl+S")
	u.expectNoDialog()
	got := string(check.Must(os.ReadFile(path))(u.t))
	if got != want {
		u.t.Fatalf("saved:\n%q\nwant:\n%q", got, want)
	}
}

func TestSavingKeepsWhatWasWritten(t *testing.T) {
	const charge = "\r\n# The test charge\r\n[[Charge]]\r\nat = [0.150, 0.0] # m\r\nq = 1.0E-9\r\nsigma = 0.05\r\n"
	text := "\uFEFF# Week 3\r\nphysics = 'electrostatics'\r\ndomain.cells = 32\r\n" + charge
	u := newUser(t, physics.Electrostatics)
	path := u.write("mine.toml", text)
	u.drop(path)
	u.until("the file to open", func() bool { return u.Draft.Document.Path == path })
	u.expectSavedAs(path, text)

	u.change(func(s *scene.Scene) { *s = s.Remove(0) })
	u.expectSavedAs(path, strings.TrimSuffix(text, charge))
	u.press("Ctrl+Z")
	u.expectSavedAs(path, text)

	text = strings.Replace(text, "The test", "A small test", 1)
	u.write("mine.toml", text)
	u.files.lookAtFile()
	u.expectSavedAs(path, text)

	u.write("mine.toml", strings.NewReplacer("Week 3", "Week 14", "0.05", "0.06").Replace(text))
	u.files.lookAtFile()
	u.press("Ctrl+Z") // takes back the reloaded value, and not the comment
	text = strings.Replace(text, "Week 3", "Week 14", 1)
	u.expectSavedAs(path, text)

	u.change(func(s *scene.Scene) { *s = s.Edit(0, func(o scene.Object) { o.(*scene.Charge).At.Y = 0.25 }) })
	next := u.terminate()
	next.answer("Restore")
	next.expectSavedAs(path, strings.Replace(text, "0.0]", "0.25]", 1))
}
