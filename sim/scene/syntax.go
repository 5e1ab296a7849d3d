package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// fault is the first place where a text is not the TOML of a scene.
type fault struct {
	offset  int
	message string // the parser's
	tooDeep bool
}

// says reports whether the parser's message has some words. They are all that tells its refusals apart.
func (f fault) says(words string) bool { return strings.Contains(f.message, words) }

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
	deep := firstTooDeep(outline(text))
	if deep < 0 {
		return unmarshal(text)
	}
	// An earlier slip, such as a missing quote, may be what makes it look deep.
	start := lineStart(text, deep)
	_, f := unmarshal(text[:start])
	if f != nil && lineEnd(text, f.offset) < start-1 {
		return nil, f
	}
	return nil, &fault{offset: deep, tooDeep: true}
}

func unmarshal(text string) (map[string]any, *fault) {
	var raw map[string]any
	_, err := toml.Decode(text, &raw)
	if err == nil {
		return raw, nil
	}
	refusal, _ := errors.AsType[toml.ParseError](err) // nothing else can go wrong on the way into a map
	offset := min(max(refusal.Position.Start, 0), len(strings.TrimSuffix(text, "\n")))
	return nil, &fault{offset: offset, message: refusal.Message}
}
