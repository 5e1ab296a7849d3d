package scene

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBracketsAndDotsInTextDoNotCount(t *testing.T) {
	sentences := strings.Repeat("It is so. ", 1001)
	brackets := strings.Repeat("[{", 1001)
	for notes, want := range map[string]string{
		`"` + sentences + `"`:                              sentences,
		`"\"` + brackets + `\\"`:                           `"` + brackets + `\`,
		`'\` + brackets + `\'`:                             `\` + brackets + `\`,
		`"""a""` + "\n" + brackets + `"""""`:               `a""` + "\n" + brackets + `""`,
		`'''it's` + "\n" + brackets + `''''`:               "it's\n" + brackets + "'",
		`"#"` + strings.Repeat("\n# it's in [0, 1)", 1001): "#",
	} {
		s := decoded(t, "notes = "+notes+"\nphysics = 'membrane'")
		if s.Notes != want {
			t.Errorf("the notes %.30q were read as %.30q", notes, s.Notes)
		}
	}
}

func TestDeepestSceneIsRead(t *testing.T) {
	s := decoded(t, `
		physics = "membrane"
		wall = [{ "path" = { points = [[0.5, 0.5], [0.25, 0.25]] } }, { circle.at = [0, 0], circle.radius = 1 }]
		[[medium]]
		[medium.path]
		points = [
			[0.5, 0.5],
			[0.25, 0.25],
		]`)
	if len(s.Objects) != 3 {
		t.Errorf("got %d objects", len(s.Objects))
	}
}

func TestCostliestSceneIsWithinTheLimits(t *testing.T) {
	const medium = "{speed=1,grade='x',end_speed=1,damping=1,outside=true,slits.count=1,slits.opening=1," +
		"slits.spacing=1,slits.from=[0,0],slits.to=[0,1],slits.width=1},"
	text := func(count int) string { return "physics='membrane'\nmedium=[" + strings.Repeat(medium, count) + "]" }
	decoded(t, text(1))
	excess := firstExcess(outline(text(MaxObjects)))
	if excess != nil {
		t.Error(excess.excess)
	}
}

// The parser's cost shows in what it allocates, which does not depend on the machine as time does.
func TestDeepFilesAreRefusedBeforeTheyCost(t *testing.T) {
	repeat := strings.Repeat
	var keys strings.Builder
	for k := range 20000 {
		fmt.Fprintf(&keys, "k%d = 1\n", k)
	}
	manyInline := strings.ReplaceAll(keys.String(), "\n", ",")
	for name, text := range map[string]string{
		"inline tables":        "a = " + repeat("{a = ", 990) + "{" + manyInline + "}" + repeat("}", 990),
		"lists":                "a = " + repeat("[\n", 1<<20),
		"dotted heading":       "[" + repeat("a.", 990) + "a]\n" + keys.String(),
		"dotted keys":          strings.ReplaceAll(keys.String(), " =", repeat(".a", 50)+" ="),
		"a little of each":     "[a.a.a.a.a]\nb.b.b.b = [[{c.c.c.c = {" + manyInline + "}}]]",
		"many tables":          repeat("[[a.b.c]]\n", 300000),
		"many long paths":      repeat("\n", 1<<20) + "[" + repeat("a", 380) + "]\n" + repeat(keys.String(), 10),
		"long heading":         "[" + repeat("a", 1<<20) + "]\n" + keys.String(),
		"long quoted key":      `"` + repeat(" ", 1<<20) + `" = {` + manyInline + "}",
		"closers in comments":  "a = " + repeat("[ # ]\n", 1<<18),
		"closers in strings":   "a = " + repeat(`["]", `, 1<<18),
		"after awkward quotes": `b = """\""""""` + "\nc = '\\'\na = " + repeat("[", 1<<20),
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := refusal("physics = 'membrane'\n" + text)
			runtime.ReadMemStats(&after)
			wantWords(t, err, "line ", "not a scene")
			allocated := int(after.TotalAlloc - before.TotalAlloc)
			if allocated > 30*len(text) {
				t.Errorf("refusing %d bytes took %d", len(text), allocated)
			}
		})
	}
}

// Whatever strings and comments the parser accepts, the outline must end them where it does.
func TestOutlineAgreesWithTheParser(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, `"""`, `'`, `'''`, `\`, `\\`, "#", "[", " ", "\n", "\nb = "})
	quotes := rapid.SampledFrom([]string{`"`, `"""`, `'`, `'''`})
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			quote := quotes.Draw(t, "quote")
			inside := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "inside"), "")
			text := "a = " + quote + inside + quote + "\nlast = [1]"
			raw, f := unmarshal(text)
			if f != nil {
				continue
			}
			_, isRead := raw["last"]
			if isRead != strings.HasSuffix(outline(text), "[1]") || len(openBrackets(outline(text))) > 0 {
				t.Fatalf("%q has the outline %q", text, outline(text))
			}
		}
	})
}
