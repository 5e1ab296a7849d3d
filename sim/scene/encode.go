package scene

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fieldlab/sim/field"
)

// Text returns the scene as a file, which [Decode] reads back to the bit. Defaults are left out.
func (s Scene) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "version = %d\n", Version)
	defaults := New(s.Physics)
	for k, section := range s.sections() {
		lines := assignments(section.properties, defaults.sections()[k].properties)
		if section.name == "domain" {
			lines = s.Domain.assignments(section.properties)
		}
		if section.name != "" && lines != "" {
			fmt.Fprintf(&out, "\n[%s]\n", section.name)
		}
		out.WriteString(lines)
	}
	for _, o := range s.Objects {
		fmt.Fprintf(&out, "\n[[%s]]\n%s", o.Kind(), assignments(o.Properties(), kinds[kindIndex(o)].blank().Properties()))
	}
	return out.String()
}

// InFolder returns the scene as it must be to be saved in another folder, where it still finds its files.
func (s Scene) InFolder(folder string) Scene {
	for k, o := range s.Objects {
		if d, ok := o.(*DensityFile); ok && !filepath.IsAbs(d.File) {
			path := s.Path(d.File)
			if relative, err := filepath.Rel(folder, path); err == nil {
				path = filepath.ToSlash(relative)
			}
			s = s.Edit(k, func(o Object) { o.(*DensityFile).File = path })
		}
	}
	s.Folder = folder
	return s
}

// Path returns where a file that the scene names is.
func (s Scene) Path(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(s.Folder, filepath.FromSlash(file))
}

func (d Domain) assignments(properties []Property) string {
	if d != d.WithSides(d.Left) {
		return assignments(properties, nil)
	}
	isSide := func(p Property) bool { return strings.HasPrefix(p.Key, "boundary.") }
	return assignments(append(slices.DeleteFunc(properties, isSide), Property{Key: "boundary", Value: &d.Left}), nil)
}

// assignments returns a line for each key, with dotted keys gathered into an inline table.
func assignments(properties, defaults []Property) string {
	var keys []string
	values, inline := map[string]string{}, map[string][]string{}
	for _, p := range properties {
		isDefault := slices.ContainsFunc(defaults, func(d Property) bool { return d.Key == p.Key && d.text() == p.text() })
		if p.Key == "" || isDefault && !p.Required {
			continue
		}
		key, inner, dotted := strings.Cut(p.Key, ".")
		if values[key] == "" {
			keys = append(keys, key)
		}
		if values[key] = p.text(); dotted {
			inline[key] = append(inline[key], inner+" = "+p.text())
			values[key] = "{ " + strings.Join(inline[key], ", ") + " }"
		}
	}
	var out strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&out, "%s = %s\n", key, values[key])
	}
	return out.String()
}

func (p Property) text() string {
	switch v := p.Value.(type) {
	case *float64:
		return number(*v)
	case *int:
		return strconv.Itoa(*v)
	case *bool:
		return strconv.FormatBool(*v)
	case *string:
		return quote(*v)
	case *[]field.Point:
		points := make([]string, len(*v))
		for k := range points {
			points[k] = Property{Value: &(*v)[k]}.text()
		}
		return "[" + strings.Join(points, ", ") + "]"
	default:
		return "[" + number(*p.Numbers()[0]) + ", " + number(*p.Numbers()[1]) + "]"
	}
}

var shortExponent = strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e")

func number(v float64) string {
	if v == 0 && math.Signbit(v) {
		return "-0.0" // the integer -0 has no sign
	}
	return shortExponent.Replace(strconv.FormatFloat(v, 'g', -1, 64))
}

// quote returns a TOML string. Text of several lines keeps them.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r != '\n' && unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	if strings.Contains(text, "\n") {
		return `"""` + "\n" + out.String() + `"""`
	}
	return `"` + out.String() + `"`
}
