package live

import (
	"math"
	"testing"
	"time"

	"fieldlab/internal/check"
)

// play runs a pacer for 100 frames of 20 ms, with steps of 1 ms that take some real time. It returns their number.
func play(t *testing.T, p *pacer, request Request, perStep time.Duration) float64 {
	request.Scene = parse(t, ringing)
	now := time.Unix(0, 0)
	total := 0
	for range 101 { // the first only starts the clock
		steps := p.steps(now, request, 1e-3)
		p.learn(steps, time.Duration(max(steps, -steps))*perStep)
		total += steps
		now = now.Add(20 * time.Millisecond)
	}
	return float64(total)
}

func TestPacerKeepsTheRequestedSpeed(t *testing.T) {
	for _, speed := range []float64{0.013, 1, 30} {
		var p pacer
		steps := play(t, &p, Request{Playing: true, Speed: speed}, time.Microsecond)
		check.Near(t, "steps", steps, 2000*speed, 1+20*speed) // it does not yet know its cost in the first frame
		check.Near(t, "pace", p.pace, 1, 1e-4)
	}
	check.Near(t, "backwards", play(t, &pacer{}, Request{Playing: true, Backwards: true, Speed: 1}, 1), -2000, 1)
	check.Near(t, "paused", play(t, &pacer{}, Request{Speed: 1}, 1), 0, 0)
}

func TestPacerStaysWithinItsBudgetAndSaysSo(t *testing.T) {
	const perStep = stepBudget / 10
	var p pacer
	check.Within(t, "steps", play(t, &p, Request{Playing: true, Speed: 2}, perStep), 1000, 0.02)
	check.Near(t, "pace", p.pace, 10.0/40, 1e-3)

	p = pacer{}
	check.Within(t, "flat out", play(t, &p, Request{Playing: true, Speed: math.Inf(1)}, perStep), 1000, 0.02)
	check.Near(t, "which is never too slow", p.pace, 1, 0)
}

func TestPacerSurvivesTwoFramesInOneTickOfTheClock(t *testing.T) {
	var p pacer
	request := Request{Scene: parse(t, ringing), Playing: true, Speed: math.Inf(1)}
	now := time.Now()
	p.steps(now, request, 1e-3)
	check.Near(t, "steps in no time", float64(p.steps(now, request, 1e-3)), 0, 0)
	if steps := p.steps(now.Add(time.Millisecond), request, 1e-3); steps <= 0 {
		t.Errorf("it then takes %d steps", steps)
	}
}
