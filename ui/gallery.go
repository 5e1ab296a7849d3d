package ui

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

const (
	thumbnailWidth  = 196
	thumbnailHeight = 147
)

// gallery shows the examples as pictures, a topic at a time.
type gallery struct {
	tasks      *workspace.Tasks
	settings   *workspace.Settings
	dialogs    *dialogs
	open       func(workspace.Opened)
	thumbnails map[thumbnailKey]image.Image
}

type thumbnailKey struct {
	example string
	dark    bool
}

// exhibit is an example in the open gallery.
type exhibit struct {
	example workspace.Opened
	picture *canvas.Image
}

func newGallery(t *workspace.Tasks, settings *workspace.Settings, d *dialogs, open func(workspace.Opened)) *gallery {
	return &gallery{tasks: t, settings: settings, dialogs: d, open: open, thumbnails: map[thumbnailKey]image.Image{}}
}

// newCard puts a picture and a caption on a button.
func newCard(picture fyne.CanvasObject, caption string, behind *button) fyne.CanvasObject {
	label := &widget.Label{Text: caption, Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis}
	behind.Importance = widget.LowImportance
	return container.NewStack(behind, container.NewBorder(nil, label, nil, nil, container.NewPadded(picture)))
}

func (g *gallery) show() {
	var q question
	choose := func(example workspace.Opened) {
		q.Hide()
		g.open(example)
	}
	tabs := container.NewAppTabs()
	unfilled := map[*container.TabItem][]exhibit{}
	for _, topic := range workspace.Topics() {
		page, exhibits := g.newPage(topic, choose)
		tabs.Append(page)
		unfilled[page] = exhibits
	}
	ctx, cancel := context.WithCancel(g.tasks.Context())
	tabs.OnSelected = func(page *container.TabItem) {
		g.fill(ctx, unfilled[page])
		delete(unfilled, page)
	}
	tabs.OnSelected(tabs.Selected())

	turn := func(by int) { tabs.SelectIndex((tabs.SelectedIndex() + by + len(tabs.Items)) % len(tabs.Items)) }
	pager := container.NewHBox(newButton("Previous topic", with(turn, -1)), newButton("Next topic", with(turn, 1)))
	size := g.dialogs.window.Canvas().Size().SubtractWidthHeight(60, 150).Min(fyne.NewSize(1100, 600))
	content := atLeast(size.Width, size.Height, container.NewBorder(nil, pager, nil, nil, tabs))
	q = g.dialogs.ask("Gallery", content, nil, dismiss("Close"))
	q.SetOnClosed(cancel)
}

func (g *gallery) newPage(topic workspace.Topic, choose func(workspace.Opened)) (*container.TabItem, []exhibit) {
	grid := container.NewGridWrap(fyne.NewSize(thumbnailWidth+14, thumbnailHeight+38))
	var missing []exhibit
	for _, example := range topic.Examples {
		picture := &canvas.Image{
			Image:     g.thumbnails[thumbnailKey{example.Name, g.settings.Dark}],
			FillMode:  canvas.ImageFillContain,
			ScaleMode: canvas.ImageScaleFastest,
		}
		grid.Add(newCard(picture, example.Scene.Title, newButton("", with(choose, example))))
		if picture.Image == nil {
			missing = append(missing, exhibit{example, picture})
		}
	}
	return container.NewTabItem(topic.Name, container.NewVScroll(grid)), missing
}

// fill makes the pictures of some exhibits, one after another.
func (g *gallery) fill(ctx context.Context, exhibits []exhibit) {
	if len(exhibits) == 0 || ctx.Err() != nil {
		return
	}
	first := exhibits[0]
	dark := g.settings.Dark
	g.tasks.Background(func() func() {
		thumbnail, err := workspace.Thumbnail(ctx, first.example.Scene, image.Pt(thumbnailWidth, thumbnailHeight), dark)
		return func() {
			if err == nil {
				g.thumbnails[thumbnailKey{first.example.Name, dark}] = thumbnail
				first.picture.Image = thumbnail
				first.picture.Refresh()
			}
			g.fill(ctx, exhibits[1:])
		}
	})
}
