package export

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/spelling"
	"fieldlab/internal/timeline"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// Panel is one field at one time.
type Panel struct {
	Field string
	Time  float64 // in s
	Timed bool    // otherwise it has the time of the result
}

// ParsePanels reads a list such as "potential, strength", "0.2, 400 ms" or "velocity@0.4".
// A time alone is that of the field in the scene's view.
func ParsePanels(text string, s scene.Scene) ([]Panel, error) {
	var panels []Panel
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		item = strings.TrimSpace(item)
		if item == "" {
			continue
		}
		panel, err := parsePanel(item, s)
		if err != nil {
			return nil, err
		}
		panels = append(panels, panel)
		if len(panels) > render.MaxPanels {
			return nil, fmt.Errorf("a figure may have at most %d panels", render.MaxPanels)
		}
	}
	return panels, nil
}

func parsePanel(text string, s scene.Scene) (Panel, error) {
	name, moment, timed := strings.Cut(text, "@")
	if strings.ContainsAny(text[:1], "0123456789.+-") {
		name, moment, timed = s.View.Field, text, true
	}
	panel := Panel{Field: strings.ToLower(strings.TrimSpace(name)), Timed: timed}
	names := scene.Quantities(s.Physics)
	if !slices.Contains(names, panel.Field) {
		hint := spelling.Hint(panel.Field, names)
		return Panel{}, fmt.Errorf("%.40q%s is neither a time nor one of %s", name, hint, strings.Join(names, ", "))
	}
	if simulation.ShowsSteady(showing(s, panel.Field)) {
		if _, err := model.SteadyFrequency(s.Expanded()); err != nil {
			return Panel{}, err
		}
	}
	if !timed {
		return panel, nil
	}
	if !simulation.Evolves(s) {
		return Panel{}, fmt.Errorf("%.40q has a time, and nothing in this scene changes with time", text)
	}
	time, err := units.Parse(moment, "s")
	if err != nil {
		return Panel{}, err
	}
	if time < 0 {
		return Panel{}, fmt.Errorf("the time of %.40q must not be negative", text)
	}
	panel.Time = time
	return panel, nil
}

// TakePanels computes the panels of the result's figure, if it has any. For that it runs the scene again from time 0.
func (r *Result) TakePanels(ctx context.Context) error {
	if len(r.Panels) == 0 || r.isCurve() || r.panels != nil || r.Frame.Comparison != nil {
		return nil
	}
	steps, err := r.panelSteps()
	if err != nil {
		return err
	}
	order := make([]int, len(steps))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(j, k int) int { return cmp.Compare(steps[j], steps[k]) })
	frames := make([]*frame.Frame, len(steps))
	again := rerun{original: r.Frame, history: r.History}
	defer again.close()
	for _, k := range order {
		s := showing(r.Frame.Scene, r.Panels[k].Field)
		settles := simulation.ShowsSteady(s) && !r.Panels[k].Timed && !simulation.ShowsSteady(r.Frame.Scene)
		if err := again.reach(ctx, s, moment{steps[k], settles}); err != nil {
			return err
		}
		frames[k], err = r.capture(ctx, again.run, nil)
		if err != nil {
			return err
		}
	}
	r.panels = frames
	return nil
}

func (r *Result) panelSteps() ([]int, error) {
	most := 1e8
	if r.Frame.Flight != nil { // whose steps are tiny, and cost nothing
		most = simulation.MostTicks
	}
	var steps []int
	for _, panel := range r.Panels {
		step := float64(r.Frame.Step)
		if panel.Timed {
			step = math.Round(panel.Time / r.Frame.TimeStep)
		}
		if panel.Timed && !(step <= most) {
			const format = "a panel at %g s is too late: the latest is %.3g s"
			return nil, fmt.Errorf(format, panel.Time, most*r.Frame.TimeStep)
		}
		steps = append(steps, int(step))
	}
	return steps, nil
}

// showing returns a scene that shows a field. A colour range that was meant for another is dropped.
func showing(s scene.Scene, name string) scene.Scene {
	if s.View.Field != name {
		s.View.Field = name
		s.View.Min, s.View.Max = 0, 0
		s.View.Scale = "auto"
	}
	return s
}

// moment is a step or, if it settles, the first time after that at which a wave is steady.
type moment struct {
	step    int
	settles bool
}

// rerun computes the moments of a scene, in the order of time.
type rerun struct {
	original *frame.Frame
	history  timeline.History
	player   player
	run      *simulation.Simulation
	at       moment
}

// reach brings the scene to a moment. A field that is gathered over time needs a run of its own.
func (r *rerun) reach(ctx context.Context, s scene.Scene, m moment) error {
	last := r.at
	r.at = m
	if r.run != nil && m == last && simulation.ShowsSteady(s) && simulation.ShowsSteady(r.run.Scene()) {
		return r.show(ctx, s.View)
	}
	if r.run != nil && !last.settles && (!physics.Of(s.Physics).Evolves || isInstant(s.View.Field)) {
		if err := r.show(ctx, s.View); err != nil {
			return err
		}
		return r.player.goTo(ctx, s, m.step, r.run, nil)
	}
	r.close()
	run, err := simulation.Start(ctx, s, r.original.Engine)
	if err != nil {
		return err
	}
	r.run = run
	r.player = newPlayer(r.history, r.original.TimeStep)
	run.Plan(m.step, false)
	if err := r.player.goTo(ctx, s, m.step, run, nil); err != nil || !m.settles {
		return err
	}
	return run.Settle(ctx, nil)
}

// show gives the run another view of the moment that it has reached.
func (r *rerun) show(ctx context.Context, view scene.View) error {
	s := r.run.Scene()
	s.View = view
	return r.run.Apply(ctx, s)
}

func (r *rerun) close() {
	if r.run != nil {
		r.run.Close()
	}
	r.run = nil
}

// isInstant reports whether a field swings with a wave, and is no average over its periods.
func isInstant(name string) bool { return name == scene.Displacement || name == scene.Velocity }

// shownFrames returns those whose fields are in the picture.
func (r *Result) shownFrames() []*frame.Frame {
	if r.panels != nil {
		return r.panels
	}
	return []*frame.Frame{r.Frame}
}

// inPanels returns the picture of a frame for each panel.
func (o Options) inPanels(frames []*frame.Frame) *render.Panels {
	first := frames[0]
	timed := slices.ContainsFunc(o.Panels, func(p Panel) bool { return p.Timed }) ||
		slices.ContainsFunc(frames, func(f *frame.Frame) bool { return f.Step != first.Step })
	panels := &render.Panels{Title: o.title(first), Columns: o.Columns}
	if timed && !o.HideTitle {
		panels.Title = first.Scene.Title
	}
	for _, f := range frames {
		figure := o.Figure(f)
		if f.Field.Name != first.Field.Name {
			figure.Wording.Value = ""
		}
		panels.Figures = append(panels.Figures, figure)
		if timed {
			panels.Headings = append(panels.Headings, "t = "+units.Format(f.Time, "s", 3))
		}
	}
	panels.Below = o.chartBelowPanels(panels.Figures)
	return panels
}

// chartBelowPanels plots the cuts of each panel that shows the same field as the first, or returns nil.
func (o Options) chartBelowPanels(figures []*render.Figure) *render.Chart {
	first := figures[0].Frame
	var charts []*render.Chart
	var letters []string
	for k, figure := range figures {
		chart := o.chartBelow(figure.Frame)
		if chart != nil && figure.Frame.Field.Name == first.Field.Name {
			charts = append(charts, chart)
			letters = append(letters, render.Letter(k))
		}
	}
	if len(charts) == 0 {
		return nil
	}
	if len(charts) == 1 {
		return charts[0]
	}
	all := *charts[0]
	all.Series = nil
	colour := 0
	for k, chart := range charts {
		for _, s := range chart.Series {
			isOwn := len(s.X) > 0 && !s.Dashed && !s.Points
			switch {
			case isOwn && len(first.Cuts) > 1:
				s.Name = letters[k] + " " + s.Name
			case isOwn:
				s.Name = letters[k]
			case k < len(charts)-1: // the legend names each reference once
				s.Name = ""
			}
			if isOwn {
				s.Colour = colour
				colour++
			}
			all.Series = append(all.Series, s)
		}
	}
	return &all
}

// panelWarnings says what may mislead in the panels, and whether they are too small to read.
func (r *Result) panelWarnings() []string {
	var warnings []string
	for k, f := range r.panels {
		for _, text := range frame.Texts(f.Warnings) {
			if !slices.Contains(frame.Texts(r.Frame.Warnings), text) {
				warnings = append(warnings, fmt.Sprintf("in panel %s, %s", render.Letter(k), text))
			}
		}
	}
	if r.isCurve() {
		return warnings
	}
	panels, ok := r.Drawing().(*render.Panels)
	if !ok {
		return warnings
	}
	const leastEms = 6
	width := panels.PanelWidth(r.Page.For(panels))
	if width < leastEms*r.Page.Style().Em {
		const format = "a panel is only %.0f mm wide, which is too little for its text: " +
			"use a larger page, smaller type or fewer panels"
		warnings = append(warnings, fmt.Sprintf(format, width*25.4/72))
	}
	return warnings
}
