package manuscript

import (
	"regexp"
	"strings"
	"testing"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type change func(s *scene.Scene)

func editing[T scene.Object](k int, edit func(T)) change {
	return func(s *scene.Scene) { *s = s.Edit(k, func(o scene.Object) { edit(o.(T)) }) }
}

func removing(indices ...int) change { return func(s *scene.Scene) { *s = s.Remove(indices...) } }

func adding(objects ...scene.Object) change { return func(s *scene.Scene) { *s = s.Add(objects...) } }

func both(first, second change) change {
	return func(s *scene.Scene) {
		first(s)
		second(s)
	}
}

func probe(x float64) *scene.Probe { return &scene.Probe{At: field.Point{X: x}} }

func corners(coordinates ...float64) change {
	return editing(0, func(l *scene.Loop) {
		polygon := &scene.Polygon{}
		for k := 0; k < len(coordinates); k += 2 {
			polygon.Points = append(polygon.Points, field.Point{X: coordinates[k], Y: coordinates[k+1]})
		}
		l.Shape = polygon
	})
}

func noting(text string) change { return func(s *scene.Scene) { s.Notes = text } }

var (
	outside  = editing(0, func(l *scene.Loop) { l.Outside = true })
	widening = editing(0, func(l *scene.Loop) { l.Shape.(*scene.Segment).Width = 0.5 })
	boxing   = editing(0, func(l *scene.Loop) { l.Shape = &scene.Rect{To: field.Point{X: 1, Y: 1}} })
)

func coarser(s *scene.Scene)    { s.Domain.Cells = 64 }
func insulating(s *scene.Scene) { s.Domain.Top = scene.Insulating }
func grounded(s *scene.Scene)   { s.Domain = s.Domain.WithSides(scene.Grounded) }
func labelled(s *scene.Scene)   { s.View.ChargeLabels = !s.View.ChargeLabels }

const top = "physics = 'Electrostatics'\n"

// In the texts, «a→b» is a before the change and b after it.
var layouts = []struct {
	name   string
	text   string
	change change
}{
	{"one number of a point", top + "[[Probe]] # p\nAT  = [ 1.0E-1 ,«0.50→0.25» ]  # m\n",
		editing(0, func(p *scene.Probe) { p.At.Y = 0.25 })},
	{"no last line end", top + "[domain]\nx = [-1, 1]«→\ncells = 64»", coarser},
	{"American spelling", top + "[View]\nColors = «'Gray'→'night'»\nscale = 'LOG'\n",
		func(s *scene.Scene) { s.View.Colours = "night" }},
	{"back to the default", top + "[view]\ncontours = «false→true» # why\nlabels = false\n",
		func(s *scene.Scene) { s.View.Contours = true }},
	{"a range back to automatic", top + "view.range = [0.0, «5→0»]\n", func(s *scene.Scene) { s.View.Max = 0 }},
	{"a default that was written", top + "view.range = [0e0, «0.0→5»]\n", func(s *scene.Scene) { s.View.Max = 5 }},
	{"no title", "«title = 'T' # t\n→»" + top, func(s *scene.Scene) { s.Title = "" }},
	{"a title", "# Mine\n" + top + "«→title = \"T\"\n»\n[view]\n", func(s *scene.Scene) { s.Title = "T" }},
	{"quotes that cannot hold it", top + `title = «'a'→"it's"»`, func(s *scene.Scene) { s.Title = "it's" }},
	{"literal notes", top + "notes = '''\n\\alpha «a→\\b»'''\n", noting(`\alpha \b`)},
	{"notes with quotes", top + `notes = """say "a" «b→\\c»"""`, noting(`say "a" \c`)},
	{"a new table", top + "# of the top\n«→\n[domain]\ncells = 64\n»\n# p\n[[probe]]\nat = [0, 0]\n", coarser},
	{"a dotted table", top + "Domain . x = [0, 1]\n«→Domain.cells = 64\n»view.labels = true\n", coarser},
	{"an inline table", top + "domain = {x = [0, 1]«→, cells = 64»}\n", coarser},
	{"an empty table", top + "domain = {«→ cells = 64 »}\n", coarser},
	{"a table that is only implied", top + "\n«→[domain]\ncells = 64\n\n»[domain.boundary]\ntop = 'open'\n", coarser},
	{"all sides", top + "[domain]\nboundary = «'OPEN'→'grounded'»\n", grounded},
	{"one side of a word", top + "domain.boundary = «'grounded'→" +
		`{ left = "grounded", right = "grounded", bottom = "grounded", top = "insulating" }»`, insulating},
	{"sides that become alike", top + "[domain.boundary]\ntop = «'insulating'→'grounded'»\n" +
		"left = 'Grounded'\nright = 'grounded'\nbottom = 'grounded'\n", grounded},
	{"a newer version", "version = «1→2» # v\n" + top + "«→\n[view]\ncharge_labels = true\n»", labelled},
	{"an older version", "version = «2→1»\n" + top + "[view]\n«charge_labels = true\n→»", labelled},
	{"no version", top + "[view]\n«→charge_labels = true\n»", labelled},
	{"a version to spare", "version = 2\n" + top + "domain.cells = «1_28→64»\n", coarser},
	{"a key of a shape", top + "[[loop]]\nsegment = { to = [1, 1]«→, width = 0.5», from = [0, 0] }\n", widening},
	{"a dotted shape", top + "[[loop]]\n  segment.from = [0, 0]\n  segment.to = [1, 1]\n«→  segment.width = 0.5\n»",
		widening},
	{"a shape with a heading", top + "[[loop]]\n«→outside = true\n»[loop.circle]\nat = [0, 0]\nradius = 1\n", outside},
	{"another shape", top + "[[loop]]\n«circle = {at=[0,0], radius=1}→rect = { from = [0, 0], to = [1, 1] }» # c\n",
		boxing},
	{"floating", top + "[[conductor]]\n«potential = 5→charge = 0» # c\ncircle = {at=[0,0], radius=1}\n",
		editing(0, func(c *scene.Conductor) { c.Floating = true })},
	{"a new corner", top + "[[loop]]\npolygon = [[0.0,0.0], [1.0,0]«→, [2, 2]», [0,1e0]]\n",
		corners(0, 0, 1, 0, 2, 2, 0, 1)},
	{"a corner less", top + "[[loop]]\npolygon = [\n [0,0], # a\n« # b\n [1,0], # b\n→» [1,1], # c\n [0,1]\n]\n",
		corners(0, 0, 1, 1, 0, 1)},
	{"an object's comments", top + "\n# Probes\n«\n# a\n[[probe]] # a\n# a\n\nat = [1, 0] # a\n# a\n→»" +
		"\n# apart\n\n# b\n[[probe]]\nat = [2, 0]\n", removing(0)},
	{"objects that touch", top + "«[[probe]]\nat = [1, 0]\n→»# b\n[[probe]]\nat = [2, 0]\n", removing(0)},
	{"twins", top + "\n# a\n[[probe]]\nat = [1, 0]\n«\n# b\n[[probe]]\nat = [1, 0]\n→»", removing(1)},
	{"notes that look like a comment", top + "notes = '''\n# Heading'''\n«[[probe]]\nat = [1, 0]\n→»", removing(0)},
	{"beside its kin", top + "[[PROBE]]\n  at = [1, 0]\n«→\n[[PROBE]]\n  at = [2, 0]\n»\n# v\n[view]\n",
		adding(probe(2))},
	{"a new object inherits nothing", top + "\n«# a\n→»[[probe]]\nat = [«1→2», 0]\n",
		both(removing(0), adding(probe(2)))},
	{"a list on one line", top + "probe = [«{at=[1,0]}, →»{at=[2,0]}«, {at=[3,0]}→»]\n", removing(0, 2)},
	{"a list of lines", top + "probe = [\n  {at=[1,0]}«→,» # a\n«→  { at = [2, 0] }\n»]\n", adding(probe(2))},
	{"a list with a last comma", top + "probe = [\n  {at=[1,0]}, # a\n«  {at=[2,0]}, # b\n→»]\n", removing(1)},
	{"an empty list", top + "probe = [«→{ at = [2, 0] }»]\n", adding(probe(2))},
}

var difference = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

func TestOnlyWhatWasEditedChanges(t *testing.T) {
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			texts := []string{c.text, "\uFEFF" + c.text}
			if !strings.Contains(c.text, "'''\n#") {
				texts = append(texts, strings.ReplaceAll(c.text, "\n", "\r\n"))
			}
			for _, text := range texts {
				before := difference.ReplaceAllString(text, "$1")
				m := read(t, before)
				s := m.Scene
				expectSaved(t, m, s, before)
				c.change(&s)
				expectSaved(t, m, s, difference.ReplaceAllString(text, "$2"))
			}
		})
	}
}
