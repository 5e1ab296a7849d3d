package export

import (
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

func TestFailedSolveGivesNothingToSave(t *testing.T) {
	s := scene.New(scene.Electrostatics)
	s.Domain.Cells = 16
	s.Folder = t.TempDir()
	start := func() *simulation.Simulation {
		run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
		t.Cleanup(run.Close)
		return run
	}
	sound, failed := start(), start()
	if failed.Apply(t.Context(), s.Add(&scene.DensityFile{File: "absent.npy"})) == nil {
		t.Fatal("a density without its file was solved")
	}
	for k, runs := range [][2]*simulation.Simulation{{failed, nil}, {failed, sound}, {sound, failed}} {
		for _, whole := range []bool{false, true} {
			r, err := Take(t.Context(), runs[0], runs[1], Options{Page: render.DefaultPage}, whole)
			if r != nil || err == nil {
				t.Errorf("pair %d has a result, with the error %v", k, err)
			}
		}
	}
}
