package svg

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"
)

// style is properties by their names.
type style map[string]string

// defaults holds the properties that are inherited.
var defaults = style{
	"color":             "black",
	"fill":              "black",
	"fill-opacity":      "1",
	"fill-rule":         "nonzero",
	"stroke":            "none",
	"stroke-dasharray":  "none",
	"stroke-linecap":    "butt",
	"stroke-linejoin":   "miter",
	"stroke-miterlimit": "4",
	"stroke-opacity":    "1",
	"stroke-width":      "1",
	"visibility":        "visible",
}

// with returns the style of a child that declares some properties.
func (s style) with(own style) style {
	const longest = 100 // of any value that matters, so that none is costly to read again for each shape
	child := maps.Clone(s)
	for name := range s {
		value := own[name]
		if value != "" && value != "inherit" {
			child[name] = strings.ToLower(value[:min(len(value), longest)])
		}
	}
	return child
}

// rule is the text between the braces of a style sheet.
type rule struct {
	number int
	text   string
}

var (
	comment       = regexp.MustCompile(`(?s)/\*.*?\*/`)
	plainSelector = regexp.MustCompile(`^(\*|[.#]?[\w-]+)$`)
)

func (d *document) addRules(sheet string) {
	for block := range strings.SplitSeq(comment.ReplaceAllString(sheet, ""), "}") {
		selectors, text, ok := strings.Cut(block, "{")
		if !ok {
			continue
		}
		for selector := range strings.SplitSeq(selectors, ",") {
			selector = strings.TrimSpace(selector)
			if !plainSelector.MatchString(selector) || d.numbered >= maxElements {
				d.oddRules = d.oddRules || selector != "@font-face"
				continue
			}
			d.numbered++
			d.rules[selector] = append(d.rules[selector], rule{d.numbered, text})
		}
	}
}

// declarations returns an element's attributes, overridden by the style sheets and then by its own style.
func (p *painter) declarations(e *element) style {
	const costOfRule = 16 // bytes
	var ofClasses []rule
	for class := range strings.FieldsSeq(e.attributes["class"]) {
		if len(ofClasses) < maxElements {
			ofClasses = append(ofClasses, p.rules["."+class]...)
		}
	}
	slices.SortFunc(ofClasses, func(a, b rule) int { return cmp.Compare(a.number, b.number) })
	inline := []rule{{text: e.attributes["style"]}}
	own := style(maps.Clone(e.attributes))
	for _, r := range slices.Concat(p.rules["*"], p.rules[e.name], ofClasses, p.rules["#"+own["id"]], inline) {
		p.bytes += len(r.text) + costOfRule
		if p.bytes > 2*maxBytes {
			break
		}
		for declaration := range strings.SplitSeq(r.text, ";") {
			name, value, _ := strings.Cut(strings.TrimSuffix(declaration, "!important"), ":")
			own[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
	}
	return own
}

// colour returns that of the fill or the stroke, which is transparent if there is none.
func (s style) colour(part string, opacity float64) (color.NRGBA, error) {
	text := s[part]
	if text == "currentcolor" {
		text = s["color"]
	}
	if strings.HasPrefix(text, "url") {
		return color.NRGBA{}, errors.New("gradients and patterns cannot be traced: give each shape a flat colour")
	}
	c, ok := parseColour(text)
	if !ok {
		return c, fmt.Errorf("the colour %q is not understood: write it as #rrggbb", text)
	}
	c.A = uint8(math.Round(float64(c.A) * opacity * fraction(s[part+"-opacity"])))
	return c, nil
}

func parseColour(text string) (color.NRGBA, bool) {
	if named, ok := colornames.Map[text]; ok {
		return color.NRGBA(named), true
	}
	if text == "none" || text == "transparent" {
		return color.NRGBA{}, true
	}
	function, arguments, _ := strings.Cut(text, "(")
	v := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(", /)", r) })
	v = append(v, "1") // the opacity, unless that is given
	var c colorful.Color
	alpha := 1.0
	switch {
	case strings.HasPrefix(function, "rgb") && len(v) > 3:
		c = colorful.Color{R: length(v[0], 255) / 255, G: length(v[1], 255) / 255, B: length(v[2], 255) / 255}
		alpha = fraction(v[3])
	case strings.HasPrefix(function, "hsl") && len(v) > 3:
		c = colorful.Hsl(math.Mod(length(v[0], 360), 360), fraction(v[1]), fraction(v[2]))
		alpha = fraction(v[3])
	default:
		var err error
		c, err = colorful.Hex(text)
		if err != nil {
			return color.NRGBA{}, false
		}
	}
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{R: r, G: g, B: b, A: uint8(math.Round(255 * alpha))}, true
}
