package cli

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/simulation"
)

func TestWindowGetsTheFileAndTheEngine(t *testing.T) {
	amongSamples(t)
	for line, want := range map[string]string{
		"":                          " 0 auto/float64",
		"ramp.txt --extent=0,4,0,5": "ramp.txt (4, 5) auto/float64",

		"drum.toml --cells 9 --device CPU --precision float32": "drum.toml 9 cpu/float32",
	} {
		var got, errs strings.Builder
		window := func(_ context.Context, _ string, d document.Document, engine simulation.Engine) error {
			var size any = d.Scene.Domain.Cells
			if d.Data != nil {
				size = d.Data.Bounds().Max
			}
			fmt.Fprintf(&got, "%s %v %s", d.Name, size, engine)
			return nil
		}
		status := Main(t.Context(), strings.Fields(line), Environment{Out: &got, Err: &errs, Window: window})
		if status != 0 || got.String() != want {
			t.Errorf("%s: got %q and the message %q, want %q", line, &got, &errs, want)
		}
	}
}

func TestWindowIsLeftToAskForAColumn(t *testing.T) {
	t.Chdir(t.TempDir())
	check.OK(t, formats.WriteText("two.csv", "x,y,ex,ey\n0,0,1,10\n1,0,2,20\n0,1,3,30\n1,1,4,40\n"))
	var got document.Document
	window := func(_ context.Context, _ string, d document.Document, _ simulation.Engine) error {
		got = d
		return nil
	}
	var said strings.Builder
	status := Main(t.Context(), []string{"two.csv"}, Environment{Out: &said, Err: &said, Window: window})
	if status != 0 || said.Len() > 0 || got.Name != "" || got.Origin.Path != "two.csv" {
		t.Errorf("status %d, the message %q and the origin %+v", status, &said, got.Origin)
	}
}

func TestFileThatTheWindowCannotOpenRaisesAnAlert(t *testing.T) {
	t.Chdir(t.TempDir())
	check.OK(t, formats.WriteText("bad.toml", "physics = 'membrane'\nspeeed = 2\n"))
	for line, want := range map[string]bool{"bad.toml": true, "run bad.toml": false, "rnu": false} {
		var alerted, said strings.Builder
		alert := func(text string) { alerted.WriteString(text) }
		status := Main(t.Context(), strings.Fields(line), Environment{Out: &said, Err: &said, Alert: alert})
		if status != 1 || said.Len() == 0 || (alerted.Len() > 0) != want {
			t.Errorf("%s: status %d, the message %q and the alert %q", line, status, &said, &alerted)
		}
		if want && !strings.Contains(alerted.String(), "speeed") {
			t.Errorf("the alert %q does not name the key", &alerted)
		}
	}
}
