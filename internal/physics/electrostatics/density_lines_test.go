package electrostatics_test

import (
	"math"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func fieldLinesOf(t *testing.T, s scene.Scene, device string) [][]field.Point {
	s.View.FieldLines = true
	run := solve(t, s, device).run
	return check.Must(run.Capture(t.Context(), nil, frame.Viewport{}, false, 0))(t).Curves.FieldLines
}

func TestFieldLinesStartInADensity(t *testing.T) {
	const cell = 1.0 / 127
	cloud := &scene.DensityFile{Formula: "exp(-((x - 0.1)^2 + y^2)/0.005)"}
	check.EachDevice(t, func(t *testing.T, device string) {
		lines := fieldLinesOf(t, box(127, scene.Grounded, cloud), device)
		check.Near(t, "the lines", float64(len(lines)), 32, 1)
		for _, line := range lines {
			end := line[len(line)-1]
			check.Near(t, "the start, from the middle of the cloud", line[0].Sub(pt(0.1, 0)).Norm(), 0, 3*cell)
			check.Near(t, "the end", max(math.Abs(end.X), math.Abs(end.Y)), 0.5, 2*cell)
		}
	})
}

func TestADensityHasAsManyLinesAsAnEqualCharge(t *testing.T) {
	cloud := &scene.DensityFile{Formula: "exp(-((x + 0.2)^2 + y^2)/0.005)/(0.005*pi)"}
	charge := &scene.Charge{At: pt(0.2, 0), Q: 1, Sigma: 0.02}
	balance := 0.0
	for _, line := range fieldLinesOf(t, box(127, scene.Grounded, cloud, charge), "cpu") {
		balance += math.Copysign(1, line[0].X)
	}
	check.Near(t, "the charge's lines less the cloud's", balance, 0, 1)
}

func TestLinesFromADensityEndOnTheMetalInIt(t *testing.T) {
	s := box(127, scene.Grounded, &scene.DensityFile{Formula: "1"}, held(circle(pt(0.2, 0), 0.1), 0))
	lines := fieldLinesOf(t, s, "cpu")
	onMetal := 0.0
	for _, line := range lines {
		if line[len(line)-1].Sub(pt(0.2, 0)).Norm() < 0.11 {
			onMetal++
		}
	}
	share := -solve(t, s, "cpu").Conductors[0].Charge / (1 - math.Pi*0.1*0.1)
	check.Near(t, "the lines that end on the metal", onMetal, share*float64(len(lines)), 1.5)
}
