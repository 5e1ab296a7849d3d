package svg

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"fieldlab/sim/field"
)

const (
	maxBytes    = 8 << 20
	maxElements = 50000
	maxDepth    = 200
)

// element is a tag with what it holds.
type element struct {
	name       string
	attributes map[string]string
	bytes      int // of the attributes
	children   []*element
}

// document is a file's elements and its style sheets.
type document struct {
	root     *element
	named    map[string]*element
	rules    map[string][]rule // by selector
	numbered int               // how many rules there are
	oddRules bool              // whether some selector was not understood
}

// parse reads XML. The decoder expands no entities of the file's own, and fetches nothing.
func parse(r io.Reader) (*document, error) {
	limited := &io.LimitedReader{R: r, N: maxBytes + 1}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = charset.NewReaderLabel
	decoder.Strict = false // Illustrator names its namespaces by entities
	d := &document{named: map[string]*element{}, rules: map[string][]rule{}}
	err := d.read(decoder)
	switch {
	case limited.N == 0:
		return nil, fmt.Errorf("it is larger than %d MiB", maxBytes>>20)
	case err != nil:
		return nil, err
	case d.root == nil || d.root.name != "svg":
		return nil, errors.New("it is not an SVG file")
	}
	return d, nil
}

func (d *document) read(decoder *xml.Decoder) error {
	top := &element{}
	open := []*element{top}
	for count := 0; count <= maxElements && len(open) <= maxDepth; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("it cannot be read as SVG: %w", err)
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			count++
			e := d.newElement(t)
			parent.children = append(parent.children, e)
			open = append(open, e)
			d.root = top.children[0]
		case xml.EndElement:
			open = open[:max(len(open)-1, 1)]
		case xml.CharData:
			if parent.name == "style" {
				d.addRules(string(t))
			}
		}
	}
	return errIntricate
}

func (d *document) newElement(tag xml.StartElement) *element {
	e := &element{name: tag.Name.Local, attributes: map[string]string{}}
	for _, a := range tag.Attr {
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.attributes[a.Name.Local] = strings.TrimSpace(a.Value)
			e.bytes += len(a.Name.Local) + len(a.Value)
		}
	}
	if id, ok := e.attributes["id"]; ok {
		d.named[id] = e
	}
	return e
}

func (e *element) viewBox() (field.Box, bool) {
	v := numbersIn(e.attributes["viewBox"])
	if len(v) != 4 || v[2] <= 0 || v[3] <= 0 {
		return field.Box{}, false
	}
	return field.Box{Min: field.Point{X: v[0], Y: v[1]}, Max: field.Point{X: v[0] + v[2], Y: v[1] + v[3]}}, true
}

// point returns two lengths, which are 0 if they are missing.
func (e *element) point(x, y string, viewport field.Point) field.Point {
	return field.Point{X: length(e.attributes[x], viewport.X), Y: length(e.attributes[y], viewport.Y)}
}
