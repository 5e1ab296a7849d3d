package live

import (
	"testing"
	"time"

	"fieldlab/internal/check"
	"fieldlab/internal/simulation"
)

func TestSlowDragUsesACoarserGridUntilItEnds(t *testing.T) {
	impatient := newSession()
	impatient.preview.budget = 0
	c := newClient(t, impatient)
	s := parse(t, charged)
	for k, want := range []struct {
		dragging, preview bool
		cells             int
	}{{false, false, 256}, {true, false, 256}, {true, true, minPreview}, {false, false, 256}} {
		s = nudged(s, 0.01)
		status := c.get(Request{Scene: s, Engine: onCPU, Dragging: want.dragging})
		cells := status.Frame.Scene.Domain.Cells
		if status.Preview != want.preview || cells != want.cells {
			t.Errorf("frame %d has %d cells, and its Preview is %t", k, cells, status.Preview)
		}
	}
	check.SameBits(t, "the field on release", check.Must(c.shown())(t), direct(t, s, "cpu", 0).Values)
}

func TestPreviewIsAsFineAsKeepsUp(t *testing.T) {
	domain := parse(t, charged).Domain
	domain.Cells = 4096
	for took, want := range map[time.Duration]int{dragBudget: 0, 3 * dragBudget: 1, 5 * dragBudget: 2, time.Hour: 6} {
		p := preview{budget: dragBudget}
		p.learn(domain.Grid(), took)
		check.Near(t, "halvings after "+took.String(), float64(p.halvings), float64(want), 0)
	}
}

func TestFieldAfterADragIsThatOfTheReopenedScene(t *testing.T) {
	check.EachDevice(t, func(t *testing.T, device string) {
		s := parse(t, conductors)
		c := newClient(t, newSession())
		for _, dragging := range []bool{false, true, true, false} {
			s = nudged(s, 0.003)
			c.get(Request{Scene: s, Engine: simulation.Engine{Device: device}, Dragging: dragging, Capacitance: true})
		}
		check.SameBits(t, "the potential", check.Must(c.shown())(t), direct(t, parse(t, s.Text()), device, 0).Values)
	})
}

func TestDragStartsFromTheLastSolution(t *testing.T) {
	s := parse(t, conductors)
	c := newClient(t, newSession())
	var counts [2]int
	for k := range counts {
		s = nudged(s, 1e-5)
		counts[k] = c.get(Request{Scene: s, Engine: onCPU, Dragging: true, Measure: true}).Frame.Report.Iterations
	}
	if counts[1] >= counts[0] {
		t.Errorf("the first frame and the next took %v iterations", counts)
	}
}
