// Package spelling finds the word that someone meant to type.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

var british = strings.NewReplacer(
	"labeled", "labelled",
	"color", "colour",
	"gray", "grey",
	"fiber", "fibre",
	"tunneling", "tunnelling",
)

// Standard returns a key, a fixed word or a name as Fieldlab spells it: in lower case, and in British English.
func Standard(word string) string { return british.Replace(strings.ToLower(word)) }

// Nearest returns the known word that differs least from a typed one, if any is near enough to have been meant.
func Nearest(typed string, known []string) (nearest string, found bool) {
	typed = Standard(typed)
	least := 0
	for _, word := range known {
		edits, near := distance(typed, word)
		if near && (!found || edits < least) {
			nearest = word
			least = edits
			found = true
		}
	}
	return nearest, found
}

// distance counts the edits between two words. They are near if those are few for their length, or if one is a part
// of the other, as "rect" is of "rectangle".
func distance(typed, word string) (edits int, near bool) {
	const longest = 64
	if len(typed) > longest {
		return 0, false
	}
	edits = levenshtein.ComputeDistance(typed, word)
	shorter := min(len(typed), len(word))
	allowed := min(shorter/2, 2+shorter/12)
	contained := shorter >= 3 && (strings.Contains(typed, word) || strings.Contains(word, typed))
	return edits, edits <= allowed || contained
}

// Hint returns ` (did you mean "word"?)` to follow an unknown word in a message, or nothing if no known word is near.
func Hint(typed string, known []string) string {
	word, found := Nearest(typed, known)
	if !found {
		return ""
	}
	return Suggest(word)
}

// Suggest returns the hint that offers a word.
func Suggest(word string) string { return fmt.Sprintf(" (did you mean %q?)", word) }
