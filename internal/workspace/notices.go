package workspace

import (
	"strings"
	"time"
	"unicode"
)

// Level says how serious a notice is.
type Level int

// The levels.
const (
	Plain Level = iota
	Success
	Warning
	Failure
)

// Notice is something to tell the user.
type Notice struct {
	Text  string
	Level Level
}

const noticeTime = 6 * time.Second

// Notices holds what has just happened, for a few seconds.
type Notices struct {
	Current Notice // without text if there is none

	changes *Changes
	tasks   *Tasks
	told    int // how many there have been
}

// Tell replaces the current notice.
func (n *Notices) Tell(text string, level Level) {
	n.told++
	number := n.told
	n.tasks.After(noticeTime, func() {
		if n.told == number {
			n.Clear()
		}
	})
	n.Current = Notice{text, level}
	n.changes.Notify()
}

// Clear takes the current notice away.
func (n *Notices) Clear() {
	n.Current = Notice{}
	n.changes.Notify()
}

// Complain tells of an error, if there is one.
func (n *Notices) Complain(err error) {
	if err != nil {
		n.Tell(Sentence(err.Error()), Failure)
	}
}

// OneLine returns a text with single spaces between its words.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Sentence returns a text on one line, with a capital letter.
func Sentence(text string) string {
	letters := []rune(OneLine(text))
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
