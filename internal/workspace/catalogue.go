package workspace

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"fieldlab/assets"
	"fieldlab/internal/document"
	"fieldlab/internal/physics"
	"fieldlab/internal/spelling"
	"fieldlab/sim/scene"
)

// Exhibit is a scene that the gallery offers.
type Exhibit struct {
	Title       string
	Description string      // in Markdown
	Pictured    scene.Scene // in its thumbnail
	Opens       Opened

	searched string // all its words
}

// Shelf is a group of exhibits: the templates, or the examples of a topic.
type Shelf struct {
	Name     string
	Exhibits []*Exhibit
}

// TemplateShelf is the place of the templates among the [Shelves].
const TemplateShelf = 0

//go:embed templates
var templates embed.FS

// Shelves returns the templates, and then the topics.
var Shelves = sync.OnceValue(func() []Shelf {
	shelves := []Shelf{templateShelf()}
	for _, topic := range Topics() {
		shelf := Shelf{Name: topic.Name}
		for _, example := range topic.Examples {
			shelf.Exhibits = append(shelf.Exhibits, exhibitOf(example, topic.Name))
		}
		shelves = append(shelves, shelf)
	}
	return shelves
})

// templateShelf returns scenes to start from. Their titles, notes and plucks are for the gallery, and stay there.
func templateShelf() Shelf {
	shelf := Shelf{Name: "New scene"}
	files, _ := fs.Glob(templates, "templates/*.toml") // embedded files cannot fail
	for _, file := range files {
		text, _ := templates.ReadFile(file)
		d, _ := document.OfExample(assets.Example{Name: untitled, Text: string(text)}) // the tests open each
		exhibit := exhibitOf(JustRead(d), "new template")
		exhibit.Opens.Scene = bare(d.Scene)
		shelf.Exhibits = append(shelf.Exhibits, exhibit)
	}
	return shelf
}

func bare(s scene.Scene) scene.Scene {
	s.Title = ""
	s.Notes = ""
	for k, o := range slices.Backward(s.Objects) {
		if physics.RoleOf(o.Kind()) == physics.Disturbance {
			s = s.Remove(k)
		}
	}
	return s
}

func exhibitOf(o Opened, topic string) *Exhibit {
	s := o.Scene
	description, _, _ := strings.Cut(s.Notes, "\n\n")
	return &Exhibit{
		Title:       s.Title,
		Description: description,
		Pictured:    s,
		Opens:       o,
		searched:    searchable(strings.Join([]string{s.Title, o.Name, topic, s.Physics, s.Notes}, " ")),
	}
}

// searchable returns the words of a text in one spelling.
func searchable(text string) string {
	words := strings.Fields(strings.NewReplacer("-", " ", "’", "", "'", "", "$", "", "*", "").Replace(text))
	for k, word := range words {
		words[k] = spelling.Standard(word)
	}
	return strings.Join(words, " ")
}

// Search returns the exhibits that hold every word of a query, first those that have them in their title.
func Search(query string) []*Exhibit {
	words := strings.Fields(searchable(query))
	holdsAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var byTitle, others []*Exhibit
	shelves := Shelves()
	for _, shelf := range slices.Concat(shelves[TemplateShelf+1:], shelves[:TemplateShelf+1]) {
		for _, e := range shelf.Exhibits {
			switch {
			case holdsAll(searchable(e.Title)):
				byTitle = append(byTitle, e)
			case holdsAll(e.searched):
				others = append(others, e)
			}
		}
	}
	return append(byTitle, others...)
}

// ShelfOf returns the place of a document's topic or, if it is no example, of the first topic of its physics.
func ShelfOf(d document.Document) int {
	for _, name := range []string{d.Name, physics.Of(d.Scene.Physics).Starter} {
		for k, shelf := range Shelves() {
			isIt := func(e *Exhibit) bool { return e.Opens.Name == name }
			if k != TemplateShelf && slices.ContainsFunc(shelf.Exhibits, isIt) {
				return k
			}
		}
	}
	return TemplateShelf + 1
}
