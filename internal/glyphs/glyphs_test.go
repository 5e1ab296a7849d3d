package glyphs

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/goregular"

	"fieldlab/internal/check"
)

// shaperWith returns a shaper on a system that has only some fonts, and counts how often it turns to them.
func shaperWith(t *testing.T, own []byte, installed ...[]byte) (s *Shaper, searches *int) {
	s = check.Must(NewShaper(own))(t)
	system := emptyFontMap()
	for _, file := range installed {
		check.OK(t, system.AddFont(strings.NewReader(string(file)), "", ""))
	}
	searches = new(int)
	s.fonts.system = func() *fontscan.FontMap {
		*searches++
		return system
	}
	return s, searches
}

// In these texts a capital stands for a Hebrew letter, as in Unicode's own examples.
func TestOrderOfMixedDirections(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "",
		"ABC DEF":              "FED CBA",
		"car is THE CAR in he": "car is RAC EHT in he",
		"CAR IS the car IN HE": "EH NI the car SI RAC",
		"ABC, t = 1.5 s":       "t = 1.5 s ,CBA",
		"ABC 12 DEF":           "FED 12 CBA",
		"ab CD 1.5 EF gh":      "ab FE 1.5 DC gh",
		"ab CD 12% gh":         "ab 12% DC gh",
		"12 ab CD":             "12 ab DC",
		"AB (cd) ef":           "ef )cd( BA", // the font mirrors these brackets
		"AB f(x)":              "f(x) BA",
		"ab CD(EF) gh":         "ab )FE(DC gh",
		"(12) AB":              "BA )12(",
	} {
		hebrew := strings.Map(func(r rune) rune {
			if unicode.IsUpper(r) {
				return r - 'A' + 'א'
			}
			return r
		}, text)
		got := ""
		for _, r := range visualRuns([]rune(hebrew)) {
			part := []rune(text[r.start:r.end])
			if r.rightToLeft() {
				slices.Reverse(part)
			}
			got += string(part)
		}
		if got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}

func TestRunsHoldEachRuneOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	alphabet := []rune("ab אב عر 12٣.,%()[]中\u0301\u200f\u202b\u202c\u2067\u2069\n\u2029")
	s, _ := shaperWith(t, dejavusans.TTF)
	for range 2000 {
		text := ""
		for range random.IntN(12) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		line := oneLine(text)
		runs := visualRuns(line)
		slices.SortFunc(runs, func(a, b run) int { return a.start - b.start })
		end := 0
		for _, r := range runs {
			check.Near(t, "start of a run of "+text, float64(r.start), float64(end), 0)
			end = r.end
		}
		check.Near(t, "end of "+text, float64(end), float64(len(line)), 0)
		check.Near(t, "width of "+text, s.Shape(text).Width, 0, 1.1*float64(len(line)))
	}
}

func TestHebrewStartsOnTheRightAndNeedsNoSearch(t *testing.T) {
	s, searches := shaperWith(t, dejavusans.TTF)
	word, second := s.Shape("של"), s.Shape("ל")
	if !word.RightToLeft || !reflect.DeepEqual(word.Outlines[:len(second.Outlines)], second.Outlines) {
		t.Error("the second letter is not on the left")
	}
	check.Near(t, "searches", float64(*searches), 0, 0)
}

// Unicode also has a code for each joined form of a letter.
func TestArabicLettersJoin(t *testing.T) {
	s, _ := shaperWith(t, dejavusans.TTF)
	const letters, joined = "\u0645\u0648\u062c\u0629", "\ufee3\ufeee\ufe9f\ufe94"
	if !reflect.DeepEqual(s.Shape(letters), s.Shape(joined)) {
		t.Error("the letters do not take their joined forms")
	}
}

func TestWhatOurFontLacksComesFromTheSystem(t *testing.T) {
	s, _ := shaperWith(t, goregular.TTF, dejavusans.TTF)
	installed, _ := shaperWith(t, dejavusans.TTF)
	if !reflect.DeepEqual(s.Shape("موجة"), installed.Shape("موجة")) {
		t.Error("the word is not in the system's font")
	}
	check.Near(t, "width", s.Shape("Waveموجة").Width, s.Shape("Wave").Width+s.Shape("موجة").Width, 1e-9)
	if math.Abs(s.Shape("Wave").Width-installed.Shape("Wave").Width) < 0.01 {
		t.Error("Latin letters are not in our own font")
	}
}

func TestMissingLettersAreListedOnce(t *testing.T) {
	s, _ := shaperWith(t, goregular.TTF, dejavusans.TTF)
	got := string(check.Must(s.Missing("a 电场\u200d\tשדה 电\ufe0f"))(t))
	if got != "电场" {
		t.Errorf("got %q", got)
	}
}

func TestScriptsInTheSystemsFonts(t *testing.T) {
	s := check.Must(NewShaper(dejavusans.TTF))(t)
	for name, c := range map[string]struct {
		text        string
		least, most float64 // ems
	}{
		"Chinese is square":             {"电场", 1.9, 2.1},
		"Hindi makes one sign of three": {"क्ष", 0.5, 0.95},
		"Thai stacks two signs on one":  {"ที่", 0.4, 0.75},
	} {
		t.Run(name, func(t *testing.T) {
			missing, _ := s.Missing(c.text)
			if missing != nil {
				t.Skipf("no installed font has %q", string(missing))
			}
			line := s.Shape(c.text)
			check.Near(t, "width", line.Width, (c.least+c.most)/2, (c.most-c.least)/2)
			if len(line.Families) != 1 || len(line.Outlines) == 0 {
				t.Errorf("got %d outlines in the fonts %q", len(line.Outlines), line.Families)
			}
		})
	}
}
