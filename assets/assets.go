// Package assets holds the icon and the example scenes.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

// Icon is the application's icon, as a PNG file.
//
//go:embed icon.png
var Icon []byte

//go:embed examples
var examples embed.FS

// Example is a scene file that comes with Fieldlab.
type Example struct{ Name, Topic, Text string }

// Examples returns all examples, in the order of a course. The file examples/2-some-topic/05-name.toml
// has the name "name" and the topic "Some topic"; the numbers only set the order.
func Examples() []Example {
	var all []Example
	files, _ := fs.Glob(examples, "examples/*/*.toml") // embedded files cannot fail
	for _, file := range files {
		text, _ := examples.ReadFile(file)
		_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".toml"), "-")
		_, topic, _ := strings.Cut(path.Base(path.Dir(file)), "-")
		topic = strings.ToUpper(topic[:1]) + strings.ReplaceAll(topic[1:], "-", " ")
		all = append(all, Example{Name: name, Topic: topic, Text: string(text)})
	}
	return all
}
