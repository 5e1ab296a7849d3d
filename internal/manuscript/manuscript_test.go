package manuscript

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// read returns a manuscript whose file is in the working folder.
func read(t check.T, text string) *Manuscript {
	t.Helper()
	m, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	m.Scene.Folder = check.Must(filepath.Abs("."))(t)
	return m
}

func saved(t check.T, m *Manuscript, s scene.Scene) string {
	t.Helper()
	file, lost := m.Rewrite(s, "scene.toml")
	if lost {
		text, err := m.merged(s, m.Scene.Text(), s.Text())
		const format = "the plain text was needed (%v) for:\n%s\nfrom:\n%s\nin place of:\n%s"
		t.Fatalf(format, err, s.Text(), m.File.Text, text)
	}
	return file.Stored()
}

func expectSaved(t *testing.T, m *Manuscript, s scene.Scene, want string) {
	t.Helper()
	got := saved(t, m, s)
	if got != want {
		t.Fatalf("saved:\n%q\nwant:\n%q", got, want)
	}
}

func TestExamplesKeepTheirText(t *testing.T) {
	for _, example := range assets.Examples() {
		t.Run(example.Name, func(t *testing.T) {
			m := read(t, example.Text)
			expectSaved(t, m, m.Scene, example.Text)
			added := saved(t, m, m.Scene.Add(probe(123)))
			if strings.Replace(added, "\n[[probe]]\nat = [123, 0]\n", "", 1) != example.Text {
				t.Errorf("a new probe gave:\n%s", added)
			}
			s := m.Scene
			s.Notes += "One more word"
			for k := range s.Objects {
				s = s.Edit(k, func(o scene.Object) { scene.Move(o, field.Point{X: 1}) })
			}
			if strings.Count(saved(t, m, s), "\n") != strings.Count(example.Text, "\n") {
				t.Errorf("moving the objects changed the lines:\n%s", saved(t, m, s))
			}
		})
	}
}

func TestUTF16Stays(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		stored := func(cells string) string {
			text := top + "domain.cells = " + cells + " # ε₀\n"
			return check.Must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))(t)
		}
		m := read(t, stored("32"))
		s := m.Scene
		expectSaved(t, m, s, stored("32"))
		coarser(&s)
		expectSaved(t, m, s, stored("64"))
	}
}

func TestNotesKeepTheirLineEnds(t *testing.T) {
	const text = "physics = 'membrane'\r\nnotes = \"\"\"\r\nOne\r\ntwo\r\n\"\"\"\r\n"
	m := read(t, text)
	s := m.Scene
	s.Notes = strings.Replace(s.Notes, "two", "three", 1)
	expectSaved(t, m, s, strings.Replace(text, "two", "three", 1))
}

func TestPathsLeadToTheSameFiles(t *testing.T) {
	const text = top + "[[density]]\nfile = './data/rho.csv' # measured\n"
	m := read(t, text)
	expectSaved(t, m, m.Scene, text)
	file, lost := m.Rewrite(m.Scene, filepath.Join("below", "scene.toml"))
	if lost || file.Text != strings.Replace(text, "./", "../", 1) {
		t.Errorf("in another folder it is:\n%s", file.Text)
	}
}

func TestRevisionKnowsEarlierObjects(t *testing.T) {
	const probes = "# a\n[[probe]]\nat = [1, 0]\n# b\n[[probe]]\nat = [2, 0]\n"
	first := read(t, top+probes)
	revised := strings.ReplaceAll(probes, "#", "# about")
	second := read(t, top+"# new\n[[probe]]\nat = [9, 9]\n"+strings.Replace(revised, "2", "3", 1))
	second = second.Succeeding(first, first.Scene)
	third := read(t, "# third\n"+second.File.Text).Succeeding(second, second.Scene)
	expectSaved(t, third, second.Scene, third.File.Text)
	expectSaved(t, third, first.Scene, "# third\n"+top+revised)
}

func TestPlainTextStandsInWhenItMust(t *testing.T) {
	m := read(t, top+"#"+strings.Repeat("-", scene.MaxBytes-len(top)-1))
	s := m.Scene.Add(probe(1))
	file, lost := m.Rewrite(s, "scene.toml")
	if !lost || file.Stored() != s.Text() {
		t.Errorf("lost is %v, with %d bytes", lost, len(file.Text))
	}
}

// A string stands for a formula here, which the scene does not read yet.
func TestUneditedValuesAreNeverRead(t *testing.T) {
	m := read(t, top+"[[charge]]\nat = [0.5, 0.25]\nq = 1\nsigma = 2\n")
	m.File.Text = top + "[[charge]]\nat = ['gap/2', 'half']\nq = '1 C/m'\nsigma = 2\n"
	s := m.Scene
	editing(0, func(c *scene.Charge) { c.At.Y = 3 })(&s)
	text := check.Must(m.merged(s, m.Scene.Text(), s.Text()))(t)
	if text != strings.Replace(m.File.Text, "'half'", "3", 1) {
		t.Errorf("saved:\n%s", text)
	}
}

// crowds holds ways to write many objects: what precedes them, each, and what follows.
var crowds = map[string][3]string{
	"headings": {"", "\n# a probe\n[[probe]]\nat = [%d, 0]\n", ""},
	"one line": {"probe = [", "{at = [%d, 0]}, ", "]\n"},
	"files":    {"", "[[density]]\nfile = '%d.csv'\n", ""},
}

// crowd returns a manuscript, and its scene with a third of the objects moved, a third removed and as many added.
func crowd(t check.T, layout [3]string, count int) (*Manuscript, scene.Scene) {
	var text strings.Builder
	for k := range count {
		fmt.Fprintf(&text, layout[1], k)
	}
	m := read(t, top+layout[0]+text.String()+layout[2])
	moved := map[int]scene.Object{}
	var removed []int
	var added []scene.Object
	for k := 1; k < count; k += 3 {
		moved[k] = scene.Clone(m.Scene.Objects[k])
		scene.Move(moved[k], field.Point{Y: 1})
		removed = append(removed, k-1)
		added = append(added, probe(float64(-k)))
	}
	return m, m.Scene.Replace(moved).Remove(removed...).Add(added...)
}

func TestMemoryGrowsWithTheObjects(t *testing.T) {
	for name, layout := range crowds {
		allocated := func(count int) float64 {
			m, s := crowd(t, layout, count)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			saved(t, m, s)
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc-before.TotalAlloc) / float64(count)
		}
		check.Within(t, "bytes an object, with "+name, allocated(3000), allocated(300), 0.5)
	}
}

func BenchmarkRewrite(b *testing.B) {
	for name, layout := range crowds {
		for _, count := range []int{scene.MaxObjects / 10, scene.MaxObjects} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				m, s := crowd(b, layout, count)
				for b.Loop() {
					saved(b, m, s)
				}
			})
		}
	}
}
