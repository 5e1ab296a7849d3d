package cli

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/render"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// figureFlags make a picture fit for print.
type figureFlags struct {
	Crop    list     `group:"Figures" placeholder:"X0,X1,Y0,Y1" help:"Show only this region."`
	Hide    []string `group:"Figures" enum:"instruments,title" placeholder:"WHAT" help:"instruments, title or both."`
	Panels  string   `group:"Figures" placeholder:"LIST" help:"${panels_help}"`
	Columns int      `group:"Figures" placeholder:"N" help:"Panels in a row. By default, as many as suit the page."`

	XLabel     string `group:"Figures" placeholder:"TEXT" help:"The name of the x axis. Its unit is added."`
	YLabel     string `group:"Figures" placeholder:"TEXT" help:"The name of the y axis."`
	ValueLabel string `group:"Figures" placeholder:"TEXT" help:"The name of the field."`
	CutLabel   string `group:"Figures" placeholder:"TEXT" help:"The name of the distance along a cut."`
	LengthUnit string `group:"Figures" placeholder:"UNIT" help:"The unit of the axes, such as cm."`
	ValueUnit  string `group:"Figures" placeholder:"UNIT" help:"The unit of each field, such as mV or kV,V/cm."`

	Reference      texts `group:"Figures" placeholder:"CURVE" help:"${reference_help}"`
	ReferenceLabel texts `group:"Figures" placeholder:"TEXT" help:"The name of each in the legend."`
}

// apply adds the flags to some options, and checks them against a scene.
func (f figureFlags) apply(o *export.Options, s scene.Scene) error {
	if err := f.Crop.check("--crop", "x0,x1,y0,y1"); err != nil {
		return err
	}
	if f.Crop != nil {
		o.Crop.Min = field.Point{X: f.Crop[0], Y: f.Crop[2]}
		o.Crop.Max = field.Point{X: f.Crop[1], Y: f.Crop[3]}
	}
	o.HideInstruments = slices.Contains(f.Hide, "instruments")
	o.HideTitle = slices.Contains(f.Hide, "title")
	o.Wording = render.Wording{
		X:          f.XLabel,
		Y:          f.YLabel,
		Value:      f.ValueLabel,
		Distance:   f.CutLabel,
		LengthUnit: f.LengthUnit,
		ValueUnits: f.ValueUnit,
	}
	panels, err := export.ParsePanels(f.Panels, s)
	if err != nil {
		return fmt.Errorf("--panels: %w", err)
	}
	o.Panels = panels
	o.Columns = f.Columns
	o.References, err = f.references(s)
	if err != nil {
		return err
	}
	return o.CheckFigure(s)
}

func (f figureFlags) references(s scene.Scene) ([]export.Reference, error) {
	if len(f.ReferenceLabel) > len(f.Reference) {
		return nil, errors.New("each --reference-label names a --reference, and there are too few of those")
	}
	var references []export.Reference
	for k, text := range f.Reference {
		reference, err := export.ReadReference(text, s)
		if err != nil {
			return nil, fmt.Errorf("--reference: %w", err)
		}
		if k < len(f.ReferenceLabel) {
			reference.Name = f.ReferenceLabel[k]
		}
		references = append(references, reference)
	}
	return references, nil
}

// animationFlags say what is filmed.
type animationFlags struct {
	Frames   *int     `group:"Animations" placeholder:"90" help:"Frames of an animation; 16 for a loop."`
	FPS      *float64 `group:"Animations" name:"fps" placeholder:"30" help:"Frames a second, up to 50; 20 for a loop."`
	FromTime float64  `group:"Animations" xor:"start" placeholder:"T" help:"The time at which it starts, in seconds."`
	Loop     bool     `group:"Animations" xor:"start" help:"One seamless period of the steady state."`
}

func (f animationFlags) apply(o *export.Options) {
	o.Frames = export.UsualFrames
	o.FPS = export.UsualFPS
	if f.Loop {
		o.Frames = export.LoopFrames
		o.FPS = export.LoopFPS
	}
	if f.Frames != nil {
		o.Frames = *f.Frames
	}
	if f.FPS != nil {
		o.FPS = *f.FPS
	}
	o.FromTime = f.FromTime
	o.Loop = f.Loop
}
