package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// longestTyped is the most bytes that are searched for a slip of the hand. A program wrote whatever is longer.
const longestTyped = 1 << 16

// fault is the first place where a text is not the TOML of a scene.
type fault struct {
	offset  int
	message string // the parser's
	excess  string // or the limit that is passed
}

// says reports whether the parser's message has some words. They are all that tells its refusals apart.
func (f fault) says(words string) bool { return strings.Contains(f.message, words) }

// isAtEnd reports whether the text stops in the middle of a value.
func (f fault) isAtEnd() bool { return f.says("EOF") || f.says("end of file") }

// parse returns the top table of a scene file, or advice on the first line that cannot be read.
func parse(text string) (table, error) {
	raw, f := parseTOML(text)
	if f == nil {
		return newTable(raw)
	}
	offset, advice := advise(text, *f)
	return nil, fmt.Errorf("line %d: %s", lineNumber(text, offset), advice)
}

func parseTOML(text string) (map[string]any, *fault) {
	excess := firstExcess(outline(text))
	if excess == nil {
		return unmarshal(text)
	}
	// An earlier slip, such as a missing bracket, may be what makes it look deep.
	start := lineStart(text, min(excess.offset, longestTyped))
	_, f := unmarshal(text[:start])
	if f != nil && !f.isAtEnd() {
		return nil, f
	}
	return nil, excess
}

func unmarshal(text string) (map[string]any, *fault) {
	var raw map[string]any
	meta, err := toml.Decode(text, &raw)
	if err == nil {
		orderParameters(raw, meta.Keys())
		return raw, nil
	}
	refusal, _ := errors.AsType[toml.ParseError](err) // nothing else can go wrong on the way into a map
	offset := min(max(refusal.Position.Start, 0), len(strings.TrimSuffix(text, "\n")))
	return nil, &fault{offset: offset, message: refusal.Message}
}
