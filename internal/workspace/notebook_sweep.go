package workspace

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/frame"
	"fieldlab/internal/notebook"
)

// Sweeping is a sweep in progress.
type Sweeping struct {
	Done, Runs int

	sweep    notebook.Sweep
	cautions notebook.Cautions
	cancel   context.CancelFunc
}

// Variations returns what the scene's experiment varies, which may be nothing.
func (n *Notebook) Variations() ([]notebook.Variation, error) {
	return notebook.ParseVariations(n.Experiment().Vary, n.draft.Scene())
}

// Sweep starts to add a row for each value of the scene's experiment. Later edits of the scene do not change it.
func (n *Notebook) Sweep() {
	vary, err := n.Variations()
	if err != nil {
		n.notices.Complain(fmt.Errorf("the experiment cannot vary %w", err))
		return
	}
	n.Cancel()
	ctx, cancel := context.WithCancel(n.tasks.Context())
	needs := n.needs()
	sweep := notebook.Sweep{Scene: needs.Viewing(n.draft.Scene()), Engine: n.settings.Engine, Vary: vary}
	job := &Sweeping{Runs: sweep.Runs(), sweep: sweep, cancel: cancel}
	n.Sweeping = job
	n.Cautions = nil
	n.tasks.Background(func() func() {
		err := notebook.Run(ctx, sweep, needs.AtEnd, func(k int, seen *notebook.Observation) error {
			return n.handOver(ctx, func() { n.takeRun(job, k, seen) })
		})
		return func() { n.endSweep(job, err) }
	})
	n.changes.Notify()
}

// handOver waits for a call in the window's goroutine, so that quick runs cannot flood that.
func (n *Notebook) handOver(ctx context.Context, call func()) error {
	done := make(chan struct{})
	n.tasks.post(func() {
		defer close(done)
		call()
	})
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (n *Notebook) takeRun(job *Sweeping, k int, seen *notebook.Observation) {
	if n.Sweeping != job {
		return
	}
	job.Done++
	job.cautions.Add(k, frame.Texts(seen.Warnings))
	n.Cautions = job.cautions.Texts(job.sweep)
	if err := n.add(seen.Cells()); err != nil {
		n.endSweep(job, err)
	}
}

func (n *Notebook) endSweep(job *Sweeping, failure error) {
	if n.Sweeping != job {
		return
	}
	n.Cancel()
	if failure != nil {
		n.Cautions = []string{"the sweep stopped: " + failure.Error()}
		n.notices.Tell(Sentence(n.Cautions[0]), Failure)
		return
	}
	if n.shelf.version == n.Version { // or else there is a complaint to read
		n.notices.Tell("Swept "+english.Plural(job.Runs, "value", ""), Success)
	}
}

// Cancel stops the sweep, if there is one. The rows that it has added stay.
func (n *Notebook) Cancel() {
	if n.Sweeping == nil {
		return
	}
	n.Sweeping.cancel()
	n.Sweeping = nil
	n.keep()
	n.changes.Notify()
}
