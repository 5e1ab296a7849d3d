package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

// Description is an object in a teacher's words.
type Description struct {
	Name  string // such as "Conductor 2", with the number that readings and warnings give it
	Shape string // such as "bar", or empty
	Value string // the one that matters most, such as "5 V", or empty
	Tool  *Tool  // that makes such objects, or nil
}

// String returns the name and the shape, such as "Conductor 2 (bar)".
func (d Description) String() string {
	if d.Shape == "" {
		return d.Name
	}
	return d.Name + " (" + d.Shape + ")"
}

// Describe returns a description of each of a scene's objects.
func Describe(s scene.Scene) []Description {
	all := make([]Description, len(s.Objects))
	counts := map[string]int{}
	g := physics.GeometryOf(s.Geometry)
	for k, o := range s.Objects {
		noun := nounOf(o, g)
		entry := s.Entry(k)
		counts[noun]++
		all[k] = Description{
			Name:  cmp.Or(entry.Name, fmt.Sprint(noun, " ", counts[noun])),
			Shape: shapeOf(o),
			Value: valueOf(o, g),
			Tool:  makerOf(o),
		}
		copies := s.Copies(k)
		if copies > 1 {
			all[k].Shape = strings.TrimPrefix(fmt.Sprint(all[k].Shape, ", ", copies, " copies"), ", ")
			counts[noun] += copies - 1
		}
	}
	return all
}

// nouns holds the kinds of object that are not called by their name in the file.
var nouns = map[string]string{
	"charged": "Charged shape",
	"density": "Charge density",
	"initial": "Initial shape",
}

func nounOf(o scene.Object, g *physics.Geometry) string {
	if _, ok := o.(*scene.Loop); ok {
		return g.LoopName
	}
	if _, ok := o.(*scene.Trace); ok {
		return makerOf(o).Name
	}
	if noun, ok := nouns[o.Kind()]; ok {
		return noun
	}
	return strings.ToUpper(o.Kind()[:1]) + o.Kind()[1:]
}

func shapeOf(o scene.Object) string {
	if cut, ok := o.(*scene.Cut); ok && cut.Curved {
		return cut.Arc.Name()
	}
	shaped, ok := o.(scene.Shaped)
	if !ok {
		return ""
	}
	name := shaped.Area().Shape.Name()
	switch shape := shaped.Area().Shape.(type) {
	case *scene.Rect:
		name = Rectangle.String()
	case *scene.Segment:
		name = Bar.String()
	case *scene.Path:
		name = FreehandLine.String()
	case *scene.Arc:
		if shape.Sweep() == 360 {
			name = Ring.String()
		}
	case *scene.Slits:
		name = strings.ToLower(ToolOf(screenTool(shape.Count)).Name)
	case *scene.Polygon:
		if len(shape.Points) == 3 {
			name = Triangle.String()
		}
	}
	if shaped.Area().Outside {
		return "outside the " + name
	}
	return name
}

func screenTool(slits int) ToolID {
	switch slits {
	case 1:
		return SlitTool
	case 2:
		return DoubleSlitTool
	}
	return GratingTool
}

func valueOf(o scene.Object, g *physics.Geometry) string {
	format := func(v float64, unit string) string { return units.Format(v, g.Unit(unit), 3) }
	switch o := o.(type) {
	case *scene.Charge:
		return format(o.Q, "C/m")
	case *scene.Charged:
		return format(o.Q, "C/m")
	case *scene.Conductor:
		if o.Floating {
			return format(o.Charge, "C/m")
		}
		return cmp.Or(brief(o.PotentialFormula), format(o.Potential, "V"))
	case *scene.Particle:
		return speciesOf(o)
	case *scene.Dielectric:
		return "εᵣ = " + cmp.Or(brief(o.RelativeFormula), format(o.Relative, ""))
	case *scene.Source:
		if o.ByWavelength {
			return "λ = " + format(o.Wavelength, "m")
		}
		return format(o.Frequency, "Hz")
	case *scene.Wall:
		return o.Side
	case *scene.DensityFile:
		return cmp.Or(brief(o.Formula), filepath.Base(o.File))
	case *scene.Initial:
		return brief(cmp.Or(o.Displacement, o.Velocity, filepath.Base(cmp.Or(o.DisplacementFile, o.VelocityFile))))
	case *scene.Medium:
		if o.SpeedFormula != "" {
			return brief(o.SpeedFormula)
		}
		if o.Speed > 0 {
			return format(o.Speed, "m/s")
		}
	case *scene.Pluck:
		return format(o.Amplitude, "m")
	case *scene.Strike:
		return format(o.Velocity, "m/s")
	case *scene.Label:
		return o.Text
	case *scene.Ruler:
		return format(o.To.Sub(o.From).Norm(), "m")
	}
	return ""
}

// brief returns the start of a long formula.
func brief(formula string) string {
	const longest = 20
	letters := []rune(formula)
	if len(letters) <= longest {
		return formula
	}
	return string(letters[:longest-1]) + "…"
}

func makerOf(o scene.Object) *Tool {
	switch o := o.(type) {
	case *scene.Charge:
		if o.Q < 0 {
			return ToolOf(NegativeChargeTool)
		}
	case *scene.Trace:
		if o.Curve != scene.FieldLine {
			return ToolOf(EquipotentialTool)
		}
	case *scene.Source:
		if o.Line {
			return ToolOf(LineSourceTool)
		}
	case *scene.Cut:
		if o.Curved {
			return ToolOf(ArcCutTool)
		}
	case *scene.Wall:
		if screen, ok := o.Shape.(*scene.Slits); ok {
			return ToolOf(screenTool(screen.Count))
		}
	}
	for _, t := range Tools {
		if t.Kind == o.Kind() {
			return t
		}
	}
	return nil
}
