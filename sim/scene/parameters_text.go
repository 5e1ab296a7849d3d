package scene

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"

	"fieldlab/internal/spelling"
)

// namedValue is a line of [parameters].
type namedValue struct {
	name  string
	value any
}

// orderParameters turns the table of parameters into a list, since the order of its lines is that of the sliders.
func orderParameters(top map[string]any, keys []toml.Key) {
	lists := map[string][]namedValue{}
	for _, key := range keys {
		if len(key) < 2 || spelling.Standard(key[0]) != "parameters" {
			continue
		}
		lines, _ := top[key[0]].(map[string]any)
		if value, ok := lines[key[1]]; ok {
			lists[key[0]] = append(lists[key[0]], namedValue{key[1], value})
			delete(lines, key[1])
		}
	}
	for heading, list := range lists {
		top[heading] = list
	}
}

func readParameters(value any) ([]Parameter, error) {
	lines, ok := value.([]namedValue)
	if !ok {
		_, err := newTable(value)
		return nil, err
	}
	parameters := make([]Parameter, len(lines))
	for k, line := range lines {
		parameters[k].Name = line.name
		if err := parameters[k].read(line.value); err != nil {
			return nil, fmt.Errorf("%s: %w", excerpt(line.name, 0), err)
		}
	}
	return Derive(parameters)
}

func (p *Parameter) read(value any) error {
	if _, isTable := value.(map[string]any); !isTable {
		value = map[string]any{"value": value}
	}
	t, err := newTable(value)
	if err != nil {
		return err
	}
	p.Unit, _ = t["unit"].(string) // the other keys may be quantities in it
	if text, ok := t["value"].(string); ok {
		_, f, err := readNumber(text, p.Unit)
		if err != nil && p.Unit == "" && likeQuantity.MatchString(text) {
			return errors.New(`a quantity needs its SI unit beside it, as in { value = "5 cm", unit = "m" }`)
		}
		if f != nil && len(f.Names()) > 0 {
			p.Formula = strings.TrimSpace(text)
			t["value"] = 0.0
		}
	}
	if err := t.onlyHas([]string{"value", "range", "step", "unit", "label"}, ""); err != nil {
		return err
	}
	return t.read(p.Properties()...)
}

// parametersText returns the table of some parameters, after an empty line, or nothing if there is none.
func parametersText(parameters []Parameter) string {
	if len(parameters) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n[parameters]\n")
	for _, p := range parameters {
		name := p.Name
		if strings.ContainsFunc(name, func(r rune) bool { return r > 'z' }) { // a bare key is ASCII
			name = quote(name)
		}
		fmt.Fprintf(&out, "%s = %s\n", name, p.text())
	}
	return out.String()
}

func (p Parameter) text() string {
	properties := p.Properties()
	if p.Formula != "" {
		properties[0].Formulas = map[int]string{0: p.Formula}
	}
	var parts []string
	for _, property := range properties {
		if property.isSaved(new(Parameter).Properties()) {
			parts = append(parts, property.Key+" = "+property.text())
		}
	}
	if len(parts) == 1 {
		return properties[0].text()
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
