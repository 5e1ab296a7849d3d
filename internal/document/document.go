// Package document opens whatever a user can name: a scene, an example, a figure or a field file.
package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fieldlab/assets"
	"fieldlab/internal/formats"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Document is a scene or, with Data, a field from a file and a scene that only says how to look at it.
type Document struct {
	Scene scene.Scene
	Data  *field.Field
	Name  string
	Path  string // where Save writes; empty unless it came from a scene file
}

// Open reads a file or, if there is none of that name, an example. A folder, say of results, does not hide an example.
func Open(name string) (Document, error) {
	info, err := os.Stat(name)
	if isFolder := err == nil && info.IsDir(); isFolder || errors.Is(err, fs.ErrNotExist) {
		if example, ok := FindExample(name); ok {
			return OfExample(example)
		}
		return Document{}, fmt.Errorf(`%s: there is no such file or example ("fieldlab examples" lists those)`, name)
	}
	d := Document{Name: filepath.Base(name)}
	switch {
	case formats.IsField(name):
		data, err := formats.ReadField(name)
		return OfField(name, data), err
	case formats.Extension(name) == ".png":
		d.Scene, err = inFigure(name)
	default:
		if d.Scene, err = scene.Load(name); err == nil {
			d.Path, err = filepath.Abs(name)
		}
	}
	return d, err
}

// OfField returns the document of a field that was read from a path.
func OfField(path string, data *field.Field) Document {
	return Document{Scene: Viewer(), Data: data, Name: filepath.Base(path)}
}

// Viewer returns the scene through which a field file is looked at.
func Viewer() scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.View.Contours = false
	return s
}

// FindExample returns the example of a name, in any letter case.
func FindExample(name string) (assets.Example, bool) {
	for _, e := range assets.Examples() {
		if strings.EqualFold(e.Name, name) {
			return e, true
		}
	}
	return assets.Example{}, false
}

// OfExample opens an example.
func OfExample(e assets.Example) (Document, error) {
	s, err := scene.Decode(strings.NewReader(e.Text))
	return Document{Scene: s, Name: e.Name}, err
}

func inFigure(path string) (s scene.Scene, err error) {
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := formats.SceneInPNG(file)
	if err == nil {
		s, err = scene.Decode(text)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	s.Folder, err = filepath.Abs(filepath.Dir(path))
	return s, err
}

// TextFor returns a scene as it must be written to be found whole from a path.
func TextFor(s scene.Scene, path string) string {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return s.Text()
	}
	return s.InFolder(folder).Text()
}

// Save writes a scene file atomically.
func Save(s scene.Scene, path string) error {
	text := TextFor(s, path)
	if len(text) > scene.MaxBytes {
		return fmt.Errorf("the scene is too large to be read again (%d MiB at most): delete some objects", scene.MaxBytes>>20)
	}
	return formats.WriteText(path, text)
}

// Place gives a field without coordinates those of a grid of its shape. It leaves any other as it is.
func Place(f *field.Field, g field.Grid) {
	if f != nil && f.AxisUnit == "" && f.X.N == g.X.N && f.Y.N == g.Y.N {
		f.Grid, f.AxisUnit = g, "m"
	}
}
