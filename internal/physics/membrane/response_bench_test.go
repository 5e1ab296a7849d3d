package membrane_test

import (
	"strings"
	"testing"

	"fieldlab/assets"
	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// BenchmarkResponse sets 200 frequencies against one steady run of the same example.
func BenchmarkResponse(b *testing.B) {
	bands := map[string]simulation.Band{
		"fabry-perot":         {From: 1, To: 5, Points: 200},
		"bragg-mirror":        {From: 2.5, To: 7.5, Points: 200},
		"resonance-curve":     {From: 0.5, To: 2.5, Points: 200},
		"helmholtz-resonator": {From: 150, To: 470, Points: 200},
	}
	engine := simulation.Engine{Device: "cpu"}
	for _, e := range assets.Examples() {
		band, ok := bands[e.Name]
		if !ok {
			continue
		}
		s := check.Must(scene.Decode(strings.NewReader(e.Text)))(b)
		b.Run(e.Name+"/steady", func(b *testing.B) {
			for b.Loop() {
				run := check.Must(simulation.Start(b.Context(), s, engine))(b)
				check.OK(b, run.Settle(b.Context(), nil))
				run.Close()
			}
		})
		b.Run(e.Name+"/response", func(b *testing.B) {
			for b.Loop() {
				check.Must(simulation.Response(b.Context(), s, engine, band, nil))(b)
			}
		})
	}
}
