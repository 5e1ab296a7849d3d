package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// outputFlags say what is written, and how it looks.
type outputFlags struct {
	Output   []string `short:"o" sep:"none" placeholder:"FILE" help:"Write the result; repeatable. The extension picks the format: .npy .dat .xyz .txt .tsv .csv .vti .png .svg .pdf .gif .mp4"`
	JSON     bool     `name:"json" help:"Print the summary as JSON."`
	Spectrum bool     `help:"In the field's place, its power spectrum."`
	Divisor  *float64 `placeholder:"D" help:"What the spectrum is divided by. By default (samples)², so that it sums to the mean square."`
	Rings    bool     `xor:"line" help:"In the field's place, the radial average of its power spectrum."`
	Cut      list     `xor:"line" placeholder:"X0,Y0,X1,Y1" help:"In the field's place, a line cut."`
	Samples  *int     `placeholder:"N" help:"Samples of the cut. By default, one a cell."`

	pageFlags
	Title    *string `group:"Pictures" placeholder:"TEXT" help:"In place of the scene's title."`
	Colours  string  `group:"Pictures" aliases:"colors" placeholder:"MAP" help:"blue-red, purple-orange, night, ocean, ember or grey."`
	Scale    string  `group:"Pictures" placeholder:"KIND" help:"linear, log or symlog."`
	Range    list    `group:"Pictures" placeholder:"MIN,MAX" help:"The colour range."`
	Surface  bool    `group:"Pictures" help:"Draw a lit 3-D surface."`
	CutBelow bool    `group:"Pictures" help:"Plot the scene's cuts, or a spectrum's radial average, below the field."`
	Bare     bool    `group:"Pictures" help:"A PNG of one pixel a sample, and nothing else."`
	Frames   int     `group:"Pictures" default:"90" help:"Frames of an animation."`
	FPS      float64 `group:"Pictures" name:"fps" default:"30" help:"Frames a second, 50 at most."`
}

// look applies the flags to a scene's view.
func (f outputFlags) look(s *scene.Scene) error {
	v := &s.View
	if spectrum := f.Spectrum || f.Rings; v.Spectrum != spectrum {
		v.Spectrum, v.Min, v.Max, v.Scale = spectrum, 0, 0, "auto"
	}
	if v.Surface = v.Surface || f.Surface; f.Title != nil {
		s.Title = *f.Title
	}
	v.Colours, v.Scale = cmp.Or(strings.ToLower(f.Colours), v.Colours), cmp.Or(strings.ToLower(f.Scale), v.Scale)
	if len(f.Range) == 2 {
		if v.Min, v.Max = f.Range[0], f.Range[1]; v.Scale == "log" && v.Max < 0 {
			return errors.New("--range is below zero, where a log scale has no colours: use --scale symlog")
		}
	}
	for _, p := range v.Properties(s.Physics) {
		if err := p.Check(); err != nil {
			return fmt.Errorf("--%w", err) // the flags are named as the keys
		}
	}
	if err := v.Check(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	return f.Range.check("--range", "min,max")
}

// prepare applies the flags to a scene, and checks at once that every output can be written.
func (f outputFlags) prepare(s *scene.Scene) (o export.Options, err error) {
	const maxSamples = 10_000_000
	o = export.Options{Bare: f.Bare, CutBelow: f.CutBelow, Rings: f.Rings, Frames: f.Frames, FPS: f.FPS, Compare: render.Alone}
	if o.Page, err = f.page(); err != nil {
		return o, err
	}
	if err := errors.Join(f.look(s), f.Cut.check("--cut", "x0,y0,x1,y1")); err != nil {
		return o, err
	}
	if f.Cut != nil {
		o.Cut = &scene.Cut{From: field.Point{X: f.Cut[0], Y: f.Cut[1]}, To: field.Point{X: f.Cut[2], Y: f.Cut[3]}}
	}
	if f.Samples != nil {
		if o.Samples = *f.Samples; f.Cut == nil || o.Samples < 2 || o.Samples > maxSamples {
			return o, fmt.Errorf("--samples goes with --cut, and must be from 2 to %d", maxSamples)
		}
	}
	if f.Divisor != nil {
		if o.Divisor = *f.Divisor; !s.View.Spectrum || !(o.Divisor > 1e-300 && o.Divisor < 1e300) {
			return o, errors.New("--divisor goes with --spectrum, and must be a finite number greater than 0")
		}
	}
	if err = checkPaths(f.Output, o.Extensions()); err == nil && slices.ContainsFunc(f.Output, isAnimation) {
		err = o.CheckAnimation(*s)
	}
	return o, err
}

// warnIdle names the flags that no output heeds. Plots are further files that use the page.
func (f outputFlags) warnIdle(c *console, s scene.Scene, plots ...string) {
	f.pageFlags.warnIdle(c, slices.Concat(f.Output, plots))
	ofHeatmap := []string{"colours", "scale", "range", "surface", "cut-below", "show", "bare"}
	switch {
	case !slices.ContainsFunc(f.Output, isPicture):
		c.ignore("-o names no picture", append(ofHeatmap, "title")...)
	case f.Cut != nil || f.Rings:
		c.ignore("a cut or rings are drawn as a plot", ofHeatmap...)
	case f.Bare:
		c.ignore("--bare draws only the samples", "size", "dpi", "title", "surface", "cut-below", "show")
	case !s.View.Spectrum && len(scene.All[*scene.Cut](s)) == 0:
		c.ignore("there is no [[cut]] to plot", "cut-below")
	}
	if !slices.ContainsFunc(f.Output, isAnimation) {
		c.ignore("-o names no .gif or .mp4", "frames", "fps")
	}
	if f.Output == nil {
		c.ignore("-o names no file to write", "cut", "samples", "rings")
	}
}

func isPicture(path string) bool {
	return slices.Contains(render.Pictures, formats.Extension(path)) || isAnimation(path)
}

func isAnimation(path string) bool {
	return slices.Contains(export.Animations, formats.Extension(path))
}

func (f outputFlags) take(c *console, o export.Options, a, b *simulation.Simulation) (*export.Result, error) {
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	return export.Take(c.ctx, a, b, o, o.Cut != nil || slices.ContainsFunc(f.Output, o.NeedsField))
}

// write saves a result to each output.
func (f outputFlags) write(c *console, r *export.Result) error {
	if r.Cut != nil && slices.ContainsFunc([]float64{r.Field.Value(r.Cut.From), r.Field.Value(r.Cut.To)}, math.IsNaN) {
		c.warn("the cut leaves the field, and its values there are NaN")
	}
	for _, path := range f.Output {
		var err error
		if isAnimation(path) {
			film := *r
			if f.Size == "" { // a film needs fewer pixels than a page
				film.Page.Pixels, film.Page.DPI = r.Page.Pixels.Mul(3).Div(5), r.Page.DPI*3/5
			}
			update, finish := c.progress("filming")
			err = film.Animate(c.ctx, path, r.Frame.Step, update)
			finish()
		} else {
			err = r.Save(c.ctx, path)
		}
		if c.wrote(path, f.JSON, err) != nil {
			return err
		}
	}
	return nil
}

// wrote passes on the error of writing a file. If there is none it says so, unless the output is JSON.
func (c *console) wrote(path string, isJSON bool, err error) error {
	if err == nil && !isJSON {
		c.printf("wrote %s\n", path)
	}
	return err
}

// checkPaths reports at once whether files of some kinds could be written.
func checkPaths(paths, extensions []string) error {
	for _, path := range paths {
		if err := export.CheckPath(path, extensions); err != nil {
			return err
		}
	}
	return nil
}
