package cli

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// lessonsOutput runs the command "lessons".
func lessonsOutput(t *testing.T, arguments ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = Main(t.Context(), append([]string{"lessons"}, arguments...), Environment{Out: &out, Err: &errs})
	return out.String(), errs.String(), status
}

func TestLessonsAreListed(t *testing.T) {
	out, _, _ := lessonsOutput(t)
	for _, name := range []string{"round-trip", "race", "quotient", "butterfly", "power"} {
		if !strings.Contains("\n"+out, "\n"+name+" ") {
			t.Errorf("no line starts with %s in:\n%s", name, out)
		}
	}
}

func TestLessonPrintsJSONAndWritesFiles(t *testing.T) {
	folder := t.TempDir()
	out, errs, status := lessonsOutput(t, "round-trip", "--device", "cpu", "--json", "--set", "cells=16", "--set", "range=8",
		"--set", "gaussian=-4,0,0.25", "--set", "gaussian=4,0,1", "-o", filepath.Join(folder, "cut.csv"), "-o", filepath.Join(folder, "all.pdf"))
	if status != 0 || !strings.Contains(errs, "CPU") {
		t.Fatalf("status %d: %s", status, errs)
	}
	var summary struct {
		Device  string
		Results map[string]float64
	}
	check.OK(t, json.Unmarshal([]byte(out), &summary))
	check.Within(t, "right_peak on the "+summary.Device, summary.Results["right_peak"], math.Sqrt(2/math.Pi), 1e-12)
	table := string(check.Must(os.ReadFile(filepath.Join(folder, "cut.csv")))(t))
	if !strings.HasPrefix(table, "x,wrong,right\n-8,") || strings.Count(table, "\n") != 17 {
		t.Errorf("the table is:\n%s", table)
	}
	if picture := check.Must(os.ReadFile(filepath.Join(folder, "all.pdf")))(t); !strings.HasPrefix(string(picture), "%PDF") {
		t.Error("the picture is no PDF")
	}
}

func TestLessonOverflowIsNull(t *testing.T) {
	if out, _, _ := lessonsOutput(t, "quotient", "--json"); !strings.Contains(out, `"naive_float32_error":null`) {
		t.Errorf("got %s", out)
	}
}

func TestLessonRefusalsGiveTheRemedy(t *testing.T) {
	for line, want := range map[string]string{
		"quotient --set n=0":  "from 1 to 10000000",
		"quotients":           "round-trip, race",
		"quotient -o a.gif":   ".csv",
		"--set n=3":           "name of a lesson",
		"race --device cpu:1": "gpu:N",
	} {
		if out, errs, status := lessonsOutput(t, strings.Fields(line)...); status == 0 || out != "" || !strings.Contains(errs, want) {
			t.Errorf("%s: status %d, output %q and message %q, which should hold %q", line, status, out, errs, want)
		}
	}
}
