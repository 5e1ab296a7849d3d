// Package initial samples the formulas and the files that start a membrane.
package initial

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"runtime"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics/solver"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Key is one of the keys of an [scene.Initial].
type Key struct {
	Name       string
	IsVelocity bool
	IsFile     bool
}

// Keys lists them all.
var Keys = [4]Key{
	{Name: "displacement"},
	{Name: "velocity", IsVelocity: true},
	{Name: "displacement_file", IsFile: true},
	{Name: "velocity_file", IsVelocity: true, IsFile: true},
}

// part is one formula or file, on the padded grid.
type part struct {
	key      Key
	owner    frame.Name
	path     string // of a file
	table    *varying.Table
	warnings frame.Warnings
}

// State is what a scene's [scene.Initial] objects give. Its zero value is a membrane at rest.
type State struct {
	membrane *model.Membrane
	parts    []part
}

// Load samples a membrane's initial state. It takes what has not changed from an earlier one.
func Load(m *model.Membrane, earlier State) (State, error) {
	s := State{membrane: m}
	for _, o := range scene.All[*scene.Initial](m.Scene) {
		for k, text := range [4]string{o.Displacement, o.Velocity, o.DisplacementFile, o.VelocityFile} {
			if text == "" {
				continue
			}
			p := part{key: Keys[k], owner: frame.Name{Scene: &m.Scene, Object: o}}
			var err error
			if p.key.IsFile {
				err = p.read(m, text, earlier)
			} else {
				p.table, err = varying.OnGrid(text, m.Padded)
			}
			if err != nil {
				return State{}, fmt.Errorf("%s: %s: %w", p.owner, p.key.Name, err)
			}
			s.parts = append(s.parts, p)
		}
	}
	runtime.KeepAlive(earlier)
	return s, nil
}

func (p *part) read(m *model.Membrane, file string, earlier State) error {
	p.path = m.Scene.Path(file)
	for _, old := range earlier.parts {
		if old.key == p.key && old.path == p.path && earlier.membrane.Padded == m.Padded {
			p.table = old.table
			p.warnings = old.warnings
			return nil
		}
	}
	wanted := solver.FieldFile{Owner: p.owner, File: file, Choice: formats.Choice{Via: formats.ViaFlags}, Unit: "m"}
	if p.key.IsVelocity {
		wanted.Unit = "m/s"
	}
	values, err := wanted.Read(&p.warnings)
	if _, ok := errors.AsType[*formats.ChoiceError](err); ok {
		return fmt.Errorf(`%w. Give that to "fieldlab convert", and use the file that it writes`, err)
	}
	if err != nil {
		return err
	}
	placed := model.Placed(values, field.Box{}, m.Grid)
	if !model.Covers(placed.Grid, m.Grid) {
		p.warnings.Add("the %s of %s covers no sample of the grid, and moves nothing: check its coordinates",
			p.key.Name, p.owner)
	}
	if err := memory.ReserveHost(8 * m.Padded.Len()); err != nil {
		return err
	}
	sum := field.New(m.Padded)
	model.AddResampled(sum, placed)
	p.table = &varying.Table{Values: sum.Values, Width: m.Padded.X.N}
	return nil
}

// Warnings returns the reasons to doubt the files.
func (s State) Warnings() []frame.Warning {
	var all []frame.Warning
	for _, p := range s.parts {
		all = append(all, p.warnings...)
	}
	return all
}

// Sum returns all that one key gives, on the padded grid and times a factor, or nil if no object has it.
// A formula may fail within a wall, on a fixed side and outside the domain, and is 0 there.
func (s State) Sum(key Key, factor float64, materials *model.Materials) ([]float64, error) {
	var sum []float64
	rule := varying.Finite(key.Name)
	for _, p := range s.parts {
		if p.key != key {
			continue
		}
		if sum == nil {
			if err := memory.ReserveHost(8 * len(p.table.Values)); err != nil {
				return nil, err
			}
			sum = make([]float64, len(p.table.Values))
		}
		isOpen := materials.Open()
		for sample, v := range p.table.Values {
			if rule.Allows(v) {
				sum[sample] += v
			} else if isOpen(sample) {
				at := s.membrane.Padded.At(sample%p.table.Width, sample/p.table.Width)
				return nil, fmt.Errorf("%s: %w", p.owner, &varying.RuleError{Rule: rule, At: at, Value: v})
			}
		}
	}
	floats.Scale(factor, sum)
	return sum, nil
}

// Typical is [model.Membrane.TypicalAmplitude] for the initial state.
func (s State) Typical(materials *model.Materials) (displacement, velocity float64) {
	for _, p := range s.parts {
		u, omega := s.waveOf(p.table, materials.Open())
		if p.key.IsVelocity {
			u /= omega
		}
		displacement = max(displacement, u)
		velocity = max(velocity, u*omega)
	}
	return displacement, velocity
}

// waveOf returns the height and the angular frequency of the waves that spread from a shape. For a Gaussian those are
// a pluck's. A shape that holds several waves keeps more of its height.
func (s State) waveOf(t *varying.Table, isOpen func(sample int) bool) (height, omega float64) {
	const mostSamples = 256 // along each axis
	m := s.membrane
	domain := m.Layout.Domain()
	stride := 1 + max(domain.Dx(), domain.Dy())/mostSamples
	var peak, squares, slopes float64
	for at := range every(stride, image.Rectangle{Min: domain.Min, Max: domain.Max.Sub(image.Pt(1, 1))}) {
		sample := at.Y*t.Width + at.X
		u := t.Values[sample]
		slope := math.Hypot(t.Values[sample+1]-u, t.Values[sample+t.Width]-u)
		if slope <= varying.Largest && isOpen(sample) {
			peak = max(peak, math.Abs(u))
			squares += u * u
			slopes += slope * slope
		}
	}
	h := m.Grid.X.Step
	size := m.Grid.Bounds().Size().Norm()
	if squares == 0 {
		return 0, m.Scene.Speed / size
	}
	wavenumber := max(math.Sqrt(slopes/squares)/h, 1/size)
	sigma := float64(stride) * h * math.Sqrt(squares/math.Pi) / peak
	waves := max(wavenumber*sigma, 1)
	spread := math.Sqrt(sigma/(size/8)) / 2
	return peak * min(spread*waves*waves, 1), m.Scene.Speed * wavenumber
}

// every yields the points of a region that are a stride apart.
func every(stride int, r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for j := r.Min.Y; j < r.Max.Y; j += stride {
			for i := r.Min.X; i < r.Max.X; i += stride {
				if !yield(image.Pt(i, j)) {
					return
				}
			}
		}
	}
}
