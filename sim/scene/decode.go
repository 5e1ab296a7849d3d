package scene

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fieldlab/internal/physics"
)

const (
	// Version is the newest version of the scene file that this package reads, and the one that it writes.
	Version = 1
	// MaxBytes is the size of the largest scene file.
	MaxBytes = 4 << 20
)

// Load reads and validates a scene file.
func Load(path string) (Scene, error) {
	file, err := os.Open(path)
	if err != nil {
		return Scene{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	s, err := Decode(file)
	if err != nil {
		return Scene{}, fmt.Errorf("%s: %w", path, err)
	}
	s.Folder, err = filepath.Abs(filepath.Dir(path))
	return s, err
}

// Decode reads and validates the text of a scene file.
func Decode(r io.Reader) (Scene, error) {
	utf8 := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(utf8, MaxBytes+1))
	if err != nil {
		return Scene{}, err
	}
	if len(text) > MaxBytes {
		return Scene{}, fmt.Errorf("a scene file may have at most %d MiB", MaxBytes>>20)
	}
	top, err := parse(text)
	if err != nil {
		return Scene{}, err
	}
	s, err := decodeScene(top)
	if err != nil {
		return Scene{}, err
	}
	return s, s.Validate()
}

func parse(text []byte) (table, error) {
	if tooDeep(text) {
		return nil, fmt.Errorf("brackets or dotted keys go more than %d deep, so this is not a scene", maxDepth)
	}
	var raw map[string]any
	if err := toml.Unmarshal(text, &raw); err != nil {
		return nil, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	return newTable(raw)
}

// maxDepth is far beyond any scene, and far short of what would stall the TOML parser or exhaust its stack.
const maxDepth = 1000

// tooDeep estimates how far brackets and dotted keys nest. It does not tell strings and comments from the rest.
func tooDeep(text []byte) bool {
	brackets, dots := 0, 0
	for _, c := range text {
		switch c {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets = max(brackets-1, 0)
		case '.':
			dots++
		case ',', '=', '\n':
			dots = 0
		}
		if brackets+dots > maxDepth {
			return true
		}
	}
	return false
}

func decodeScene(top table) (Scene, error) {
	if err := checkVersion(top); err != nil {
		return Scene{}, err
	}
	name, err := readPhysics(top)
	if err != nil {
		return Scene{}, err
	}
	s := New(name)
	known := []string{"version", "title", "notes", "physics", "domain", name, "view"}
	if err := top.onlyHas(append(known, Kinds(name)...)); err != nil {
		return Scene{}, fmt.Errorf("with physics = %q: %w", name, err)
	}
	for _, section := range s.sections() {
		if err := top.readSection(section); err != nil {
			return Scene{}, section.locate(err)
		}
	}
	for _, kind := range physics.AllKinds() {
		objects, err := readObjects(kind.Name, top[kind.Name])
		if err != nil {
			return Scene{}, err
		}
		s.Objects = append(s.Objects, objects...)
	}
	return s, nil
}

func checkVersion(top table) error {
	version := Version
	if err := top.read(Property{Key: "version", Value: &version, Rule: Positive}); err != nil {
		return err
	}
	if version > Version {
		const format = "version is %d, and this Fieldlab reads up to version %d: install a newer one"
		return fmt.Errorf(format, version, Version)
	}
	return nil
}

func readPhysics(top table) (string, error) {
	if !top.has("physics") {
		var quoted []string
		for _, name := range physics.Names() {
			quoted = append(quoted, strconv.Quote(name))
		}
		return "", errors.New("physics is missing: put physics = " + strings.Join(quoted, " or ") + " at the top")
	}
	var name string
	err := top.read(physicsProperty(&name))
	return name, err
}

func (t table) readSection(s section) error {
	if s.name == "" {
		return t.read(s.properties...)
	}
	inner, err := newTable(t[s.name])
	if err != nil {
		return err
	}
	if kind, ok := inner["boundary"].(string); ok {
		inner["boundary"] = map[string]any{"left": kind, "right": kind, "bottom": kind, "top": kind}
	}
	return inner.readAll(s.properties)
}

// readObjects reads the tables of one kind of object.
func readObjects(kind string, tables any) ([]Object, error) {
	list, ok := asList(tables)
	if !ok {
		return nil, fmt.Errorf("%s must be written [[%s]], with double brackets, once for each", kind, kind)
	}
	var objects []Object
	for k, item := range list {
		o := blanks[kind]()
		if err := readObject(o, item); err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, k+1, err)
		}
		objects = append(objects, o)
	}
	return objects, nil
}

func readObject(o Object, value any) error {
	t, err := newTable(value)
	if err != nil {
		return err
	}
	if v, ok := o.(variant); ok {
		if err := v.choose(t.has); err != nil {
			return err
		}
	}
	return t.readAll(o.Properties())
}
