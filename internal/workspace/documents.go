package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"fieldlab/assets"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

const untitled = "untitled"

// Opened is a document, and what is known of its file.
type Opened struct {
	document.Document
	version  string // of the file that it was read from
	restored bool   // whether it is unsaved work from an earlier run
	slide    string // what a lecture calls it, if it was opened as a slide
	resumed  *Draft // if not nil, the document as a lecture set it aside, in place of all else
}

// versionOf returns a text that changes whenever a file does, and is empty if there is no such file.
func versionOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), " ", info.Size())
}

// Open reads a file or an example. It may be slow, and any goroutine may call it.
func Open(name string) (Opened, error) {
	version := versionOf(name) // first, so that no later change goes unnoticed
	d, err := document.Open(name)
	return Opened{Document: d, version: version}, err
}

// JustRead returns a document that was read a moment ago.
func JustRead(d document.Document) Opened {
	return Opened{Document: d, version: versionOf(d.Path)}
}

// Blank returns an empty scene, as wide as a window has room for.
func Blank(p *physics.Physics) Opened {
	s := scene.New(p.Name)
	s.Domain.Min.X = -0.7
	s.Domain.Max.X = 0.7
	s.Domain.Cells = 448
	return JustRead(document.Document{Scene: s, Name: untitled})
}

// Starter returns the example that a physics opens on.
func Starter(p *physics.Physics) Opened {
	example, _ := document.FindExample(p.Starter)
	d, _ := document.OfExample(example) // the tests open every example
	return JustRead(d)
}

// Topic is a group of examples.
type Topic struct {
	Name     string
	Examples []Opened
}

// Topics returns all examples, in their order.
var Topics = sync.OnceValue(func() []Topic {
	var topics []Topic
	for _, example := range assets.Examples() {
		if len(topics) == 0 || topics[len(topics)-1].Name != example.Topic {
			topics = append(topics, Topic{Name: example.Topic})
		}
		d, _ := document.OfExample(example) // the tests open every example
		last := &topics[len(topics)-1]
		last.Examples = append(last.Examples, JustRead(d))
	}
	return topics
})

// slidesAround returns the scenes in a document's folder or, if it has no file, the examples.
func slidesAround(d document.Document) []string {
	if d.Path == "" {
		return exampleNames()
	}
	return scenesIn(filepath.Dir(d.Path))
}

// slideOf returns what opens a document again: its path or the name of its example. It is empty if nothing does.
func slideOf(d document.Document) string {
	_, isExample := document.FindExample(d.Name)
	if d.Path == "" && d.Data == nil && isExample {
		return d.Name
	}
	return d.Path
}

func exampleNames() []string {
	var names []string
	for _, example := range assets.Examples() {
		names = append(names, example.Name)
	}
	return names
}

func scenesIn(folder string) []string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no scenes
	var paths []string
	for _, entry := range entries {
		if formats.Extension(entry.Name()) == ".toml" && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
