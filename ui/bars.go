package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
	"fieldlab/internal/editor"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/sim"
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
	physics                                  map[string]*widget.Button
	quantity, device, precision, other, mode *widget.Select
	devices                                  []string
}

func newTopBar(l *lab) *topBar {
	b := &topBar{lab: l, box: container.NewHBox(), physics: map[string]*widget.Button{}, devices: []string{devices.CPU}}
	for _, physics := range []string{scene.Electrostatics, scene.Membrane} {
		b.physics[physics] = widget.NewButton(render.Caption(physics), func() {
			if l.scene().Physics != physics || l.isFile() {
				l.confirmDiscard(func() { l.show(starter(physics)) })
			}
		})
		b.box.Add(b.physics[physics])
	}
	choice := func(width string, chosen func(string)) *widget.Select {
		return newChoice(width, func(option string) {
			chosen(option)
			l.focusField()
		})
	}
	b.quantity = choice("Field strength |E|", func(string) { l.showQuantity(scene.Quantities(l.scene().Physics)[b.quantity.SelectedIndex()]) })
	b.device = choice("gpu:1", func(name string) { l.set(func() { l.side.Device = name }) })
	b.precision = choice("float64", func(string) {
		l.set(func() { l.side.Precision = field.Precision(b.precision.SelectedIndex()) })
	})
	b.other = choice("gpu:1/float64", b.chooseOther)
	b.mode = choice(render.SideBySide, func(mode string) { l.set(func() { l.compare = mode }) })
	b.solving = container.NewHBox(widget.NewLabel("   Show"), b.quantity, widget.NewLabel("   Device"), b.device, b.precision)
	b.box.Objects = append(b.box.Objects, b.solving, widget.NewLabel("   Compare with"), b.other, b.mode,
		layout.NewSpacer(), widget.NewButton("Gallery", l.showGallery), widget.NewButton("Present", l.togglePresentation))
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
		side, _ := sim.ParseSide(name) // "off" is no side
		if name == compareOff {
			side = sim.Side{}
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
		side, err := sim.ParseSide(path)
		if err != nil {
			return func() { l.alert(err) }
		}
		if !isFile {
			document.Place(side.Data, grid)
		}
		return func() { l.set(func() { l.other = side }) }
	})
}

func (l *lab) showQuantity(name string) {
	l.complain(l.change(func(s *scene.Scene) {
		if s.View.Field != name {
			s.View.Field, s.View.Min, s.View.Max = name, 0, 0
		}
	}))
}

func (b *topBar) refresh() {
	l := b.lab
	s, device := l.scene(), l.side.Device
	for physics, button := range b.physics {
		setButton(button, button.Text, physics == s.Physics && !l.isFile(), widget.MediumImportance)
	}
	var captions []string
	for _, name := range scene.Quantities(s.Physics) {
		captions = append(captions, render.Caption(name))
	}
	if f := l.status.Frame; f != nil && f.Side.Data == nil {
		device = f.Side.Device // where it really runs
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
	} else if sim.CheckExact(s) == nil {
		others = append(others, sim.Exact)
	}
	if l.other.Device != "" {
		chosen = l.other.String()
	}
	setChoice(b.other, chosen, append(others, compareFile))
	setChoice(b.mode, l.compare, []string{render.Overlay, render.Alone, render.SideBySide})
	setVisible(b.mode, chosen != compareOff, b.box)
	setVisible(b.solving, !l.isFile(), b.box)
}

// toolBar shows the tools that suit the scene.
type toolBar struct {
	lab     *lab
	box     fyne.CanvasObject
	column  *fyne.Container
	buttons []*widget.Button
	rows    []fyne.CanvasObject
	shape   *widget.Select
}

func newToolBar(l *lab) *toolBar {
	b := &toolBar{lab: l, column: container.NewVBox()}
	for k := range editor.Tools {
		tool := &editor.Tools[k]
		button := widget.NewButtonWithIcon(tool.Name, toolIcon(tool.Name), func() { l.chooseTool(tool) })
		button.Alignment = widget.ButtonAlignLeading
		key := &widget.Label{Text: strings.ToUpper(string(tool.Key)), SizeName: theme.SizeNameCaptionText}
		b.buttons, b.rows = append(b.buttons, button), append(b.rows, container.NewBorder(nil, nil, nil, atLeast(22, 0, key), button))
	}
	b.shape = newChoice("freehand area", func(shape string) {
		l.editor.Shape = shape
		l.focusField()
	})
	b.column.Objects = append(slices.Clone(b.rows), b.shape)
	b.box = atLeast(152, 0, container.NewVScroll(b.column))
	return b
}

func (l *lab) offers(tool *editor.Tool) bool {
	return tool.Suits(l.scene().Physics) && (tool.Physics == "" || !l.isFile())
}

func (l *lab) chooseTool(tool *editor.Tool) {
	l.editor.Tool = tool
	l.focusField()
	l.refresh()
}

func (l *lab) focusField() { l.window.Canvas().Focus(l.view) }

func (b *toolBar) refresh() {
	e := b.lab.editor
	for k, button := range b.buttons {
		setButton(button, button.Text, e.Tool == &editor.Tools[k], widget.LowImportance)
		setVisible(b.rows[k], b.lab.offers(&editor.Tools[k]), b.column)
	}
	setChoice(b.shape, e.Shape, editor.Shapes)
	setVisible(b.shape, e.Tool.Shaped, b.column)
}
