package export

import (
	"strings"
	"testing"
)

func TestLettersThatNoFontHasAreWarnedOf(t *testing.T) {
	const unassigned = "\u0378" // so no font has it
	for _, c := range []struct {
		title, path string
		bare        bool
		warned      bool
	}{
		{"Wave " + unassigned, "a.png", false, true},
		{"Wave " + unassigned, "a.pdf", false, true},
		{"Wave " + unassigned, "a.gif", false, true},
		{"Wave " + unassigned, "a.png", true, false},
		{"Wave " + unassigned, "a.csv", false, false},
		{"Wave φ\nגל موجة", "a.png", false, false},
	} {
		r := plucked(t)
		r.Frame.Scene.Title = c.title
		r.Bare = c.bare
		warnings := strings.Join(r.Warnings(c.path), "\n")
		if strings.Contains(warnings, "(U+0378)") != c.warned || !c.warned && warnings != "" {
			t.Errorf("%+v gives %q", c, warnings)
		}
	}
}
