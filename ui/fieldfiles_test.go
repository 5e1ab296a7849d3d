package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
)

const twoQuantities = "x,y,ex,ey\n0,0,1,10\n1,0,2,20\n0,1,3,30\n1,1,4,40\n"

func (u *user) write(name, text string) string {
	check.OK(u.t, formats.WriteText(u.path(name), text))
	return u.path(name)
}

// untilRead waits until the dialog on how to read a file is open, and shows the outcome of the latest choice.
func (u *user) untilRead() {
	u.t.Helper()
	u.until("the file to be read", func() bool {
		return u.dialog() != nil && !strings.Contains(u.dialogText(), "Reading…")
	})
}

func (u *user) expectValues(want ...float64) {
	u.t.Helper()
	if !u.Draft.IsField() {
		u.t.Fatal("no field is open")
	}
	check.SameBits(u.t, "the field", u.Draft.Document.Data.Values, want)
}

func TestColumnIsChosenWhereAFileHasSeveral(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.drop(u.write("field.csv", twoQuantities))
	u.untilRead()
	u.expectDialog("x,y,ex,ey")
	u.answer("Open") // which does nothing while there is no result
	find[*picker[formats.Column]](u.dialog())[0].SetSelected("4 (ey)")
	u.untilRead()
	u.expectDialog("Read as a list")
	u.answer("Open")
	u.expectValues(10, 20, 30, 40)
	u.settle()

	test.Tap(u.panels.notes.again)
	u.untilRead()
	column := find[*picker[formats.Column]](u.dialog())[0]
	if column.Selected != "4 (ey)" {
		t.Errorf("the dialog comes back with the column %q", column.Selected)
	}
	column.SetSelected("3 (ex)")
	u.untilRead()
	u.answer("Open")
	u.expectValues(1, 2, 3, 4)
}

func TestClearFileOpensAtOnceAndSaysHowItWasRead(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.drop(u.write("field.txt", "x y V\n0 0 1\n1 0 2\n0 1 3\n1 1 4\n"))
	u.until("the file", func() bool { return u.Draft.IsField() || u.dialog() != nil })
	u.expectValues(1, 2, 3, 4)
	account := u.panels.notes.account
	if !account.Visible() || !strings.HasPrefix(account.Text, "Read as a list") {
		t.Errorf("the notes say %q", account.Text)
	}
}

func TestLayoutIsChosenWhereItIsInDoubt(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.drop(u.write("matrix.txt", "5 1 2\n7 9 4\n8 3 6\n"))
	u.untilRead()
	u.expectDialog("Read as a matrix of 3 × 3", "⚠")
	find[*picker[string]](u.dialog())[0].SetSelected(layoutLabel(formats.Labelled))
	u.untilRead()
	u.answer("Open")
	u.expectValues(9, 4, 3, 6)
}

func TestColumnIsChosenForAComparisonToo(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.write("field.csv", twoQuantities)
	u.choose(u.panels.compare.box, "A file…")
	typeInto(find[*entry](u.dialog())[0], "field.csv")
	u.untilRead()
	find[*picker[formats.Column]](u.dialog())[0].SetSelected("3 (ex)")
	u.untilRead()
	u.answer("Open")
	check.SameBits(t, "the other field", u.Run.Other.Data.Values, []float64{1, 2, 3, 4})
	u.expectStatus("Read as a list", widget.MediumImportance)
}

func TestFileThatIsNoFieldIsRefusedAndTheSceneStays(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	start := u.scene()
	u.drop(u.write("letter.txt", "Dear all,\nthere are no numbers here.\n"))
	u.until("a complaint", func() bool { return u.dialog() != nil })
	u.expectDialog("That did not work", "letter.txt")
	u.answer("Close")
	u.expectScene(start)
}

func TestColumnIsAskedForAFileFromTheCommandLine(t *testing.T) {
	u := launch(t, test.NewTempApp(t), t.TempDir(), simulation.Engine{Device: devices.CPU})
	u.start(document.Document{Origin: document.Origin{Path: u.write("field.csv", twoQuantities)}})
	u.untilRead()
	find[*picker[formats.Column]](u.dialog())[0].SetSelected("4 (ey)")
	u.untilRead()
	u.answer("Open")
	u.expectValues(10, 20, 30, 40)
}
