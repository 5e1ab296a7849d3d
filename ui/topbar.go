package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

const (
	compareOff  = "off"
	compareFile = "a file…"
)

// topBar chooses the physics, the quantity, the side, and what that is compared with.
type topBar struct {
	lab                                      *lab
	box, solving                             *fyne.Container
	physics                                  map[string]*button
	quantity, device, precision, other, mode *choice
	devices                                  []string
}

func newTopBar(l *lab) *topBar {
	b := &topBar{lab: l, box: container.NewHBox(), physics: map[string]*button{}, devices: []string{devices.CPU}}
	for _, physics := range []string{scene.Electrostatics, scene.Membrane} {
		b.physics[physics] = newButton(render.Caption(physics), func() {
			if l.scene().Physics != physics || l.isFile() {
				l.confirmDiscard(func() { l.show(starter(physics)) })
			}
		})
		b.box.Add(b.physics[physics])
	}
	menu := func(width string, chosen func(string)) *choice {
		return newChoice(width, func(option string) {
			chosen(option)
			l.focusField()
		})
	}
	b.quantity = menu("Field strength |E|", func(string) { l.showQuantity(scene.Quantities(l.scene().Physics)[b.quantity.SelectedIndex()]) })
	b.device = menu("gpu:1", func(name string) { l.set(func() { l.side.Device = name }) })
	b.precision = menu("float64", func(string) {
		l.set(func() { l.side.Precision = field.Precision(b.precision.SelectedIndex()) })
	})
	b.other = menu("gpu:1/float64", b.chooseOther)
	b.mode = menu(render.SideBySide.String(), func(string) {
		l.set(func() { l.compare = render.Layouts[b.mode.SelectedIndex()] })
	})
	b.solving = container.NewHBox(widget.NewLabel("   Show"), b.quantity, widget.NewLabel("   Device"), b.device, b.precision)
	b.box.Objects = append(b.box.Objects, b.solving, widget.NewLabel("   Compare with"), b.other, b.mode,
		layout.NewSpacer(), newButton("Gallery", l.showGallery), newButton("Present", l.togglePresentation))
	return b
}

// findGPUs asks the driver in the background, since it can take a second to start.
func (b *topBar) findGPUs() {
	b.lab.background(func() func() {
		found, _ := gpu.Devices() // the runner reports why there is none
		return func() {
			for k := range found {
				b.devices = append(b.devices, devices.Numbered(k))
			}
			b.refresh()
		}
	})
}

func (b *topBar) chooseOther(name string) {
	l := b.lab
	if name != compareFile {
		side, _ := simulation.ParseEngine(name) // "off" is no side
		if name == compareOff {
			side = simulation.Engine{}
		}
		l.set(func() { l.other = side })
		return
	}
	b.refresh()
	askExisting(l.window, "Compare with a field file", formats.Readable, l.compareWithFile)
}

func (l *lab) compareWithFile(path string) {
	grid, isFile := l.scene().Domain.Grid(), l.isFile()
	l.background(func() func() {
		side, err := simulation.ParseEngine(path)
		if err != nil {
			return func() { l.alert(err) }
		}
		if !isFile {
			document.Place(side.Data, grid)
		}
		return func() { l.set(func() { l.other = side }) }
	})
}

func (b *topBar) refresh() {
	l := b.lab
	s, device := l.scene(), l.side.Device
	for physics, tab := range b.physics {
		setButton(tab, tab.Text, physics == s.Physics && !l.isFile(), widget.MediumImportance)
	}
	var captions []string
	for _, name := range scene.Quantities(s.Physics) {
		captions = append(captions, render.Caption(name))
	}
	if f := l.status.Frame; f != nil && f.Engine.Data == nil {
		device = f.Engine.Device // where it really runs
	}
	setChoice(b.quantity, render.Caption(s.View.Field), captions)
	setChoice(b.device, device, b.devices)
	setChoice(b.precision, l.side.Precision.String(), []string{field.Float64.String(), field.Float32.String()})

	others, chosen := []string{compareOff}, compareOff
	for _, name := range b.devices {
		others = append(others, name+"/float64", name+"/float32")
	}
	if l.isFile() {
		others = others[:1]
	} else if simulation.CheckExact(s) == nil {
		others = append(others, simulation.Exact)
	}
	if l.other.Device != "" {
		chosen = l.other.String()
	}
	setChoice(b.other, chosen, append(others, compareFile))
	var layouts []string
	for _, way := range render.Layouts {
		layouts = append(layouts, way.String())
	}
	setChoice(b.mode, l.compare.String(), layouts)
	setVisible(b.mode, chosen != compareOff, b.box)
	setVisible(b.solving, !l.isFile(), b.box)
}
