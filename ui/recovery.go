package ui

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"fieldlab/internal/autosave"
	"fieldlab/internal/workspace"
)

const dateLayout = "2 January 2006 at 15:04"

// recovery offers the unsaved work that earlier runs have left behind.
type recovery struct {
	backup  *workspace.Backup
	notices *workspace.Notices
	dialogs *dialogs
	show    func(workspace.Opened)
}

// offer asks about each copy in turn, the newest first, until one is restored. The others wait for the next start.
func (r *recovery) offer() { r.offerFirst(r.backup.LeftBehind()) }

func (r *recovery) offerFirst(copies []*autosave.Copy) {
	if len(copies) == 0 {
		return
	}
	first := copies[0]
	others := copies[1:]
	leave := func() {
		first.Release()
		r.offerFirst(others)
	}
	discard := func() {
		r.notices.Complain(first.Remove())
		r.offerFirst(others)
	}
	date := first.Written.Format(dateLayout)
	work, err := first.Read()
	if err != nil {
		text := fmt.Sprintf("The copy of unsaved work from %s is damaged. A text editor may be able to mend it.\n\n%s",
			date, err)
		copyPath := func() {
			fyne.CurrentApp().Clipboard().SetContent(first.Path)
			leave()
		}
		r.dialogs.askText("Unsaved work cannot be restored", text,
			answer{"Later", leave}, answer{"Discard", discard}, answer{"Copy its path", copyPath})
		return
	}
	restore := func() {
		for _, other := range others {
			other.Release()
		}
		r.show(r.backup.Adopt(first, work))
	}
	text := fmt.Sprintf("Fieldlab stopped before the changes to %s were saved. They are from %s.",
		cmp.Or(work.Name, "a scene"), date)
	if len(others) > 0 {
		text += " There is more unsaved work, which is offered next or, if you restore this, at the next start."
	}
	r.dialogs.askText("Restore unsaved work?", text,
		answer{"Later", leave}, answer{"Discard", discard}, answer{"Restore", restore})
}
