package release

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/cli"
)

const fixtures = "testdata/release1"

// listed returns the lines of a fixture, without comments and empty lines.
func listed(t *testing.T, name string) []string {
	t.Helper()
	text := check.Must(os.ReadFile(filepath.Join(fixtures, name)))(t)
	var lines []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		t.Fatalf("%s lists nothing", name)
	}
	return lines
}

// succeed runs a command line in which OUT stands for an empty folder, and returns what it prints.
func succeed(t *testing.T, line string) string {
	t.Helper()
	arguments := strings.Fields(line)
	for k, argument := range arguments {
		if name, ok := strings.CutPrefix(argument, "OUT/"); ok {
			arguments[k] = filepath.Join(t.TempDir(), name)
		}
	}
	var out, complaints strings.Builder
	environment := cli.Environment{Out: &out, Err: &complaints, Metadata: `Details.Version = "1.2.3"`}
	status := cli.Main(t.Context(), arguments, environment)
	if status != 0 {
		t.Errorf("fieldlab %s: status %d: %s", line, status, &complaints)
	}
	return out.String()
}

// The help is printed only once the whole line has been understood, and then nothing is run.
func TestCommandsAndFlagsRemain(t *testing.T) {
	for _, line := range listed(t, "flags.txt") {
		help := succeed(t, line+" --help")
		// A word that is no command would pass as a file for the window.
		usage := "Usage: fieldlab " + line
		if !strings.Contains(line, "-") && !strings.HasPrefix(help, usage) {
			t.Errorf("there is no command %q", line)
		}
	}
}

func TestExamplesRemain(t *testing.T) {
	for _, name := range listed(t, "examples.txt") {
		succeed(t, "examples "+name)
	}
}

// keys is a set of paths into JSON, each with its type, such as "probes[].value number".
type keys map[string]bool

func (found keys) add(path string, value any) {
	kind := "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for key, inner := range value {
			found.add(strings.TrimPrefix(path+"."+key, "."), inner)
		}
	case []any:
		kind = "list"
		for _, inner := range value {
			found.add(path+"[]", inner)
		}
	case string:
		kind = "string"
	case float64:
		kind = "number"
	case bool:
		kind = "boolean"
	}
	found[path+" "+kind] = true
}

// requireKeys fails unless a command line prints some keys with --json.
func requireKeys(t *testing.T, line string, want ...string) {
	t.Helper()
	found := keys{}
	for text := range strings.Lines(succeed(t, line+" --json")) {
		var reply any
		check.OK(t, json.Unmarshal([]byte(text), &reply))
		found.add("", reply)
	}
	for _, key := range want {
		if !found[key] {
			t.Errorf("fieldlab %s --json lacks %q", line, key)
		}
	}
}

func TestJSONKeysRemain(t *testing.T) {
	sections := strings.Split(strings.Join(listed(t, "json.txt"), "\n"), "$ ")[1:]
	t.Chdir(fixtures)
	for k, section := range sections {
		lines := strings.Split(strings.TrimSpace(section), "\n")
		name := fmt.Sprint(k, "-", strings.Fields(lines[0])[0])
		t.Run(name, func(t *testing.T) { requireKeys(t, lines[0], lines[1:]...) })
	}
}

func TestJSONKeysOfAGPURemain(t *testing.T) {
	check.NeedGPU(t)
	requireKeys(t, "devices", "devices[].compute_capability string")
	requireKeys(t, "lessons butterfly --device gpu",
		"results.clock_mhz number", "results.memory_bytes number", "results.compute_capability number")
}
