package editor

import (
	"slices"

	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// Tool is what a press on empty space does.
type Tool struct {
	ID     ToolID
	Name   string
	Key    rune
	Hint   string
	Kind   string // of the objects that it makes, or empty if it makes none
	Shaped bool   // whether it draws the editor's Shape

	make  func(stroke) scene.Object
	trail bool // whether a drag leaves one object after another
	spans bool // whether a drag draws a line
}

// Places reports whether the tool makes objects.
func (t *Tool) Places() bool { return t.make != nil }

// picks reports whether a press with the tool takes hold of an object. One that draws by dragging may start anywhere,
// and so takes only its own kind.
func (t *Tool) picks(o scene.Object) bool { return !t.Shaped && !t.spans || o.Kind() == t.Kind }

// Suits reports whether the tool can be used in a physics.
func (t *Tool) Suits(name string) bool { return !t.Places() || physics.Of(name).Has(t.Kind) }

// Common reports whether the tool suits every physics, and so any field at all.
func (t *Tool) Common() bool {
	return !slices.ContainsFunc(physics.Names(), func(name string) bool { return !t.Suits(name) })
}

// ToolOf returns the tool with an identifier.
func ToolOf(id ToolID) *Tool {
	return Tools[slices.IndexFunc(Tools, func(t *Tool) bool { return t.ID == id })]
}

// firstTool returns the tool that a scene opens with: one that sets its field in motion, if there is such a tool.
func firstTool(name string) *Tool {
	for _, t := range Tools {
		if t.Suits(name) && physics.RoleOf(t.Kind) == physics.Disturbance {
			return t
		}
	}
	return ToolOf(SelectTool)
}

// ToolID identifies a tool, whatever it is called.
type ToolID int

// The tools.
const (
	SelectTool ToolID = iota
	PanTool
	PositiveChargeTool
	NegativeChargeTool
	ChargedTool
	ConductorTool
	DielectricTool
	LoopTool
	FieldLineTool
	EquipotentialTool
	ParticleTool
	PluckTool
	StrikeTool
	PointSourceTool
	LineSourceTool
	WallTool
	MediumTool
	SlitTool
	DoubleSlitTool
	GratingTool
	MirrorTool
	LensTool
	CutTool
	ArcCutTool
	ProbeTool
	RulerTool
	LabelTool
)

const (
	shapeHint  = "Click, or drag to set its size"
	screenHint = "Click for a screen across the membrane, or drag one"
)

// Tools lists every tool, in the order in which they are offered.
var Tools = []*Tool{
	{
		ID:   SelectTool,
		Name: "Select",
		Key:  'v',
		Hint: "Drag an object or its handles; drag on empty space to select many",
	},
	{
		ID:   PanTool,
		Name: "Pan",
		Key:  'h',
		Hint: "Drag to pan; scroll to zoom",
	},
	{
		ID:   PositiveChargeTool,
		Name: "+ charge",
		Key:  'p',
		Hint: "Click to place a positive line charge",
		Kind: "charge",
		make: charge(1),
	},
	{
		ID:   NegativeChargeTool,
		Name: "− charge",
		Key:  'n',
		Hint: "Click to place a negative line charge",
		Kind: "charge",
		make: charge(-1),
	},
	{
		ID:     ChargedTool,
		Name:   "Charged shape",
		Key:    's',
		Hint:   shapeHint,
		Kind:   "charged",
		Shaped: true,
		make:   charged,
	},
	{
		ID:     ConductorTool,
		Name:   "Conductor",
		Key:    'c',
		Hint:   shapeHint,
		Kind:   "conductor",
		Shaped: true,
		make:   conductor,
	},
	{
		ID:     DielectricTool,
		Name:   "Dielectric",
		Key:    'd',
		Hint:   shapeHint,
		Kind:   "dielectric",
		Shaped: true,
		make:   dielectric,
	},
	{
		ID:     LoopTool,
		Name:   "Gauss loop",
		Key:    'g',
		Hint:   shapeHint,
		Kind:   "loop",
		Shaped: true,
		make:   loop,
	},
	{
		ID:   FieldLineTool,
		Name: "Field line",
		Key:  'f',
		Hint: "Click for the field line through a point",
		Kind: "trace",
		make: trace(scene.FieldLine),
	},
	{
		ID:   EquipotentialTool,
		Name: "Equipotential",
		Key:  'e',
		Hint: "Click for the equipotential through a point",
		Kind: "trace",
		make: trace(scene.Equipotential),
	},
	{
		ID:    ParticleTool,
		Name:  "Particle",
		Key:   'a',
		Hint:  "Drag out the arrow that launches a particle, or click for one at rest",
		Kind:  "particle",
		make:  particle,
		spans: true,
	},
	{
		ID:    PluckTool,
		Name:  "Pluck",
		Key:   'p',
		Hint:  "Click or drag to pluck the membrane",
		Kind:  "pluck",
		make:  pluck,
		trail: true,
	},
	{
		ID:    StrikeTool,
		Name:  "Strike",
		Key:   'k',
		Hint:  "Click or drag to strike the membrane",
		Kind:  "strike",
		make:  strike,
		trail: true,
	},
	{
		ID:   PointSourceTool,
		Name: "Point source",
		Key:  's',
		Hint: "Click to place a source",
		Kind: "source",
		make: pointSource,
	},
	{
		ID:    LineSourceTool,
		Name:  "Line source",
		Key:   'i',
		Hint:  "Click for a plane wave, or drag a line",
		Kind:  "source",
		make:  lineSource,
		spans: true,
	},
	{
		ID:     WallTool,
		Name:   "Wall",
		Key:    'w',
		Hint:   shapeHint,
		Kind:   "wall",
		Shaped: true,
		make:   wall,
	},
	{
		ID:     MediumTool,
		Name:   "Medium",
		Key:    'm',
		Hint:   shapeHint,
		Kind:   "medium",
		Shaped: true,
		make:   medium,
	},
	{
		ID:    SlitTool,
		Name:  "Slit",
		Key:   '1',
		Hint:  screenHint,
		Kind:  "wall",
		make:  slits(1),
		spans: true,
	},
	{
		ID:    DoubleSlitTool,
		Name:  "Double slit",
		Key:   '2',
		Hint:  screenHint,
		Kind:  "wall",
		make:  slits(2),
		spans: true,
	},
	{
		ID:    GratingTool,
		Name:  "Grating",
		Key:   '3',
		Hint:  screenHint,
		Kind:  "wall",
		make:  slits(6),
		spans: true,
	},
	{
		ID:    MirrorTool,
		Name:  "Mirror",
		Key:   '4',
		Hint:  "Drag from the vertex of a parabola to its focus",
		Kind:  "wall",
		make:  mirror,
		spans: true,
	},
	{
		ID:    LensTool,
		Name:  "Lens",
		Key:   '5',
		Hint:  "Click, or drag from tip to tip",
		Kind:  "medium",
		make:  lens,
		spans: true,
	},
	{
		ID:    CutTool,
		Name:  "Line cut",
		Key:   'l',
		Hint:  "Click to plot the field along a level line, or drag any line",
		Kind:  "cut",
		make:  cut,
		spans: true,
	},
	{
		ID:    ArcCutTool,
		Name:  "Arc cut",
		Key:   '6',
		Hint:  "Drag from a centre to the middle of an arc, to plot the field against the angle",
		Kind:  "cut",
		make:  arcCut,
		spans: true,
	},
	{
		ID:   ProbeTool,
		Name: "Probe",
		Key:  'o',
		Hint: "Click to read the field at a point",
		Kind: "probe",
		make: probe,
	},
	{
		ID:    RulerTool,
		Name:  "Ruler",
		Key:   'r',
		Hint:  "Drag to measure a distance and an angle; Shift keeps the line level",
		Kind:  "ruler",
		make:  ruler,
		spans: true,
	},
	{
		ID:   LabelTool,
		Name: "Label",
		Key:  '9',
		Hint: "Click to place a text, and type it on the right",
		Kind: "label",
		make: label,
	},
}
