package cli

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/document"
	"fieldlab/internal/export"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/sim"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type deviceFlags struct {
	Device    string          `default:"auto" help:"auto, cpu, gpu or gpu:N. auto falls back to the CPU and says why; gpu fails instead."`
	Precision field.Precision `default:"float64" placeholder:"float64" help:"float32 or float64."`
}

// list is numbers with commas between them.
type list []float64

func (l *list) UnmarshalText(text []byte) error {
	for _, word := range strings.Split(string(text), ",") {
		v, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil || !(math.Abs(v) < 1e300) {
			return fmt.Errorf("%q is not a finite number", word)
		}
		*l = append(*l, v)
	}
	return nil
}

func (l list) check(flag, form string) error {
	if l != nil && len(l) != 1+strings.Count(form, ",") {
		return fmt.Errorf("%s needs the form %s=%s", flag, flag, form)
	}
	return nil
}

type cellsFlag struct {
	Cells *int `placeholder:"N" help:"Cells along x, from 8 to 16384, in place of the scene's."`
}

// open reads a scene or an example.
func (f cellsFlag) open(name string) (scene.Scene, error) {
	d, err := document.Open(name)
	if err == nil && d.Data != nil {
		err = fmt.Errorf(`%s is a field, not a scene: use "fieldlab convert", or give it as a side of "fieldlab diff"`, name)
	}
	if err == nil && f.Cells != nil {
		d.Scene.Domain.Cells = *f.Cells
		if err = d.Scene.Validate(); err != nil {
			err = fmt.Errorf("--cells: %w", err)
		}
	}
	return d.Scene, err
}

type sceneFlags struct {
	cellsFlag
	Field string   `placeholder:"NAME" help:"potential (default), density, ex, ey or strength; displacement (default), velocity or intensity."`
	Steps *int     `placeholder:"N" xor:"length" help:"Steps that a membrane takes."`
	Time  *float64 `placeholder:"T" xor:"length" help:"Seconds that a membrane runs. By default, half the domain's width over the speed."`
}

// choose sets what a scene shows.
func (f sceneFlags) choose(s *scene.Scene) error {
	names := scene.Quantities(s.Physics)
	if name := strings.ToLower(f.Field); name != "" && !slices.Contains(names, name) {
		return fmt.Errorf("--field is %q, and for %s must be one of %s", f.Field, s.Physics, strings.Join(names, ", "))
	} else if name != "" {
		names[0] = name
	}
	if s.View.Field != names[0] { // the scene's own range and scale are meant for another quantity
		s.View.Field, s.View.Min, s.View.Max, s.View.Scale = names[0], 0, 0, "auto"
	}
	if s.Physics != scene.Membrane && (f.Steps != nil || f.Time != nil) {
		return errors.New("--steps and --time are for a membrane, and this scene is electrostatics")
	}
	if f.Steps != nil && *f.Steps < 0 || f.Time != nil && !(*f.Time >= 0) {
		return errors.New("--steps and --time must be 0 or more")
	}
	return nil
}

func (f sceneFlags) steps(run *sim.Simulation) (int, error) {
	s := run.Scene()
	time := s.Domain.Size().X / 2 / s.Speed
	switch {
	case s.Physics != scene.Membrane:
		return 0, nil
	case f.Steps != nil:
		return *f.Steps, nil
	case f.Time != nil:
		time = *f.Time
	}
	const most = 1e12
	steps := math.Round(time / run.TimeStep())
	if steps > most {
		return 0, fmt.Errorf("a time of %g s takes %g steps, and the most is %g: choose a shorter --time", time, steps, most)
	}
	return int(steps), nil
}

type pageFlags struct {
	Size string  `placeholder:"WxH" group:"Pictures" help:"Size in pixels (1200x1000), or with a unit: 8x6in, 16x12cm."`
	DPI  float64 `default:"150" name:"dpi" group:"Pictures" help:"Pixels to the inch."`
	Dark bool    `group:"Pictures" help:"Light on dark."`
}

func (f pageFlags) page() (render.Page, error) {
	size, perUnit := strings.ToLower(f.Size), 1.0
	if size == "" {
		size = "8x6.6667in"
	}
	for unit, inches := range map[string]float64{"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "px": 1 / f.DPI} {
		if bare, ok := strings.CutSuffix(size, unit); ok {
			size, perUnit = bare, inches*f.DPI
		}
	}
	var sides list
	if sides.UnmarshalText([]byte(strings.NewReplacer("x", ",", "×", ",").Replace(size))) != nil || len(sides) != 2 {
		return render.Page{}, fmt.Errorf("--size is %q, and must be like 1200x1000, 8x6in or 16x12cm", f.Size)
	}
	pixels := func(length float64) int { return int(min(max(math.Round(length*perUnit), 0), 1e9)) }
	page := render.Page{Pixels: image.Pt(pixels(sides[0]), pixels(sides[1])), DPI: f.DPI, Dark: f.Dark}
	return page, page.Check()
}

type outputFlags struct {
	Output   []string `short:"o" sep:"none" placeholder:"FILE" help:"Write the result; repeatable. The extension picks the format: .npy .dat .xyz .txt .tsv .csv .vti .png .svg .pdf .gif .mp4"`
	JSON     bool     `name:"json" help:"Print the summary as JSON."`
	Spectrum bool     `help:"In the field's place, its power spectrum."`
	Divisor  *float64 `placeholder:"D" help:"What the spectrum is divided by. By default (samples)², so that it sums to the mean square."`
	Rings    bool     `help:"In the field's place, the radial average of its power spectrum."`
	Cut      list     `placeholder:"X0,Y0,X1,Y1" help:"In the field's place, a line cut."`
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
	for value, flag := range map[*string]string{&v.Colours: f.Colours, &v.Scale: f.Scale} {
		if flag != "" {
			*value = strings.ToLower(flag)
		}
	}
	if len(f.Range) == 2 {
		if v.Min, v.Max = f.Range[0], f.Range[1]; v.Scale == "log" && v.Max < 0 {
			return errors.New("--range is below zero, where a log scale has no colours: use --scale symlog")
		}
	}
	return errors.Join(f.Range.check("--range", "min,max"), s.Validate())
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
	for _, path := range f.Output {
		if err = export.CheckPath(path, o.Extensions()); err == nil && isAnimation(path) {
			err = o.CheckAnimation(*s)
		}
		if err != nil {
			return o, err
		}
	}
	return o, nil
}

func isAnimation(path string) bool {
	return slices.Contains(export.Animations, formats.Extension(path))
}

type extentFlag struct {
	Extent list `placeholder:"X0,X1,Y0,Y1" help:"The first and last sample positions of a field file that holds none."`
}

// place gives coordinates to a field without any.
func (f extentFlag) place(data *field.Field) error {
	e := f.Extent
	if err := e.check("--extent", "x0,x1,y0,y1"); err != nil || e == nil || data == nil || data.AxisUnit != "" {
		return err
	}
	if !(e[1]-e[0] > 1e-290 && e[3]-e[2] > 1e-290) {
		return errors.New("--extent must run from a lower number to a higher one, along x and along y")
	}
	data.X, data.Y, data.AxisUnit = field.Spanning(e[0], e[1], data.X.N), field.Spanning(e[2], e[3], data.Y.N), "m"
	return nil
}
