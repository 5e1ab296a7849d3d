package assets_test

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
)

func TestEveryExampleOpens(t *testing.T) {
	examples := assets.Examples()
	seen := map[string]bool{}
	if len(examples) < 40 {
		t.Errorf("there are only %d examples", len(examples))
	}
	for _, e := range examples {
		t.Run(e.Name, func(t *testing.T) {
			l := open(t, e)
			for _, label := range []string{"the name " + e.Name, "the title " + l.scene.Title} {
				if seen[label] {
					t.Errorf("another example has %s", label)
				}
				seen[label] = true
			}
			if l.scene.Title == "" {
				t.Error("it has no title")
			}
			for _, heading := range []string{"**Look**", "**Try**", "**Check**"} {
				if !strings.Contains(l.scene.Notes, heading) {
					t.Errorf("its notes lack %s", heading)
				}
			}
			if simulation.FieldEvolves(l.scene) && l.scene.View.Time == 0 {
				t.Error("it has no time for its thumbnail")
			}
			l.report()
			if warnings := l.run.Warnings(); len(warnings) > 0 {
				t.Errorf("it warns: %q", warnings)
			}
		})
	}
}

func TestNotesAreTrue(t *testing.T) {
	claims := maps.Clone(electrostaticClaims)
	maps.Copy(claims, waveClaims)
	maps.Copy(claims, interferenceClaims)
	maps.Copy(claims, opticsClaims)
	maps.Copy(claims, drumClaims)
	maps.Copy(claims, formulaClaims)
	maps.Copy(claims, turnedClaims)
	maps.Copy(claims, hearingClaims)
	maps.Copy(claims, particleClaims)
	maps.Copy(claims, experimentClaims)
	maps.Copy(claims, pointClaims)
	maps.Copy(claims, steadyClaims)
	for _, e := range assets.Examples() {
		t.Run(e.Name, func(t *testing.T) {
			verify, ok := claims[e.Name]
			if !ok {
				t.Fatal("nothing checks its notes")
			}
			verify(open(t, e))
		})
	}
}

// prefixed holds the size in SI units of each unit with a prefix that the notes use.
var prefixed = map[string]float64{
	"pF/m": 1e-12, "nN/m": 1e-9, "nC/m": 1e-9, "nN": 1e-9, "nC": 1e-9, "cm": 1e-2, "kV/m": 1e3,
}

// says fails unless the notes hold a quantity, such as "59.9 nN/m", that is within a share of what was measured in SI
// units.
func (l *lab) says(quantity string, measured, tolerance float64) {
	l.Helper()
	if !regexp.MustCompile(`\s` + regexp.QuoteMeta(quantity) + `[\s.,:;]`).MatchString(l.scene.Notes) {
		l.Errorf("the notes do not say %q", quantity)
	}
	number, unit, _ := strings.Cut(strings.NewReplacer("−", "-", "°", "").Replace(quantity), " ")
	stated := check.Must(strconv.ParseFloat(number, 64))(l)
	if scale, ok := prefixed[unit]; ok {
		stated *= scale
	}
	check.Within(l, quantity, measured, stated, tolerance)
}

// small fails unless a value is at most a share of another.
func (l *lab) small(what string, value, other, share float64) {
	l.Helper()
	check.Near(l, what, value/other, 0, share)
}
