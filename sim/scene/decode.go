package scene

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fieldlab/sim/field"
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
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return Scene{}, err
	}
	if len(text) > MaxBytes {
		return Scene{}, fmt.Errorf("a scene file may have at most %d MiB", MaxBytes>>20)
	}
	if tooDeep(text) {
		return Scene{}, fmt.Errorf("brackets or dotted keys go more than %d deep, so this is not a scene", maxDepth)
	}
	var raw map[string]any
	if err := toml.Unmarshal(text, &raw); err != nil {
		return Scene{}, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	top, err := newTable(raw)
	if err != nil {
		return Scene{}, err
	}
	s, err := decodeScene(top)
	if err != nil {
		return Scene{}, err
	}
	return s, s.Validate()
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
	version, physics := Version, ""
	if err := top.read(Property{Key: "version", Value: &version, Rule: Positive}); err != nil {
		return Scene{}, err
	}
	if version > Version {
		return Scene{}, fmt.Errorf("version is %d, and this Fieldlab reads up to version %d: install a newer one", version, Version)
	}
	if !top.has("physics") {
		return Scene{}, errors.New(`physics is missing: put physics = "electrostatics" or "membrane" at the top`)
	}
	if err := top.read(Property{Key: "physics", Value: &physics, Choices: []string{Electrostatics, Membrane}}); err != nil {
		return Scene{}, err
	}
	s := New(physics)
	known := append([]string{"version", "title", "notes", "physics", "domain", physics, "view"}, Kinds(physics)...)
	if err := top.onlyHas(known); err != nil {
		return Scene{}, fmt.Errorf("with physics = %q: %w", physics, err)
	}
	for _, section := range s.sections() {
		if err := top.readSection(section); err != nil {
			return Scene{}, section.locate(err)
		}
	}
	for _, k := range kinds {
		name := k.blank().Kind()
		entries, ok := asList(top[name])
		if !ok {
			return Scene{}, fmt.Errorf("%s must be written [[%s]], with double brackets, once for each", name, name)
		}
		for number, entry := range entries {
			o := k.blank()
			if err := readObject(o, entry); err != nil {
				return Scene{}, fmt.Errorf("%s %d: %w", name, number+1, err)
			}
			s.Objects = append(s.Objects, o)
		}
	}
	return s, nil
}

// table is a TOML table with its keys in lower case.
type table map[string]any

func newTable(value any) (table, error) {
	raw, ok := value.(map[string]any)
	if !ok && value != nil {
		return nil, errors.New("it must be a single table of keys and values")
	}
	t := table{}
	for key, v := range raw {
		if key = strings.ToLower(key); t.has(key) {
			return nil, fmt.Errorf("%s is given twice, in different letter case: keep one", key)
		}
		t[key] = v
	}
	return t, nil
}

func (t table) has(key string) bool { return t[key] != nil }

func (t table) onlyHas(known []string) error {
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if k := slices.IndexFunc(known, func(k string) bool { return strings.HasPrefix(k, key+".") }); k >= 0 {
			return fmt.Errorf("%s must be a table of values, such as { %s = … }", key, known[k][len(key)+1:])
		}
		if !slices.Contains(known, key) {
			return fmt.Errorf("unknown key %q: use one of %s", key, strings.Join(known, ", "))
		}
	}
	return nil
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

func readObject(o Object, entry any) error {
	t, err := newTable(entry)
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

// readAll sets properties from the table, which must hold nothing else.
func (t table) readAll(properties []Property) error {
	flat := table{}
	for key, value := range t {
		inner, err := newTable(value)
		if err != nil || len(inner) == 0 {
			flat[key] = value
		}
		for name, v := range inner {
			flat[key+"."+name] = v
		}
	}
	var known []string
	for _, p := range properties {
		if p.Key != "" {
			known = append(known, p.Key)
		}
	}
	if err := flat.onlyHas(known); err != nil {
		return err
	}
	return flat.read(properties...)
}

func (t table) read(properties ...Property) error {
	for _, p := range properties {
		if !t.has(p.Key) {
			if p.Required {
				return fmt.Errorf("%s is missing: add it", p.Key)
			}
			continue
		}
		if want := p.set(t[p.Key]); want != "" {
			return fmt.Errorf("%s must be %s", p.Key, want)
		}
		p.Inherits = false
		if err := p.Check(); err != nil {
			return err
		}
	}
	return nil
}

// set stores a TOML value. If that has the wrong type, it returns a description of the right one.
func (p Property) set(value any) (want string) {
	var ok bool
	switch target := p.Value.(type) {
	case *float64:
		*target, ok = asNumber(value)
		want = "a number, without quotes or a unit"
	case *int:
		v, isNumber := asNumber(value)
		*target, ok = int(v), isNumber && v == math.Trunc(v) && math.Abs(v) < 1<<53
		want = "a whole number, without quotes"
	case *bool:
		*target, ok = value.(bool)
		want = "true or false"
	case *string:
		if *target, ok = value.(string); p.Choices != nil {
			*target = strings.ToLower(strings.TrimSpace(*target))
		}
		want = "text in quotes"
	case *[]field.Point:
		*target, ok = asPoints(value)
		want = "a list of points, such as [[0, 0], [1, 0], [0, 1]]"
	default:
		var pair field.Point
		pair, ok = asPoint(value)
		*p.Numbers()[0], *p.Numbers()[1] = pair.X, pair.Y
		want = "two numbers, such as [0, 0.5]"
	}
	if ok {
		return ""
	}
	return want
}

func asNumber(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	v, ok := value.(float64)
	return v, ok
}

func asPoint(value any) (field.Point, bool) {
	pair, _ := value.([]any)
	if len(pair) != 2 {
		return field.Point{}, false
	}
	x, okX := asNumber(pair[0])
	y, okY := asNumber(pair[1])
	return field.Point{X: x, Y: y}, okX && okY
}

func asPoints(value any) ([]field.Point, bool) {
	list, ok := value.([]any)
	points := make([]field.Point, len(list))
	for k := 0; ok && k < len(list); k++ {
		points[k], ok = asPoint(list[k])
	}
	return points, ok
}

// asList accepts an array of tables, however it was written.
func asList(value any) ([]any, bool) {
	list, ok := value.([]any)
	tables, areTables := value.([]map[string]any)
	for _, t := range tables {
		list = append(list, t)
	}
	return list, ok || areTables || value == nil
}
