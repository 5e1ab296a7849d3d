package ui

import (
	"math"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// BenchmarkDrag moves an example's first charge, and waits each time for the picture of its new field.
func BenchmarkDrag(b *testing.B) {
	placeIn := func(s scene.Scene) field.Point { return scene.All[*scene.Charge](s)[0].At }
	for _, name := range []string{"dipole", "image-in-cylinder"} {
		b.Run(name, func(b *testing.B) {
			u := launch(b, test.NewTempApp(b), b.TempDir(), simulation.Engine{Device: devices.CPU})
			u.start(check.Must(document.Open(name))(b))
			u.settle()
			start := placeIn(u.scene())
			u.mouseDown(start)
			for turn := 0.0; b.Loop(); turn += 0.1 {
				u.mouseTo(start.Add(at(math.Cos(turn), math.Sin(turn)).Scale(0.05)))
				u.until("its frame", func() bool { return placeIn(u.frame().Scene) == placeIn(u.scene()) })
				u.until("its picture", func() bool { return !u.panels.field.busy })
			}
		})
	}
}
