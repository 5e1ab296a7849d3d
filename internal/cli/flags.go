package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type deviceFlags struct {
	Device    string          `default:"auto" help:"auto, cpu, gpu or gpu:N. auto falls back to the CPU and says why; gpu fails instead."`
	Precision field.Precision `default:"float64" placeholder:"float64" help:"float32 or float64."`
}

// chooseDevice returns the device that a name leads to, and says why if that is the CPU for want of a GPU.
func (c *console) chooseDevice(name string) (string, error) {
	d, chosen, whyCPU, err := devices.Choose(name, field.Float64)
	if err == nil {
		d.Close()
		c.explainCPU(whyCPU)
	}
	return chosen, err
}

// list is numbers with commas between them.
type list []float64

func (l *list) UnmarshalText(text []byte) error {
	if len(*l) > 0 {
		return errors.New("it may be given only once")
	}
	for word := range strings.SplitSeq(string(text), ",") {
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
func (f cellsFlag) open(name string) (document.Document, error) {
	if formats.IsField(name) {
		return document.Document{}, fmt.Errorf(`%s is a field, not a scene: use "fieldlab convert", or give it as a side of "fieldlab diff"`, name)
	}
	d, err := document.Open(name)
	if err == nil && f.Cells != nil {
		d.Scene.Domain.Cells = *f.Cells
		if err = d.Scene.Validate(); err != nil {
			err = fmt.Errorf("--cells: %w", err)
		}
	}
	return d, err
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

func (f sceneFlags) steps(run *simulation.Simulation) (int, error) {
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
	page := render.Page{Pixels: render.DefaultPage.Pixels, DPI: f.DPI, Dark: f.Dark}
	if err := page.Check(); err != nil {
		return page, fmt.Errorf("--dpi: %w", err)
	}
	size, perUnit := cmp.Or(strings.ToLower(f.Size), "8x6.6667in"), 1.0
	for unit, pixels := range map[string]float64{"in": f.DPI, "cm": f.DPI / 2.54, "mm": f.DPI / 25.4, "px": 1} {
		if strings.HasSuffix(size, unit) {
			size, perUnit = strings.ReplaceAll(size, unit, ""), pixels
			break
		}
	}
	var sides list
	if sides.UnmarshalText([]byte(strings.NewReplacer("x", ",", "×", ",").Replace(size))) != nil || len(sides) != 2 {
		return page, fmt.Errorf("--size is %q, and must be like 1200x1000, 8x6in or 16x12cm", f.Size)
	}
	pixels := func(length float64) int { return int(min(max(math.Round(length*perUnit), 0), 1e9)) }
	page.Pixels = image.Pt(pixels(sides[0]), pixels(sides[1]))
	return page, page.Check()
}

func (pageFlags) warnIdle(c *console, outputs []string) {
	if !slices.ContainsFunc(outputs, isPicture) {
		c.ignore("-o names no picture", "size", "dpi", "dark")
	}
}
