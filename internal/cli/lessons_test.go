package cli

import (
	"math"
	"strings"
	"testing"
)

func TestLessonsAreListed(t *testing.T) {
	lines := "\n" + succeed(t, "lessons")
	for _, name := range []string{"round-trip", "race", "quotient", "butterfly", "power"} {
		wantIn(t, lines, "\n"+name+" ")
	}
}

func TestLessonPrintsJSONAndWritesFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const settings = "--set cells=16 --set range=8 --set gaussian=-4,0,0.25 --set gaussian=4,0,1"
	r := ask(t, "lessons round-trip --device cpu -o cut.csv -o all.pdf "+settings)
	peak := math.Sqrt(2 / math.Pi)
	r.near("results.right_peak", peak, 1e-12*peak)
	table := contentOf(t, "cut.csv")
	if !strings.HasPrefix(table, "x,wrong,right\n-8,") || strings.Count(table, "\n") != 17 {
		t.Errorf("the table is:\n%s", table)
	}
	if !strings.HasPrefix(contentOf(t, "all.pdf"), "%PDF") {
		t.Error("the picture is no PDF")
	}
}

func TestLessonNamesItsHardwareAndWritesAnOverflowAsNull(t *testing.T) {
	out, errs, _ := execute(t.Context(), "lessons quotient --device cpu --json")
	wantIn(t, out, `"naive_float32_error":null`)
	wantIn(t, errs, "CPU")
}

func TestLessonRefusalsGiveTheRemedy(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"lessons quotient --set n=0":  "from 1 to 10000000",
		"lessons quotients":           "round-trip, race",
		"lessons quotient -o a.gif":   ".csv",
		"lessons --set n=3":           "name of a lesson",
		"lessons race --device cpu:1": "gpu:N",
	} {
		wantRefusal(t.Context(), t, line, want)
	}
}
