package scene

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fieldlab/internal/check"
)

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := versionOne(t, Membrane)
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, text := range map[string]string{
		"BOM":        "\ufeff" + clean,
		"CRLF":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":     check.Must(utf16.String(clean))(t),
		"upper case": strings.ReplaceAll(strings.ToUpper(clean), "TRUE", "true"),
		"real count": strings.Replace(clean, "cells = 100", "cells = 100.0", 1),
		"no version": strings.Replace(clean, "version = 1\n", "", 1),
	} {
		t.Run(name, func(t *testing.T) { wantScene(t, decoded(t, text), decoded(t, clean)) })
	}
}

// Pieces of the faulty scenes below, in which a semicolon ends a line.
const (
	static   = `physics = "electrostatics";`
	waves    = `physics = "membrane";`
	charge   = "[[charge]]; at = [0, 0];"
	disc     = "circle = { at = [0, 0], radius = 1 };"
	grounded = `domain.boundary = "grounded";`
)

var refusals = []struct{ text, key, remedy string }{
	{"", "physics", `put physics = "electrostatics" or "membrane" at the top`},
	{`physics = "optics"`, "physics", "one of electrostatics, membrane"},
	{"version = 99; new = 1;" + static, "version", "install a newer"},
	{static + "title = ", "line 2", `must be "text"`},
	{static + "[[pluck]]", `"pluck"`, "use one of"},
	{static + "[charge]", "charge", "double brackets"},
	{static + "[[domain]]", "[domain]", "a single table"},
	{static + charge + "q = 1; sigma = 0", "charge 1: sigma", "greater than 0"},
	{static + charge + "q = nan; sigma = 1", "charge 1: q", "finite"},
	{static + charge + `q = "1 nC"; sigma = 1`, "charge 1: q", "use C/m"},
	{static + charge + "q = 1; sigma = 1;" + charge + "q = 1", "charge 2: sigma", "add it"},
	{static + charge + "q = 1; sgima = 1", `"sgima"`, "at, q, sigma"},
	{static + charge + "q = 1; Q = 2", "q is given twice", "keep one"},
	{static + "[[probe]]; at = [0, 0, 0]", "probe 1: at", "two numbers"},
	{static + "[[probe]]; at = [0, 0]; colour = {}", `"colour"`, "use one of"},
	{static + "domain.cells = 7", "cells", "from 8 to 16384"},
	{static + "domain.cells = 8.5", "cells", "whole number"},
	{static + "domain.x = [1, 0]", "x must", "lower number to a higher"},
	{static + "domain.y = [0, 100]", "along y", "change y or cells"},
	{static + `domain.boundary = "fixed"`, "boundary", "open, grounded"},
	{static + `domain.boundary.left = "grounded"`, "boundary", "name a kind for each"},
	{waves + `domain.boundary.left = "periodic"`, "boundary", "opposite side"},
	{static + grounded + "electrostatics.applied_field = [1, 0]", "applied_field", "change the boundary"},
	{static + "[[loop]]; circle = 3", "loop 1: circle", "a table of values, such as { at ="},
	{static + "[[dielectric]]; relative_permittivity = 1e-50;" + disc, "relative_permittivity", "at least 1e-30"},
	{static + "view.range = [2, 1]", "range", "lower number to a higher"},
	{static + "[[conductor]];" + disc, "conductor 1", "either a potential or"},
	{static + "[[loop]]", "loop 1", "one of circle, ellipse"},
	{static + "[[loop]];" + disc + "polygon = []", "both a circle and a polygon", "its own table"},
	{static + "[[loop]]; polygon = [[0, 0], [1, 1]]", "polygon", "from 3"},
	{static + "[[loop]]; circle = { at = [0, 0], radius = -1 }", "circle.radius", "greater than 0"},
	{waves + "membrane.courant = 0.72", "courant", "allow_unstable = true"},
	{waves + "membrane.damping = -1", "damping", "not be negative"},
	{waves + "[[medium]]; speed = 0;" + disc, "medium 1: speed", "greater than 0"},
	{waves + "[[source]]; frequency = 1", "source 1", "either at"},
	{waves + "a = " + strings.Repeat("[", 1<<21), "brackets", "not a scene"},
	{waves + strings.Repeat("a.", 1<<20) + "a = 1", "dotted keys", "not a scene"},
	{waves + strings.Repeat(" ", MaxBytes), "scene file", "at most 4 MiB"},
}

func TestRefusalsNameTheFileTheKeyAndTheRemedy(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	for _, c := range refusals {
		t.Run(c.key, func(t *testing.T) {
			text := strings.ReplaceAll(c.text, ";", "\n")
			check.OK(t, os.WriteFile(path, []byte(text), 0o600))
			_, err := Load(path)
			wantWords(t, err, path, c.key, c.remedy)
		})
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(versionOne(f, Electrostatics))
	f.Add(versionOne(f, Membrane))
	f.Add("physics = 'membrane'\nprobe = [{at = [-0.0, 0x10]}]")
	for _, c := range typedLines {
		f.Add("physics = 'membrane'\n" + c.typed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Decode(strings.NewReader(text))
		if err == nil {
			wantRoundTrip(t, s)
			return
		}
		if len(err.Error()) > 4*maxPathBytes+1000 {
			t.Errorf("the message has %d bytes", len(err.Error()))
		}
	})
}
