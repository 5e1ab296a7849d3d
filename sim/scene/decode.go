package scene

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fieldlab/internal/physics"
)

const (
	// Version is the newest version of the scene file that this package reads.
	// A scene is written as version 1 unless it uses something newer.
	Version = 2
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
	top, err := parse(string(text))
	if err != nil {
		return Scene{}, err
	}
	s, err := decodeScene(top)
	if err != nil {
		return Scene{}, err
	}
	return s, s.Validate()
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
	known := []string{"version", "title", "notes", "physics", "parameters", "domain", name, "view", experimentTable}
	if err := top.onlyHas(append(known, Kinds(name)...), name); err != nil {
		return Scene{}, fmt.Errorf("with physics = %q: %w", name, err)
	}
	s.Parameters, err = readParameters(top["parameters"])
	if err != nil {
		return Scene{}, fmt.Errorf("[parameters]: %w", err)
	}
	r := reader{scene: &s, values: s.Values()}
	for _, section := range s.sections() {
		if err := r.section(top, section); err != nil {
			return Scene{}, section.locate(err)
		}
	}
	if err := s.Experiment.read(top[experimentTable]); err != nil {
		return Scene{}, inExperiment(err)
	}
	var entries []Entry
	for _, kind := range physics.AllKinds() {
		ofKind, err := r.objects(kind.Name, top[kind.Name])
		if err != nil {
			return Scene{}, err
		}
		entries = append(entries, ofKind...)
	}
	return s.AddEntries(entries...), nil
}

// reader reads the tables of a scene whose physics and parameters are known.
type reader struct {
	scene  *Scene
	values map[string]float64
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
		hint := top.misspelling([]string{"physics"})
		return "", fmt.Errorf("physics is missing: put physics = %s at the top%s", strings.Join(quoted, " or "), hint)
	}
	var name string
	err := top.read(physicsProperty(&name))
	return name, err
}

func (r reader) section(top table, s section) error {
	if s.name == "" {
		return top.read(s.properties...)
	}
	inner, err := newTable(top[s.name])
	if err != nil {
		return err
	}
	if kind, ok := inner["boundary"].(string); ok {
		inner["boundary"] = map[string]any{"left": kind, "right": kind, "bottom": kind, "top": kind}
	}
	return r.all(inner, s.properties, &r.scene.Formulas)
}

// objects reads the tables of one kind of object.
func (r reader) objects(kind string, tables any) ([]Entry, error) {
	list, ok := asList(tables)
	if !ok {
		return nil, fmt.Errorf("%s must be written [[%s]], with double brackets, once for each", kind, kind)
	}
	entries := make([]Entry, len(list))
	for k, item := range list {
		entries[k] = NewEntry(blanks[kind]())
		if err := r.object(&entries[k], item); err != nil {
			return nil, fmt.Errorf("%s %d: %w", kind, k+1, err)
		}
	}
	return entries, nil
}

func (r reader) object(e *Entry, value any) error {
	t, err := newTable(value)
	if err != nil {
		return err
	}
	if v, ok := e.Object.(variant); ok {
		if err := t.chooseForm(v); err != nil {
			return err
		}
	}
	return r.all(t, r.scene.PropertiesOfEntry(e), &e.Formulas)
}

// all sets properties from a table, which must hold nothing else, and keeps the formulas that give them.
func (r reader) all(t table, properties []Property, formulas *Formulas) error {
	var known []string
	for _, p := range properties {
		if p.Key != "" {
			known = append(known, p.Key)
		}
	}
	flat := t.flattened()
	if err := flat.onlyHas(known, r.scene.Physics); err != nil {
		return err
	}
	for _, p := range properties {
		if err := flat.readOne(p, r.values, formulas); err != nil {
			return err
		}
	}
	return nil
}

// chooseForm lets an object take the form that the table's keys ask for. A misspelt key may be why there is none.
func (t table) chooseForm(v variant) error {
	var missing []string
	err := v.choose(func(key string) bool {
		if !t.has(key) {
			missing = append(missing, key)
		}
		return t.has(key)
	})
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w%s", err, t.misspelling(missing))
}
