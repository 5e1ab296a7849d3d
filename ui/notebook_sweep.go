package ui

import (
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// sweepForm edits the plan of a sweep.
type sweepForm struct{ plan workspace.SweepPlan }

func (s *sweepForm) properties() (owner any, properties []scene.Property) {
	return [2]string{s.plan.Vary[0].Name, s.plan.Vary[1].Name}, s.plan.Properties()
}

func (s *sweepForm) edit(edit func([]scene.Property)) error {
	next := s.plan
	edit(next.Properties())
	if err := next.Settle(); err != nil {
		return err
	}
	s.plan = next
	return nil
}

// askSweep lets the user choose what a sweep varies, and then calls a function with that.
func askSweep(d *dialogs, plan workspace.SweepPlan, start func(workspace.SweepPlan)) {
	subject := &sweepForm{plan}
	f := newForm(subject, d.window.Canvas().Unfocus)
	f.blank = "the usual time"
	f.refresh()
	var begin func()
	show := func() { d.ask("Sweep", atLeast(380, 0, f.box), nil, dismiss("Cancel"), answer{"Sweep", begin}) }
	begin = func() {
		if f.hasRefused() {
			show()
			return
		}
		start(subject.plan)
	}
	show()
}

// hasRefused reports whether a field holds something that the form has not taken.
func (f *form) hasRefused() bool {
	for _, r := range f.rows {
		for _, e := range r.entries {
			e.submit()
			if e.typed() {
				return true
			}
		}
	}
	return false
}
