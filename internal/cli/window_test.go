package cli

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/document"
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
