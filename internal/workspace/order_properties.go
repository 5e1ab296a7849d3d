package workspace

import (
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/render"
	"fieldlab/sim/scene"
)

// Section is a group of an order's properties.
type Section int

// The sections. Every order has a format.
const (
	TimeSection Section = iota
	PageSection
	ContentSection
	LabelSection
	FormatSection
)

// Sections returns those, besides the format, in which the subject has something to set.
func (o *Order) Sections() []Section {
	var sections []Section
	for section := range FormatSection {
		if slices.ContainsFunc(o.Properties(section), func(p scene.Property) bool { return !p.Idle }) {
			sections = append(sections, section)
		}
	}
	return sections
}

// IsDrawn reports whether the export is a picture on a page, or an animation.
func (o *Order) IsDrawn() bool {
	return o.Subject.Content == Animation || slices.Contains(render.Pictures, o.Extension) && !o.Bare
}

// ShowsField reports whether the export is drawn, and is of the field and not of a curve.
func (o *Order) ShowsField() bool {
	return o.IsDrawn() && (o.Subject.Content == Figure || o.Subject.Content == Animation)
}

// OffersReference reports whether the export can plot a cut, over which a reference curve could be laid.
func (o *Order) OffersReference() bool {
	return o.ShowsField() && len(o.Frame.Cuts) > 0 || o.IsDrawn() && o.Subject.Content == CutData
}

func (o *Order) offersPanels() bool {
	return o.IsDrawn() && o.Subject.Content == Figure && o.Frame.Comparison == nil && o.Frame.Engine.Data == nil
}

// Properties returns what can be set in a section. After a change to them, call Settle.
func (o *Order) Properties(section Section) []scene.Property {
	switch section {
	case TimeSection:
		return o.timeProperties()
	case PageSection:
		return o.pageProperties()
	case ContentSection:
		return o.contentProperties()
	case LabelSection:
		return o.labelProperties()
	}
	return []scene.Property{
		{Label: "Format", Value: &o.Extension, Choices: o.Extensions()},
		{Label: "Times as high", Value: &o.Pitch, Rule: scene.Positive, Idle: !export.IsSound(o.Extension)},
	}
}

func (o *Order) timeProperties() []scene.Property {
	still := o.Subject.Content != Animation
	noWave := still || o.Frame.Flight != nil
	return []scene.Property{
		{Label: "Loop one period of the steady state", Value: &o.Loop, Idle: noWave},
		{Label: "From", Unit: "s", Value: &o.FromTime, Idle: still || o.Loop},
		{Label: "To", Unit: "s", Value: &o.Duration, Idle: still || o.Loop},
		{Label: "Frames", Value: &o.Frames, Idle: still},
		{Label: "Frame rate", Value: &o.FPS, Idle: still},
	}
}

func (o *Order) pageProperties() []scene.Property {
	drawn := o.IsDrawn()
	printed := drawn && o.Medium == Print
	filmed := o.Subject.Content == Animation
	return []scene.Property{
		{Label: "Made for", Value: &o.Medium, Choices: []string{Screen, Print}, Idle: !drawn || filmed},
		{Label: "Width, pixels", Value: &o.Page.Pixels.X, Idle: !drawn || printed},
		{Label: "Height, pixels", Value: &o.Page.Pixels.Y, Idle: !drawn || printed},
		{Label: "Width", Unit: "m", Value: &o.PrintSize.X, Idle: !printed},
		{Label: "Height", Unit: "m", Value: &o.PrintSize.Y, Inherits: true, Idle: !printed},
		{Label: "Dots per inch", Value: &o.Page.DPI, Idle: !drawn},
		{Label: "Type, points", Value: &o.Page.FontSize, Inherits: true, Idle: !drawn},
		{Label: "Light on dark", Value: &o.Page.Dark, Idle: !drawn},
		{Label: "Pixels only, one for each sample", Value: &o.Bare, Idle: o.Subject.Content != Figure},
	}
}

func (o *Order) contentProperties() []scene.Property {
	noField := !o.ShowsField()
	unit := o.Frame.Field.AxisUnit
	crop := &o.Crop
	sideBySide := !noField && o.Frame.Comparison != nil && o.Compare == render.SideBySide
	noCurves := len(o.Frame.Cuts) == 0 && o.Frame.Rings == nil
	return []scene.Property{
		{Label: "Crop x", Unit: unit, Value: scene.Pair{&crop.Min.X, &crop.Max.X}, Inherits: true, Idle: noField},
		{Label: "Crop y", Unit: unit, Value: scene.Pair{&crop.Min.Y, &crop.Max.Y}, Inherits: true, Idle: noField},
		{Label: panelsLabel, Value: &o.PanelList, Idle: !o.offersPanels()},
		{Label: "Columns", Value: &o.ColumnChoice, Choices: columnChoices, Idle: len(o.Panels) < 2 && !sideBySide},
		{Label: "Hide the instruments", Value: &o.HideInstruments, Idle: noField},
		{Label: "Plot the cuts below", Value: &o.CutBelow, Idle: noField || noCurves || o.References != nil},
		{Label: referenceLabel, Value: &o.ReferenceText, Idle: !o.OffersReference()},
		{Label: "Its name", Value: &o.ReferenceName, Inherits: true, Idle: !o.OffersReference() || o.References == nil},
	}
}

// columnChoices holds the name of each number of columns.
var columnChoices = []string{"automatic", "1", "2", "3", "4", "5", "6"}

// The labels of the properties whose text has a form of its own.
const (
	panelsLabel    = "Panels"
	referenceLabel = "Reference"
)

// Example returns what could be typed for the property with a label, or nothing.
func (o *Order) Example(label string) string {
	switch {
	case label == referenceLabel:
		return "a formula of s, x, y and t"
	case label == panelsLabel && o.Frame.TimeStep > 0:
		return "such as 0.2, 0.4, velocity@0.4"
	case label == panelsLabel:
		return "such as potential, strength"
	}
	return ""
}

func (o *Order) labelProperties() []scene.Property {
	content := o.Subject.Content
	noField := !o.ShowsField()
	noAxes := !o.IsDrawn() || content == ProbeTraces || content == ProbeSpectra
	noCut := noField || !o.CutBelow && o.References == nil
	w := &o.Wording
	return []scene.Property{
		{Label: "Hide the title", Value: &o.HideTitle, Idle: noAxes || content == RadialAverage},
		{Label: "x axis", Value: &w.X, Inherits: true, Idle: noAxes},
		{Label: "y axis", Value: &w.Y, Inherits: true, Idle: noAxes},
		{Label: "Colour bar", Value: &w.Value, Inherits: true, Idle: noField},
		{Label: "Along the cut", Value: &w.Distance, Inherits: true, Idle: noCut},
		{Label: "Unit of length", Value: &w.LengthUnit, Inherits: true, Idle: noAxes},
		{Label: "Unit of field", Value: &w.ValueUnits, Inherits: true, Idle: noAxes},
	}
}
