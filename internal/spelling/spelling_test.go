package spelling

import (
	"strings"
	"testing"
)

func TestNearestWord(t *testing.T) {
	known := []string{"at", "to", "q", "from", "rect", "sigma", "colours", "relative_permittivity", "cut", "circle"}
	for typed, want := range map[string]string{
		"sgima":                        "sigma",
		"form":                         "from",
		"Color":                        "colours",
		"rectangle":                    "rect",
		"permittivity":                 "relative_permittivity",
		"relative-permitivity":         "relative_permittivity",
		"cirle":                        "circle",
		"z":                            "",
		"":                             "",
		"mass":                         "",
		strings.Repeat("sigma", 1<<20): "",
	} {
		got, found := Nearest(typed, known)
		if got != want || found != (want != "") {
			t.Errorf("%.20q: got %q, want %q", typed, got, want)
		}
	}
}
