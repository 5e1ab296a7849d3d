// Package document opens whatever a user can name: a scene, an example, a figure or a field file.
package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fieldlab/assets"
	"fieldlab/internal/formats"
	"fieldlab/internal/manuscript"
	"fieldlab/internal/spelling"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Document is a scene or, with Data, a field from a file and a scene that only says how to look at it.
type Document struct {
	Scene  scene.Scene
	Data   *field.Field
	Name   string
	Path   string // where Save writes; empty unless it came from a scene file
	Origin Origin // of Data

	Manuscript *manuscript.Manuscript // the text that the scene was read from, or nil
}

// Origin says where a field was read from and how, so that it can be shown and read again with another choice.
type Origin struct {
	Path     string
	Choice   formats.Choice
	How      string
	Warnings []string
}

// ErrDrawing reports a picture that is no document, but may be traced.
var ErrDrawing = errors.New(`to trace a drawing, drop it on the window or use "fieldlab import"`)

// Open reads a file or, if there is none of that name, an example. A folder, say of results, does not hide an example.
func Open(name string) (Document, error) {
	switch {
	case !isFile(name):
		return openExample(name)
	case formats.IsField(name):
		return OpenField(name, formats.Choice{})
	case formats.Extension(name) == ".png":
		return openFigure(name)
	case formats.Extension(name) == ".svg" || formats.Extension(name) == ".bmp":
		return Document{}, fmt.Errorf("%s is not a scene: %w", name, ErrDrawing)
	}
	return openScene(name)
}

// isFile is also true where it cannot be found out, so that opening the file gives the reason.
func isFile(name string) bool {
	info, err := os.Stat(name)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return !info.IsDir()
}

func openExample(name string) (Document, error) {
	example, ok := FindExample(name)
	if !ok {
		const format = `%s: there is no such file or example%s. "fieldlab examples" lists the examples`
		return Document{}, fmt.Errorf(format, name, cmp.Or(fileHint(name), ExampleHint(name)))
	}
	return OfExample(example)
}

// OpenField reads a field file. Where another choice would help, the error is a [*formats.ChoiceError].
func OpenField(path string, choice formats.Choice) (Document, error) {
	reading, err := formats.Read(path, choice)
	if err != nil {
		return Document{}, err
	}
	return OfReading(path, choice, reading), nil
}

// ReadScene reads the text of a scene that has no file, such as standard input. Its files are in the working folder.
func ReadScene(r io.Reader, name string) (Document, error) {
	m, err := manuscript.Read(r)
	if err != nil {
		return Document{}, fmt.Errorf("%s: %w", name, err)
	}
	m.Scene.Folder, err = os.Getwd()
	return Document{Scene: m.Scene, Name: name, Manuscript: m}, err
}

func openScene(path string) (Document, error) {
	m, err := manuscript.Load(path)
	if err != nil {
		return Document{}, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Document{}, err
	}
	return Document{Scene: m.Scene, Name: filepath.Base(path), Path: absolute, Manuscript: m}, nil
}

func openFigure(path string) (Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return Document{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := formats.SceneInPNG(file)
	if errors.Is(err, formats.ErrNoScene) {
		return Document{}, fmt.Errorf("%s: %w; %w", path, err, ErrDrawing)
	}
	if err != nil {
		return Document{}, fmt.Errorf("%s: %w", path, err)
	}
	s, err := scene.Decode(text)
	if err != nil {
		return Document{}, fmt.Errorf("%s: %w", path, err)
	}
	s.Folder, err = filepath.Abs(filepath.Dir(path))
	if err != nil {
		return Document{}, err
	}
	return Document{Scene: s, Name: filepath.Base(path)}, nil
}

// OfReading returns the document of a field that was read from a path.
func OfReading(path string, choice formats.Choice, r *formats.Reading) Document {
	return Document{
		Scene:  Viewer(),
		Data:   r.Field,
		Name:   filepath.Base(path),
		Origin: Origin{Path: path, Choice: choice, How: r.How, Warnings: r.Warnings},
	}
}

// Viewer returns the scene through which a field file is looked at.
func Viewer() scene.Scene {
	s := scene.New(scene.Electrostatics)
	s.View.Contours = false
	return s
}

// FindExample returns the example of a name, in any letter case and in British or American spelling.
func FindExample(name string) (assets.Example, bool) {
	for _, e := range assets.Examples() {
		if e.Name == spelling.Standard(name) {
			return e, true
		}
	}
	return assets.Example{}, false
}

// OfExample opens an example.
func OfExample(e assets.Example) (Document, error) {
	m, err := manuscript.Read(strings.NewReader(e.Text))
	if err != nil {
		return Document{}, err
	}
	return Document{Scene: m.Scene, Name: e.Name, Manuscript: m}, nil
}

// TextFor returns a scene as it must be written to be found whole from a path.
func TextFor(s scene.Scene, path string) string {
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return s.Text()
	}
	return s.InFolder(folder).Text()
}

// Save writes the plain text of a scene atomically.
func Save(s scene.Scene, path string) error {
	return Write(manuscript.File{Text: TextFor(s, path)}, path)
}

// Write writes a scene file atomically.
func Write(file manuscript.File, path string) error {
	if len(file.Text) > scene.MaxBytes {
		const mebibytes = scene.MaxBytes >> 20
		return fmt.Errorf("the scene is too large to be read again (%d MiB at most): delete some objects", mebibytes)
	}
	return formats.WriteText(path, file.Stored())
}

// Place gives a field without coordinates those of a grid of its shape. It leaves any other as it is.
func Place(f *field.Field, g field.Grid) {
	if f != nil && f.AxisUnit == "" && f.X.N == g.X.N && f.Y.N == g.Y.N {
		f.Grid = g
		f.AxisUnit = "m"
	}
}
