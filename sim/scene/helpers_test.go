package scene

import (
	"flag"
	"os"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func TestMain(m *testing.M) {
	// The command line is read later, and may give other values.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func pt(x, y float64) field.Point { return field.Point{X: x, Y: y} }

func decoded(t check.T, text string) Scene {
	t.Helper()
	return check.Must(Decode(strings.NewReader(text)))(t)
}

// versionOne returns a file with every key that the first version had for a physics.
func versionOne(t check.T, physicsName string) string {
	return string(check.Must(os.ReadFile("testdata/version1-" + physicsName + ".toml"))(t))
}

func wantScene(t *testing.T, got, want Scene) {
	t.Helper()
	if !got.Equal(want) {
		t.Errorf("got\n%s\nwant\n%s", got.Text(), want.Text())
	}
}

func wantWords(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there is no error, and there should be one with %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the message lacks %q: %v", word, err)
		}
	}
}
