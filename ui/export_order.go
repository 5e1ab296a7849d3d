package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

var contentLabels = map[workspace.Content]string{
	workspace.Figure:         "Figure",
	workspace.FieldData:      "Field data",
	workspace.RadialAverage:  "Radial average",
	workspace.ProbeTraces:    "Probe traces",
	workspace.ProbeSpectra:   "Probe spectra",
	workspace.ParticleTracks: "Particle tracks",
	workspace.Animation:      "Animation",
}

func subjectLabel(s workspace.Subject) string {
	if s.Content == workspace.CutData {
		return fmt.Sprint("Cut ", s.Cut+1)
	}
	return contentLabels[s.Content]
}

var sectionLabels = []string{
	workspace.TimeSection:    "Time",
	workspace.PageSection:    "Page",
	workspace.ContentSection: "Content",
	workspace.LabelSection:   "Labels",
}

// orderPanel edits an export, beside a preview of it.
type orderPanel struct {
	order   workspace.Order
	section workspace.Section // that is open
	box     fyne.CanvasObject
	subject *picker[workspace.Subject]
	problem *problemLabel
	format  *form
	tabs    *tabStrip
	form    *form
	browse  *button // for the file of a reference curve
	caution *widget.Label
	preview *orderPreview
}

func (x *exporter) newOrderPanel(o workspace.Order) *orderPanel {
	p := &orderPanel{order: o, section: workspace.PageSection}
	p.subject = newPicker(" ", subjectLabel, func(s workspace.Subject) {
		if s.Content == workspace.Animation {
			p.section = workspace.TimeSection
		}
		p.problem.report(p.change(func(o *workspace.Order) { o.Choose(s) }))
	})
	leave := x.dialogs.window.Canvas().Unfocus
	p.format = newForm(orderPart{p, new(workspace.FormatSection)}, leave)
	p.form = newForm(orderPart{p, &p.section}, leave)
	p.form.blank = "automatic"
	p.tabs = newTabStrip(sectionLabels, func(k int) {
		leave() // which takes what has been typed
		p.section = workspace.Section(k)
		p.refresh()
	})
	p.browse = newButton("Reference from a file…", func() { x.askReference(p) })
	p.caution = widget.NewLabel("")
	p.caution.Wrapping = fyne.TextWrapWord
	p.caution.Importance = widget.WarningImportance
	p.preview = newOrderPreview(x, p.showCautions)

	head := container.NewVBox()
	p.problem = newProblemLabel(head)
	head.Objects = []fyne.CanvasObject{labelled("Export", p.subject), p.problem.label, p.format.box, p.tabs.box}
	rows := container.NewVScroll(container.NewVBox(p.form.box, p.browse, p.caution))
	options := container.New(fynelayout.NewBorderLayout(head, nil, nil, nil), head, rows) // in the Tab key's order
	p.box = container.NewBorder(nil, nil, atLeast(340, 460, options), nil, p.preview.picture)
	p.refresh()
	return p
}

// askReference lets the user pick the file of a reference curve.
func (x *exporter) askReference(p *orderPanel) {
	x.dialogs.askExisting("Reference curve", []string{".csv", ".dat", ".txt", ".tsv"}, func(path string) {
		p.problem.report(p.change(func(o *workspace.Order) { o.ReferenceText = path }))
	})
}

func (p *orderPanel) refresh() {
	p.subject.show(p.order.Subject, p.order.Subjects())
	sections := p.order.Sections()
	if len(sections) > 0 && !slices.Contains(sections, p.section) {
		p.section = sections[0]
	}
	var offered []int
	for _, section := range sections {
		offered = append(offered, int(section))
	}
	p.tabs.show(offered, int(p.section))
	setVisible(p.tabs.box, len(sections) > 0, p.box)
	setVisible(p.browse, p.section == workspace.ContentSection && p.order.OffersReference(), p.box)
	p.format.refresh()
	p.form.refresh()
	for _, r := range p.form.rows {
		example := p.order.Example(r.shown.Label)
		if example != "" && r.entries[0].PlaceHolder != example {
			r.entries[0].SetPlaceHolder(example)
		}
	}
	p.preview.show(p.order)
	p.showCautions()
}

func (p *orderPanel) showCautions() {
	var sentences []string
	for _, caution := range slices.Concat(p.order.Cautions(), p.preview.cautions()) {
		sentences = append(sentences, workspace.Sentence(caution))
	}
	setText(p.caution, strings.Join(sentences, "\n"))
}

// change edits a copy of the order, and keeps it unless it is not valid.
func (p *orderPanel) change(edit func(*workspace.Order)) error {
	defer p.refresh()
	next := p.order
	edit(&next)
	if err := next.Settle(); err != nil {
		return err
	}
	p.order = next
	return nil
}

// orderPart is a section of a panel's order, for a form to edit.
type orderPart struct {
	panel   *orderPanel
	section *workspace.Section
}

func (p orderPart) properties() (owner any, properties []scene.Property) {
	return *p.section, p.panel.order.Properties(*p.section)
}

func (p orderPart) edit(edit func([]scene.Property)) error {
	return p.panel.change(func(o *workspace.Order) { edit(o.Properties(*p.section)) })
}
