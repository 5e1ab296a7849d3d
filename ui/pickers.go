package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fieldlab/internal/devices"
	"fieldlab/internal/physics"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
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
	s := &physicsSwitch{draft: draft, box: inRow(), buttons: map[*physics.Physics]*button{}}
	for _, p := range physics.All {
		s.buttons[p] = newFlatButton(p.Title, nil, "", func() {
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
		setLit(b, s.solves(p))
	}
}

// quantityPicker chooses the quantity that is shown.
type quantityPicker struct {
	draft *workspace.Draft
	box   *button
}

func newQuantityPicker(draft *workspace.Draft, display *workspace.Display, done func()) *quantityPicker {
	items := func() []*fyne.MenuItem {
		s := draft.Scene()
		return choices(scene.Quantities(s.Physics), s.View.Field, render.Caption, thenDone(display.ShowQuantity, done))
	}
	return &quantityPicker{draft: draft, box: newMenuButton(nil, withKey("What the colours show", "q"), items)}
}

func (p *quantityPicker) refresh() { setLabel(p.box, render.Caption(p.draft.Scene().View.Field)) }

// engineLabel returns what an engine is called on a control.
func engineLabel(e simulation.Engine) string {
	switch {
	case e.Data != nil:
		return e.Device
	case e.Device == simulation.Exact:
		return "Exact solution"
	}
	names := strings.NewReplacer(devices.CPU, "CPU", devices.GPU, "GPU", devices.OpenCL, "OpenCL", ":", " ")
	return workspace.Sentence(names.Replace(e.Device)) + " · " + e.Precision.String()
}

// enginePicker chooses the device and the precision.
type enginePicker struct {
	run      *workspace.Run
	settings *workspace.Settings
	box      *button
}

func newEnginePicker(run *workspace.Run, settings *workspace.Settings, done func()) *enginePicker {
	p := &enginePicker{run: run, settings: settings}
	p.box = newMenuButton(nil, "The device and the precision that compute the scene", func() []*fyne.MenuItem {
		items := p.engineItems(done)
		if devices.CountGPUs(run.Devices) == 0 {
			return items
		}
		automatic := fyne.NewMenuItem("Use the fastest device", func() {
			p.toggleAutomatic()
			done()
		})
		automatic.Checked = settings.Engine.Device == devices.Auto
		return append(items, fyne.NewMenuItemSeparator(), automatic)
	})
	return p
}

// engineItems lists the engines, with the name of each device but the CPU above its own.
func (p *enginePicker) engineItems(done func()) []*fyne.MenuItem {
	const widest = 280
	engines := p.run.Engines()
	items := choices(engines, p.inUse(), engineLabel, thenDone(p.choose, done))
	for _, d := range slices.Backward(p.run.Devices) {
		first := slices.IndexFunc(engines, func(e simulation.Engine) bool { return e.Device == d.Device })
		heading := &fyne.MenuItem{Label: shortened(d.Name, widest, textSize, false), Disabled: true}
		items = slices.Insert(items, first, fyne.NewMenuItemSeparator(), heading)
	}
	return items
}

func (p *enginePicker) toggleAutomatic() {
	engine := p.inUse()
	if p.settings.Engine.Device != devices.Auto {
		engine.Device = devices.Auto
	}
	p.settings.SetEngine(engine)
}

// choose leaves an automatic choice of the device as it is, if only the precision changes.
// Where the CPU computes beside a GPU it does not, since the other precision may well choose that.
func (p *enginePicker) choose(engine simulation.Engine) {
	before := p.inUse()
	passedOver := before.Device == devices.CPU && devices.CountGPUs(p.run.Devices) > 0
	if engine.Device == before.Device && engine.Precision != before.Precision && !passedOver {
		engine.Device = p.settings.Engine.Device
	}
	p.settings.SetEngine(engine)
}

// inUse returns the chosen engine, on the device where it really runs.
func (p *enginePicker) inUse() simulation.Engine {
	engine := p.settings.Engine
	f := p.run.Status.Frame
	if f != nil && f.Engine.Data == nil {
		engine.Device = f.Engine.Device
	}
	return engine
}

func (p *enginePicker) refresh() { setLabel(p.box, engineLabel(p.inUse())) }
