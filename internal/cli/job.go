package cli

import (
	"errors"
	"math"
	"time"

	"github.com/schollz/progressbar/v3"

	"fieldlab/internal/simulation"
)

// progress returns a function that shows a bar, once the work has gone on for a while. It takes the share that is done.
func (c *console) progress(what string) (update func(float64), finish func()) {
	const quiet, ticks = time.Second, 1000
	var bar *progressbar.ProgressBar
	began := time.Now()
	// A bar that cannot be drawn is no reason to stop.
	update = func(share float64) {
		if bar == nil && share < 1 && time.Since(began) > quiet {
			bar = progressbar.NewOptions(ticks, progressbar.OptionSetWriter(c.Err), progressbar.OptionSetDescription(what),
				progressbar.OptionThrottle(quiet/4), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30),
				progressbar.OptionSetRenderBlankState(true))
		}
		if bar != nil {
			_ = bar.Set(int(share * ticks))
		}
	}
	return update, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}

// advance takes simulations through the same steps, in pieces that grow until each takes a fraction of a second.
func (c *console) advance(steps int, keepTraces bool, runs ...*simulation.Simulation) error {
	update, finish := c.progress("stepping")
	defer finish()
	for _, run := range runs {
		run.Plan(steps, keepTraces)
	}
	for done, piece := 0, 96; done < steps; {
		began, now := time.Now(), min(piece, steps-done)
		for _, run := range runs {
			if err := errors.Join(c.ctx.Err(), run.Advance(c.ctx, now)); err != nil {
				return err
			}
		}
		if done += now; time.Since(began) < time.Second/8 && piece < math.MaxInt32 {
			piece *= 2
		}
		update(float64(done) / float64(steps))
	}
	return nil
}

type seconds struct {
	Setup    float64 `json:"setup"`
	Transfer float64 `json:"transfer"`
	Compute  float64 `json:"compute"`
	Export   float64 `json:"export"`
}

func secondsOf(exporting time.Duration, runs ...*simulation.Simulation) seconds {
	s := seconds{Export: exporting.Seconds()}
	for _, run := range runs {
		t := run.Timings
		s.Setup, s.Transfer, s.Compute = s.Setup+t.Setup.Seconds(), s.Transfer+t.Transfer.Seconds(), s.Compute+t.Compute.Seconds()
	}
	return s
}
