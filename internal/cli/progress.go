package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"fieldlab/internal/simulation"
)

const (
	quietTime = time.Second // work that ends sooner shows no bar
	barTicks  = 1000
)

// progress is a bar that appears once some work has gone on for a while. One that cannot be drawn stops nothing.
type progress struct {
	console *console
	what    string
	began   time.Time
	bar     *progressbar.ProgressBar
}

func (c *console) startProgress(what string) *progress {
	return &progress{console: c, what: what, began: time.Now()}
}

// update takes the share of the work that is done.
func (p *progress) update(share float64) {
	if p.console.part != nil {
		p.console.part(share)
		return
	}
	if p.bar == nil && share < 1 && time.Since(p.began) > quietTime {
		p.bar = progressbar.NewOptions(barTicks,
			progressbar.OptionSetWriter(p.console.Err),
			progressbar.OptionSetDescription(p.what),
			progressbar.OptionThrottle(quietTime/4),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionSetWidth(30),
			progressbar.OptionSetRenderBlankState(true),
		)
	}
	if p.bar != nil {
		_ = p.bar.Set(int(share * barTicks))
	}
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}

// settle runs a simulation until its wave is steady.
func (c *console) settle(run *simulation.Simulation) error {
	bar := c.startProgress("settling")
	defer bar.finish()
	return run.Settle(c.ctx, bar.update)
}

// leg is a simulation, with the step at which it is to end.
type leg struct {
	*simulation.Simulation
	steps int
}

// advance takes simulations to their ends together, in pieces that grow until each takes a fraction of a second.
func (c *console) advance(keepTraces bool, legs ...leg) error {
	bar := c.startProgress("stepping")
	defer bar.finish()
	steps := 0
	for _, l := range legs {
		l.Plan(l.steps, keepTraces)
		steps = max(steps, l.steps)
	}
	piece := 96
	for done := 0; done < steps; {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		began := time.Now()
		done = min(done+piece, steps)
		for _, l := range legs {
			if err := l.Advance(c.ctx, max(0, min(done, l.steps)-l.Step())); err != nil {
				return err
			}
		}
		if time.Since(began) < time.Second/8 && piece < steps {
			piece *= 2
		}
		bar.update(float64(done) / float64(steps))
	}
	return nil
}
