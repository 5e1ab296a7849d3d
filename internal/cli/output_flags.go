package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/export"
	"fieldlab/internal/render"
	"fieldlab/internal/spelling"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// outputFlags say what is written, and how it looks.
type outputFlags struct {
	Output   []string `short:"o" sep:"none" placeholder:"FILE" help:"${output_help}"`
	JSON     bool     `name:"json" help:"Print the summary as JSON."`
	Spectrum bool     `help:"In the field's place, its power spectrum."`
	Divisor  *float64 `placeholder:"D" help:"${divisor_help}"`
	Rings    bool     `xor:"line" help:"In the field's place, the radial average of its power spectrum."`
	Cut      list     `xor:"line" placeholder:"X0,Y0,X1,Y1" help:"In the field's place, a line cut."`
	Arc      list     `xor:"line" placeholder:"X,Y,R,FROM,TO" help:"In the field's place, a cut along an arc."`
	Samples  *int     `placeholder:"N" help:"Samples of the cut. By default, one a cell."`

	pageFlags
	Title    *string `group:"Pictures" placeholder:"TEXT" help:"In place of the scene's title."`
	Colours  string  `group:"Pictures" aliases:"colors" placeholder:"MAP" help:"${colours_help}"`
	Scale    string  `group:"Pictures" placeholder:"KIND" help:"linear, log or symlog."`
	Range    list    `group:"Pictures" placeholder:"MIN,MAX" help:"The colour range."`
	Surface  bool    `group:"Pictures" help:"Draw a lit 3-D surface."`
	CutBelow bool    `group:"Pictures" help:"Plot the scene's cuts, or a spectrum's radial average, below the field."`
	Bare     bool    `group:"Pictures" help:"A PNG of one pixel a sample, and nothing else."`
	figureFlags
	animationFlags
}

// prepare applies the flags to a scene, and checks at once that every output can be written.
// A scene that is taken as viewed keeps its spectrum.
func (f outputFlags) prepare(s *scene.Scene, asViewed bool) (export.Options, error) {
	f.Spectrum = f.Spectrum || asViewed && s.View.Spectrum
	page, err := f.page()
	if err != nil {
		return export.Options{}, err
	}
	f.restyle(s)
	if err := errors.Join(f.checkView(*s), f.checkCut()); err != nil {
		return export.Options{}, err
	}
	if err := cmp.Or(f.checkSamples(), f.checkDivisor(s.View)); err != nil {
		return export.Options{}, err
	}
	options := f.options(page)
	if err := checkPaths(f.Output, options.Extensions()); err != nil {
		return export.Options{}, err
	}
	if slices.ContainsFunc(f.Output, isAnimation) {
		if err := options.CheckAnimation(*s); err != nil {
			return export.Options{}, err
		}
	}
	return options, f.figureFlags.apply(&options, *s)
}

// restyle applies the flags to a scene's title and view.
func (f outputFlags) restyle(s *scene.Scene) {
	if f.Title != nil {
		s.Title = *f.Title
	}
	v := &s.View
	spectrum := f.Spectrum || f.Rings
	if v.Spectrum != spectrum {
		v.Spectrum = spectrum
		forgetRange(v)
	}
	v.Surface = v.Surface || f.Surface
	v.Colours = cmp.Or(spelling.Standard(f.Colours), v.Colours)
	v.Scale = cmp.Or(strings.ToLower(f.Scale), v.Scale)
	if len(f.Range) == 2 {
		v.Min, v.Max = f.Range[0], f.Range[1]
	}
}

// checkView reports what is wrong with a restyled view. The flags are named as its keys.
func (f outputFlags) checkView(s scene.Scene) error {
	v := &s.View
	if len(f.Range) == 2 && v.Scale == "log" && v.Max < 0 {
		return errors.New("--range is below zero, where a log scale has no colours: use --scale symlog")
	}
	for _, p := range v.Properties(s.Physics) {
		if err := p.Check(); err != nil {
			return fmt.Errorf("--%w", err)
		}
	}
	if err := v.Check(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	return f.Range.check("--range", "min,max")
}

// cut returns the one that --cut or --arc asks for in the right form, or nil.
func (f outputFlags) cut() *scene.Cut {
	switch {
	case len(f.Cut) == 4:
		return &scene.Cut{From: field.Point{X: f.Cut[0], Y: f.Cut[1]}, To: field.Point{X: f.Cut[2], Y: f.Cut[3]}}
	case len(f.Arc) == 5:
		arc := scene.Arc{At: field.Point{X: f.Arc[0], Y: f.Arc[1]}, Radius: f.Arc[2], Angles: [2]float64(f.Arc[3:])}
		return &scene.Cut{Curved: true, Arc: arc}
	}
	return nil
}

func (f outputFlags) checkCut() error {
	if err := cmp.Or(f.Cut.check("--cut", "x0,y0,x1,y1"), f.Arc.check("--arc", "x,y,r,from,to")); err != nil {
		return err
	}
	if f.Arc == nil {
		return nil
	}
	if err := scene.CheckObject(f.cut()); err != nil {
		return fmt.Errorf("--arc: %w", err)
	}
	return nil
}

func (f outputFlags) checkSamples() error {
	const most = 10_000_000
	if f.Samples == nil {
		return nil
	}
	if f.cut() == nil || *f.Samples < 2 || *f.Samples > most {
		return fmt.Errorf("--samples goes with --cut or --arc, and must be from 2 to %d", most)
	}
	return nil
}

func (f outputFlags) checkDivisor(v scene.View) error {
	if f.Divisor == nil {
		return nil
	}
	if !v.Spectrum || !(*f.Divisor > 1e-300 && *f.Divisor < 1e300) {
		return errors.New("--divisor goes with --spectrum, and must be a finite number greater than 0")
	}
	return nil
}

// options returns the flags, which must have been checked, as the options of an export.
func (f outputFlags) options(page render.Page) export.Options {
	o := export.Options{
		Page:     page,
		Bare:     f.Bare,
		CutBelow: f.CutBelow,
		Compare:  render.Alone,
		Rings:    f.Rings,
	}
	f.animationFlags.apply(&o)
	o.Cut = f.cut()
	if f.Samples != nil {
		o.Samples = *f.Samples
	}
	if f.Divisor != nil {
		o.Divisor = *f.Divisor
	}
	return o
}

// warnIdle names the flags that no output heeds. Plots are further files that use the page.
func (f outputFlags) warnIdle(c *console, s scene.Scene, plots ...string) {
	f.pageFlags.warnIdle(c, slices.Concat(f.Output, plots))
	ofHeatmap := []string{"colours", "scale", "range", "surface", "cut-below", "show", "bare", "crop", "panels"}
	ofAxes := []string{"x-label", "y-label", "value-label", "cut-label", "length-unit", "value-unit", "hide"}
	ofCuts := []string{"reference", "reference-label"}
	switch {
	case !slices.ContainsFunc(f.Output, isPicture):
		c.ignore("-o names no picture", slices.Concat(ofHeatmap, ofAxes, ofCuts, []string{"title"})...)
	case f.cut() != nil || f.Rings:
		c.ignore("a cut or rings are drawn as a plot", ofHeatmap...)
	case f.Bare:
		ofPage := []string{"size", "dpi", "font-size", "title", "surface", "cut-below", "show", "crop", "panels"}
		c.ignore("--bare draws only the samples", slices.Concat(ofPage, ofAxes, ofCuts)...)
	case !s.View.Spectrum && len(scene.All[*scene.Cut](s)) == 0:
		c.ignore("there is no [[cut]] to plot", "cut-below")
	}
	if f.cut() == nil && !f.CutBelow && f.Reference == nil {
		c.ignore("no cut is plotted", "cut-label")
	}
	if f.Panels == "" && !slices.Contains(c.flags, "show") {
		c.ignore("there are no --panels", "columns")
	}
	if !slices.ContainsFunc(f.Output, isAnimation) {
		c.ignore("-o names no .gif or .mp4", "frames", "fps", "from-time", "loop")
	} else if !slices.ContainsFunc(f.Output, isFigure) {
		c.ignore("an animation shows one field", "panels")
	}
	if f.Output == nil {
		c.ignore("-o names no file to write", "cut", "arc", "samples", "rings")
	}
}
