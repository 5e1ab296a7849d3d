package document

import (
	"fieldlab/assets"
	"fieldlab/internal/spelling"
)

// ExampleHint returns " (did you mean …?)" for a name that is nearly that of an example, or nothing.
func ExampleHint(name string) string {
	var names []string
	for _, e := range assets.Examples() {
		names = append(names, e.Name)
	}
	return spelling.Hint(name, names)
}

// fileHint does the same for a scene file whose ending was left out, or was added unseen by a text editor.
func fileHint(name string) string {
	for _, ending := range []string{".toml", ".txt", ".toml.txt"} {
		if isFile(name + ending) {
			return spelling.Suggest(name + ending)
		}
	}
	return ""
}
