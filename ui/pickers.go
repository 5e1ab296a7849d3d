package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// thenDone returns a function that acts on a choice, and then says so: the focus goes back to the field.
func thenDone[T any](act func(T), done func()) func(T) {
	return func(chosen T) {
		act(chosen)
		done()
	}
}

// physicsSwitch has a button for each physics, which opens its first example.
type physicsSwitch struct {
	draft   *workspace.Draft
	box     *fyne.Container
	buttons map[*physics.Physics]*button
}

func newPhysicsSwitch(draft *workspace.Draft, open func(workspace.Opened)) *physicsSwitch {
	s := &physicsSwitch{draft: draft, box: container.NewHBox(), buttons: map[*physics.Physics]*button{}}
	for _, p := range physics.All {
		s.buttons[p] = newButton(p.Title, func() {
			if !s.solves(p) {
				open(workspace.Starter(p))
			}
		})
		s.box.Add(s.buttons[p])
	}
	return s
}

func (s *physicsSwitch) solves(p *physics.Physics) bool {
	return p == s.draft.Physics() && !s.draft.IsField()
}

func (s *physicsSwitch) refresh() {
	for p, b := range s.buttons {
		setButton(b, p.Title, s.solves(p), widget.MediumImportance)
	}
}

// quantityPicker chooses the quantity that is shown.
type quantityPicker struct {
	draft *workspace.Draft
	box   *picker[string]
}

func newQuantityPicker(draft *workspace.Draft, display *workspace.Display, done func()) *quantityPicker {
	box := newPicker(render.Caption(scene.Strength), render.Caption, thenDone(display.ShowQuantity, done))
	return &quantityPicker{draft: draft, box: box}
}

func (p *quantityPicker) refresh() {
	s := p.draft.Scene()
	p.box.show(s.View.Field, scene.Quantities(s.Physics))
}

var precisions = []field.Precision{field.Float64, field.Float32}

// enginePicker chooses the device and the precision.
type enginePicker struct {
	run       *workspace.Run
	settings  *workspace.Settings
	box       fyne.CanvasObject
	device    *picker[string]
	precision *picker[field.Precision]
}

func newEnginePicker(run *workspace.Run, settings *workspace.Settings, done func()) *enginePicker {
	p := &enginePicker{run: run, settings: settings}
	p.device = newPicker("gpu:1", itself, thenDone(p.setDevice, done))
	p.precision = newPicker("float64", field.Precision.String, thenDone(p.setPrecision, done))
	p.box = container.NewHBox(p.device, p.precision)
	return p
}

func (p *enginePicker) setDevice(name string) {
	engine := p.settings.Engine
	engine.Device = name
	p.settings.SetEngine(engine)
}

func (p *enginePicker) setPrecision(precision field.Precision) {
	engine := p.settings.Engine
	engine.Precision = precision
	p.settings.SetEngine(engine)
}

func (p *enginePicker) refresh() {
	device := p.settings.Engine.Device
	f := p.run.Status.Frame
	if f != nil && f.Engine.Data == nil {
		device = f.Engine.Device // where it really runs
	}
	p.device.show(device, p.run.Devices)
	p.precision.show(p.settings.Engine.Precision, precisions)
}
