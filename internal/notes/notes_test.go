package notes

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/sim/scene"
)

const size = 10

// typewriter makes every letter half an em wide.
func typewriter(text string, style Style) float32 {
	return float32(utf8.RuneCountInString(text)) * style.Size / 2
}

func set(markdown string, letters int) Page {
	return Set(markdown, float32(letters)*size/2, size, typewriter)
}

// rows returns the text of each line. Scripts count to the line that they are nearest to.
func rows(p Page) []string {
	var all []string
	baseline := float32(math.Inf(-1))
	for _, t := range p.Texts {
		if t.Y > baseline+0.7*size {
			all = append(all, "")
			baseline = t.Y
		}
		all[len(all)-1] += t.Text
	}
	return all
}

func find(t *testing.T, p Page, text string) Text {
	t.Helper()
	k := slices.IndexFunc(p.Texts, func(piece Text) bool { return strings.TrimSpace(piece.Text) == text })
	if k < 0 {
		t.Fatalf("%q is not among %+v", text, p.Texts)
	}
	return p.Texts[k]
}

func TestTextIsKeptAsItWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"relative_permittivity, _a_ and __init__": "",
		"(x)_1 + y_ and E_x":                      "",
		"2*a*b and (a)*(b)*c":                     "",
		"a<b and c>d":                             "",
		"from $5 to $10, or $ 3 $":                "",
		"**bold**, *slanted* and `a_b*c`":         "bold, slanted and a_b*c",
		`\$x\$ &amp; a\_b`:                        "$x$ & a_b",
		"![a picture](p.png) [a link](x)":         "a picture a link",
		`$a\_b$ $x_$ $\unknown$`:                  `a_b x_ \unknown`,
		`$\lambda - \sin\theta$`:                  "λ−sinθ",
	} {
		got := strings.Join(rows(set(typed, 200)), "\n")
		if got != cmp.Or(want, typed) {
			t.Errorf("%q is shown as %q", typed, got)
		}
	}
}

func TestNoLineBreaksInsideAFormula(t *testing.T) {
	for formula, shown := range map[string]string{
		"d sin θ = (m + ½)λ":     "",
		"a sin θ = λ":            "",
		"q²/(2πε d) = 59.9 nN/m": "",
		"12.5 Hz":                "",
		"$a + b c = d$":          "a+bc=d",
		"$k$ = 30 cm":            "k = 30 cm",
	} {
		for letters := 18; letters < 60; letters++ {
			lines := rows(set("Check with some care that "+formula+" holds in this case.", letters))
			whole := func(line string) bool { return strings.Contains(line, cmp.Or(shown, formula)) }
			if !slices.ContainsFunc(lines, whole) {
				t.Fatalf("%d letters wide: %q", letters, lines)
			}
		}
	}
}

func TestScriptsAndFractionsStandInTheirPlaces(t *testing.T) {
	for _, typed := range []string{"$E_{x}^2$", "E<sub>x</sub><sup>2</sup>"} {
		p := set(typed, 50)
		base, below, above := find(t, p, "E"), find(t, p, "x"), find(t, p, "2")
		if !(above.Y < base.Y && base.Y < below.Y && below.Size < base.Size && below.X >= base.Width) {
			t.Errorf("%s gives %+v", typed, p.Texts)
		}
	}
	p := set("$$\n\\frac{q}{4}\n$$", 50)
	bar := p.Lines[0]
	above, below := find(t, p, "q"), find(t, p, "4")
	centred := math.Abs(float64(bar.X1+bar.X2)-250) < 0.1
	if !(above.Y < bar.Y1 && bar.Y1 < below.Y-size/2 && centred && above.Italic && !below.Italic) {
		t.Errorf("the fraction is %+v", p)
	}
}

func TestTableHasColumns(t *testing.T) {
	p := set("| gap | C |\n|---|--:|\n| 1 cm | 540 |\n| much wider | 5 |", 50)
	long, short := find(t, p, "540"), find(t, p, "5")
	switch {
	case !find(t, p, "gap").Bold || len(p.Lines) != 3:
		t.Errorf("the heading or the rules are wrong: %+v", p)
	case long.Y != find(t, p, "1 cm").Y || long.X < find(t, p, "much wider").Width:
		t.Errorf("the cells are out of line: %+v", p.Texts)
	case math.Abs(float64(long.X+long.Width-short.X-short.Width)) > 0.01:
		t.Errorf("the numbers do not end together: %+v", p.Texts)
	}
}

func TestExamplesFitANarrowPanelWithNoMarkupShowing(t *testing.T) {
	const letters = 40
	for _, e := range assets.Examples() {
		s := check.Must(scene.Decode(strings.NewReader(e.Text)))(t)
		for _, piece := range set(s.Notes, letters).Texts {
			if strings.ContainsAny(piece.Text, `$\*{}^_`) || piece.X+piece.Width > letters*size/2+0.1 {
				t.Errorf("%s shows %+v", e.Name, piece)
			}
		}
	}
}

func TestAnyTextStaysOnItsPage(t *testing.T) {
	parts := []string{
		"$", "$$", "_", "^", "{", "}", `\frac`, `\sqrt`, `\`, "*", "**", "`", "|", "|-|-|", "\n", "\n\n",
		"> ", "- ", "1. ", "# ", " ", " = ", "x", "word", "波", "\u0301",
		"<sub>", "<br>", "[", "](", ")", "    ", "\xff", "\x00",
	}
	rapid.Check(t, func(t *rapid.T) {
		typed := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 60).Draw(t, "parts"), "")
		p := set(typed, rapid.IntRange(1, 60).Draw(t, "letters"))
		for _, piece := range p.Texts {
			if !(piece.X >= 0 && piece.Y >= 0 && piece.Y <= p.Height) {
				t.Fatalf("%q puts %+v on a page of height %g", typed, piece, p.Height)
			}
		}
	})
}

func TestLongNotesAreCutShort(t *testing.T) {
	lines := rows(set(strings.Repeat("word ", MaxBytes), 80))
	if len(lines) > MaxBytes/70 || !strings.Contains(lines[len(lines)-1], "too long") {
		t.Errorf("%d lines end with %q", len(lines), lines[len(lines)-1])
	}
}

func BenchmarkAwkwardNotes(b *testing.B) {
	parts := []string{"word ", ">", "- ", "[", "[a](", "*a ", "**", "$", "$a ", "`a``", "<a ", "x = ", `\frac{`, "x^"}
	for _, part := range parts {
		b.Run(part, func(b *testing.B) {
			text := strings.Repeat(part, MaxBytes/len(part)-2)
			for b.Loop() {
				set(text+" a", 50)
				set("$"+text+"a$", 50)
			}
		})
	}
}

func TestSparseTableDoesNotExplode(t *testing.T) {
	const n = 4000
	p := set(strings.Repeat("|a", n)+"\n"+strings.Repeat("|-", n)+"\n"+strings.Repeat("b\n", n), 50)
	if len(p.Lines) > 0 || len(p.Texts) > n {
		t.Errorf("it has %d rules and %d texts", len(p.Lines), len(p.Texts))
	}
}
