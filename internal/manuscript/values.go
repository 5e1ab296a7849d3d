package manuscript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fieldlab/sim/scene"
)

// scope holds the properties that a table may give, with keys that start from it.
type scope []scene.Property

func (s scope) under(name string) scope {
	var inner scope
	for _, p := range s {
		if rest, ok := strings.CutPrefix(p.Key, name+"."); ok {
			p.Key = rest
			inner = append(inner, p)
		}
	}
	return inner
}

// find returns the property of a key or, for a table, the first of its properties. It has no value if there is none.
func (s scope) find(name string) scene.Property {
	k := slices.IndexFunc(s, func(p scene.Property) bool { return p.Key == name || strings.HasPrefix(p.Key, name+".") })
	if k < 0 {
		return scene.Property{}
	}
	return s[k]
}

// scopeOf returns the properties of a scene's top level.
func scopeOf(s scene.Scene) scope {
	all := scope{{Key: "title", Value: &s.Title}, {Key: "notes", Value: &s.Notes}}
	tables := map[string][]scene.Property{
		"domain":  s.Domain.Properties(s.Physics),
		s.Physics: s.Settings(),
		"view":    s.View.Properties(s.Physics),
	}
	for _, p := range s.Parameters {
		tables["parameters."+p.Name] = p.Properties()
	}
	for name, properties := range tables {
		for _, p := range properties {
			p.Key = name + "." + p.Key
			all = append(all, p)
		}
	}
	return all
}

// defaultOf returns the value of a property that the plain text leaves out, or nil if only its absence can say that.
func defaultOf(p scene.Property) *node {
	if p.Inherits {
		return nil
	}
	switch v := p.Value.(type) {
	case *bool:
		return &node{raw: strconv.FormatBool(*v)}
	case *int:
		return &node{raw: strconv.Itoa(*v)}
	case *string:
		if *v == "" {
			return nil
		}
		return &node{raw: strconv.Quote(*v), content: *v}
	}
	var numbers []*node
	for _, v := range p.Numbers() {
		numbers = append(numbers, &node{raw: strings.Replace(fmt.Sprint(*v), "e-0", "e-", 1)})
	}
	switch len(numbers) {
	case 1:
		return numbers[0]
	case 2:
		return &node{form: list, children: numbers, raw: "[" + numbers[0].raw + ", " + numbers[1].raw + "]"}
	}
	return nil
}

// asTable returns a single value as the table that it stands for: a parameter's value, or the kind of all four sides.
func asTable(single *node, properties scope) *node {
	if single == nil || single.form != scalar {
		return single
	}
	value := properties.find("value")
	if value.Value != nil {
		properties = scope{value}
	}
	all := &node{form: table}
	for _, p := range properties {
		all.children = append(all.children, &node{name: p.Key, raw: single.raw, content: single.content})
	}
	return all
}

// unescaped spares a string of several lines the escapes that only one of a single line needs.
var unescaped = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\u0009`, "\t", `\u000D`+"\n", "\r\n")

// requoted returns a new value in the kind of quotes that the old one has, as far as those can hold it.
func requoted(old string, value *node, newline string) string {
	if !strings.HasPrefix(value.raw, `"`) {
		return value.text()
	}
	content := value.content
	isLong := strings.Contains(content, "\n") || strings.HasPrefix(old, `"""`) || strings.HasPrefix(old, `'''`)
	isLiteral := strings.HasPrefix(old, "'") && isPrintable(content)
	if !isLong {
		if isLiteral && !strings.Contains(content, "'") {
			return "'" + content + "'"
		}
		return value.raw
	}
	opening := newline // which is not a part of the string
	startsAtOnce := len(old) > 3 && old[0] == old[1] && !strings.ContainsAny(old[3:4], "\r\n")
	if startsAtOnce && strings.TrimLeft(content, "\r\n") == content {
		opening = ""
	}
	if isLiteral && !strings.Contains(content+"''", "'''") {
		return "'''" + opening + content + "'''"
	}
	escaped := value.raw[1 : len(value.raw)-1]
	if strings.Contains(content, "\n") {
		escaped = escaped[len(`""`+"\n") : len(escaped)-len(`""`)]
	}
	if !strings.Contains(content+`""`, `"""`) {
		escaped = unescaped.Replace(escaped)
	}
	return `"""` + opening + escaped + `"""`
}

// isPrintable reports whether a text needs no escapes for its control characters.
func isPrintable(text string) bool {
	needsEscape := func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' }
	return !strings.ContainsFunc(strings.ReplaceAll(text, "\r\n", "\n"), needsEscape)
}
