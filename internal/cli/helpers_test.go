package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// samples are the files that the commands are tried on. A semicolon ends a line.
var samples = map[string]string{
	"charge.toml": `physics = "electrostatics"; title = "<b> & (50%)"; electrostatics.permittivity = 1
		domain = { cells = 64, y = [-0.375, 0.375] }
		[[charge]]; at = [0, 0]; q = 1; sigma = 0.05
		[[probe]]; at = [0, 0]
		[[probe]]; at = [9, 9]
		[[loop]]; circle = { at = [0, 0], radius = 0.3 }`,
	"plates.toml": `physics = "electrostatics"; electrostatics.permittivity = 1
		domain = { cells = 16, boundary = "insulating" }
		[[conductor]]; potential = 0; rect = { from = [-1, -1], to = [-0.25, 1] }
		[[conductor]]; potential = 3; rect = { from = [0.25, -1], to = [1, 1] }`,
	"drum.toml": `physics = "membrane"; domain.cells = 32
		[[mode]]; m = 1; n = 1; amplitude = 1
		[[probe]]; at = [0, 0]
		[[cut]]; from = [0, 0]; to = [1, 0]`,
	"net.toml": `physics = "electrostatics"; domain = { cells = 32, boundary = "periodic" }
		[[charge]]; at = [0, 0]; q = 1e40; sigma = 0.1`,
	"faint.toml": `physics = "electrostatics"; domain.cells = 64
		[[charge]]; at = [0, 0]; q = 1e-70; sigma = 0.05`,
	"broken.toml": `physics = "membrane"; [[pluck]]; at = [0, 0]; amplitude = 1; sigma = 0`,
	"orphan.toml": `physics = "electrostatics"; domain.cells = 16; [[density]]; file = "absent.npy"`,
	"unstable.toml": `physics = "membrane"; domain.cells = 16; membrane = { courant = 1, allow_unstable = true }
		[[pluck]]; at = [0, 0]; amplitude = 1; sigma = 0.1
		[[probe]]; at = [0, 0]`,
	"ramp.txt": "0 1 2;10 11 12",
	"gap.txt":  "0 1 2;10 nan 12",
	"both.csv": "x (mm),y (mm),ex,ey;0,0,1,0;2,0,1,0;0,2,1,0;2,2,1,-0.0",
	"old.npy":  "old",
}

// amongSamples moves a test to a folder that holds the samples.
func amongSamples(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range samples {
		create(t, name, strings.ReplaceAll(text, ";", "\n"))
	}
}

func create(t *testing.T, name, text string) { check.OK(t, os.WriteFile(name, []byte(text), 0o600)) }

func contentOf(t *testing.T, name string) string { return string(check.Must(os.ReadFile(name))(t)) }

func execute(ctx context.Context, line string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	env := Environment{Out: &out, Err: &errs, Metadata: `Details.Version = "1.2.3"`}
	status = Main(ctx, strings.Fields(line), env)
	return out.String(), errs.String(), status
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	out, errs, status := execute(t.Context(), line)
	if status != 0 {
		t.Fatalf("%s: status %d: %s", line, status, errs)
	}
	return out
}

func wantIn(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %.300q", word, text)
		}
	}
}

// wantRefusal checks that a command fails with one paragraph, and leaves the samples as they were.
func wantRefusal(ctx context.Context, t *testing.T, line, want string) {
	t.Helper()
	out, errs, status := execute(ctx, line)
	_, message, _ := strings.Cut(errs, "fieldlab: ")
	if status == 0 || out != "" || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
		t.Errorf("%s: status %d, output %q, and the message %q; want %q", line, status, out, errs, want)
	}
	left := check.Must(os.ReadDir("."))(t)
	if len(left) != len(samples) || contentOf(t, "old.npy") != "old" {
		t.Errorf("%s changes the files: %v", line, left)
	}
}

// wantRefusals checks commands, each with words of its message, that are asked to write over a sample.
func wantRefusals(t *testing.T, refusals map[string]string) {
	t.Helper()
	amongSamples(t)
	for line, want := range refusals {
		wantRefusal(t.Context(), t, line+" -o old.npy", want)
	}
}

// reply is what a command prints with --json.
type reply struct {
	*testing.T
	root any
}

func ask(t *testing.T, line string) reply {
	t.Helper()
	r := reply{T: t}
	check.OK(t, json.Unmarshal([]byte(succeed(t, line+" --json")), &r.root))
	return r
}

// get follows a path such as "probes.0.value".
func (r reply) get(path string) any {
	r.Helper()
	value := r.root
	for key := range strings.SplitSeq(path, ".") {
		inner, found := member(value, key)
		if !found {
			r.Fatalf("no %s in %v", path, r.root)
		}
		value = inner
	}
	return value
}

// member returns an entry of a JSON object or list.
func member(value any, key string) (any, bool) {
	if entries, ok := value.(map[string]any); ok {
		inner, found := entries[key]
		return inner, found
	}
	entries, _ := value.([]any)
	k, err := strconv.Atoi(key)
	if err != nil || k >= len(entries) {
		return nil, false
	}
	return entries[k], true
}

func (r reply) near(path string, want, tolerance float64) {
	r.Helper()
	got, ok := r.get(path).(float64)
	if !ok {
		got = math.NaN()
	}
	check.Near(r, path, got, want, tolerance)
}

// has compares values, as they print, with pairs such as "shape=[3 4]".
func (r reply) has(pairs ...string) {
	r.Helper()
	for _, pair := range pairs {
		path, want, _ := strings.Cut(pair, "=")
		got := fmt.Sprint(r.get(path))
		if got != want {
			r.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func (r reply) warns(words ...string) {
	r.Helper()
	wantIn(r.T, fmt.Sprint(r.get("warnings")), words...)
}
