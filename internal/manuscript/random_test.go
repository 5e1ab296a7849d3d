package manuscript

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// meddler makes random edits, with the examples for a stock of objects.
type meddler struct {
	*rand.Rand
	stock []scene.Scene
}

func (m meddler) object() scene.Object {
	s := pick(m.Rand, m.stock...).Add(&scene.DensityFile{File: "rho.csv"})
	return scene.Clone(pick(m.Rand, s.Objects...))
}

func (m meddler) set(properties []scene.Property) {
	p := pick(m.Rand, properties...)
	switch v := p.Value.(type) {
	case *bool:
		*v = !*v
	case *int:
		*v = pick(m.Rand, 1, 2, 64, 512)
	case *string:
		*v = pick(m.Rand, slices.Concat(p.Choices, []string{"", "2"})...)
		if p.Required && *v == "" {
			*v = "other.csv"
		}
	case *[]field.Point:
		k := m.IntN(len(*v))
		*v = slices.Replace(*v, k, k+m.IntN(2), slices.Repeat([]field.Point{{X: m.Float64()}}, m.IntN(3))...)
	default:
		*pick(m.Rand, p.Numbers()...) = pick(m.Rand, 0, 0.5, 1, -0.5, 1e-9, m.Float64())
	}
}

func (m meddler) words() string {
	var text strings.Builder
	for range m.IntN(5) {
		text.WriteString(pick(m.Rand, "é", "'", "''", `"`, `""`, `\`, "\n", "\r\n", "\r", "\t", " ", "# x", `\u0009`))
	}
	return text.String()
}

func (m meddler) reshape(o scene.Object) {
	shaped, isShaped := o.(scene.Shaped)
	if other, ok := m.object().(scene.Shaped); ok && isShaped {
		shaped.Area().Shape = other.Area().Shape
	}
	if source, ok := o.(*scene.Source); ok {
		source.Line = !source.Line
		source.To.X++
	}
}

func (m meddler) edit(s scene.Scene) scene.Scene {
	if len(s.Objects) == 0 {
		return s.Add(m.object())
	}
	k := m.IntN(len(s.Objects))
	switch m.IntN(13) {
	case 0:
		*pick(m.Rand, &s.Title, &s.Notes) = m.words()
	case 1:
		m.set(slices.Concat(s.Domain.Properties(s.Physics), s.Settings()))
	case 2:
		s.Domain = s.Domain.WithSides(pick(m.Rand, scene.Sides(s.Physics)...))
	case 3, 4:
		m.set(s.View.Properties(s.Physics))
	case 5, 6:
		return s.Add(m.object())
	case 7, 8:
		return s.Remove(k)
	case 9:
		return s.Edit(k, m.reshape)
	default:
		return s.Edit(k, func(o scene.Object) { m.set(o.Properties()) })
	}
	return s
}

// edits returns a valid scene after some tries.
func (m meddler) edits(s scene.Scene, tries int) scene.Scene {
	for range tries {
		next := m.edit(s)
		if next.Validate() == nil {
			s = next
		}
	}
	return s
}

func TestRandomEditsOfRandomLayouts(t *testing.T) {
	var stock []scene.Scene
	for _, example := range assets.Examples() {
		s := read(t, example.Text).Scene
		s.Objects = s.Objects[:min(len(s.Objects), 6)]
		s.Notes = "Two\nlines"
		stock = append(stock, s)
	}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		hand := meddler{random, stock}
		w := typist{Rand: random}
		text := w.write(t, hand.edits(pick(random, stock...), 15))
		text = strings.ReplaceAll(text, "\n", pick(random, "\n", "\r\n"))
		text = pick(random, "", "\uFEFF") + pick(random, text, strings.TrimRight(text, "\r\n"))
		m := read(t, text)
		expectSaved(t, m, m.Scene, text)

		s := hand.edits(m.Scene, 1+random.IntN(20))
		result := saved(t, m, s)
		if read(t, result).Scene.Text() != s.Text() {
			t.Fatalf("seed %d saved another scene:\n%s", seed, result)
		}
		expectComments(t, w.comments, m, s, result)
		// As after a reload is undone, all objects differ, and maybe the physics.
		other := pick(random, stock...)
		if len(other.Parameters) == 0 || len(m.Scene.Parameters) == 0 { // or else their order may need the plain text
			saved(t, m, other)
		}
	}
}

// expectComments fails if a comment has outlived its object, or is lost although its line cannot have been removed.
func expectComments(t *testing.T, owners []int, m *Manuscript, s scene.Scene, result string) {
	t.Helper()
	for comment, owner := range owners {
		before, _, _ := strings.Cut(m.File.Text, mark(comment))
		onOwnLine := before == "" || strings.HasSuffix(before, "\n")
		mustStay := onOwnLine
		deleted := false
		if owner >= 0 {
			k := s.Index(m.Scene.ID(owner))
			deleted = k < 0
			mustStay = !deleted && scene.SameObject(s.Objects[k], m.Scene.Objects[owner])
		}
		stayed := strings.Contains(result, mark(comment))
		if stayed && deleted || mustStay && !stayed {
			t.Fatalf("comment %d stayed: %v, from:\n%s\nto:\n%s", comment, stayed, m.File.Text, result)
		}
	}
}
