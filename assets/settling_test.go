package assets_test

import (
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
)

func TestIntensityOfEachExampleHasSettledAtItsTime(t *testing.T) {
	for _, e := range assets.Examples() {
		if !strings.Contains(e.Text, `field = "intensity"`) {
			continue
		}
		// A run that does not know its end shows the last whole window, and so settles a little later.
		l := open(t, e)
		steps := l.stepAt(l.scene.View.Time)
		check.OK(t, l.run.Advance(t.Context(), steps/3))
		if len(l.run.Warnings()) != 1 {
			t.Errorf("%s has the warnings %v while its wave spreads", e.Name, l.run.Warnings())
		}
		check.OK(t, l.run.Advance(t.Context(), steps))
		warnings := l.run.Warnings()
		l.amplitude(l.scene.View.Time)
		warnings = append(warnings, l.run.Warnings()...)
		if len(warnings) > 0 {
			t.Errorf("%s: %v", e.Name, warnings)
		}
	}
}
