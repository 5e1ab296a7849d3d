package scene

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"fieldlab/sim/field"
)

// Probe reads the field at a point.
type Probe struct{ At field.Point }

// Kind returns "probe".
func (*Probe) Kind() string { return "probe" }

// Properties implements [Object].
func (p *Probe) Properties() []Property { return []Property{position("at", "Position", &p.At)} }

// Ruler shows the distance between two points.
type Ruler struct{ From, To field.Point }

// Kind returns "ruler".
func (*Ruler) Kind() string { return "ruler" }

// Properties implements [Object].
func (r *Ruler) Properties() []Property {
	return []Property{position("from", "From", &r.From), position("to", "To", &r.To)}
}

// Label is a text on the picture.
type Label struct {
	At   field.Point // of its centre
	Text string
}

// Kind returns "label".
func (*Label) Kind() string { return "label" }

// Properties implements [Object].
func (l *Label) Properties() []Property {
	return []Property{{Key: "text", Label: "Text", Value: &l.Text, Required: true}, position("at", "Position", &l.At)}
}

func (l *Label) check() error {
	const longest = 500
	if strings.TrimSpace(l.Text) == "" || utf8.RuneCountInString(l.Text) > longest {
		return fmt.Errorf("text must have from 1 to %d characters", longest)
	}
	return nil
}
