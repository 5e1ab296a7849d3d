package ui

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	fynelayout "fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/workspace"
)

const (
	thumbnailWidth  = 152
	thumbnailHeight = 114
	cardWidth       = 440 // at least

	typingPause = time.Second / 6 // so that a search does not hold up the next letter
)

// gallery offers the templates and the examples, each with a picture and a description.
type gallery struct {
	tasks      *workspace.Tasks
	draft      *workspace.Draft
	settings   *workspace.Settings
	dialogs    *dialogs
	open       func(workspace.Opened)
	thumbnails map[thumbnailKey]image.Image
}

type thumbnailKey struct {
	exhibit *workspace.Exhibit
	dark    bool
}

func newGallery(
	tasks *workspace.Tasks, draft *workspace.Draft, settings *workspace.Settings,
	d *dialogs, open func(workspace.Opened),
) *gallery {
	return &gallery{
		tasks:      tasks,
		draft:      draft,
		settings:   settings,
		dialogs:    d,
		open:       open,
		thumbnails: map[thumbnailKey]image.Image{},
	}
}

// newCard puts a picture and a caption on a button.
func newCard(picture fyne.CanvasObject, caption string, behind *button) fyne.CanvasObject {
	label := &widget.Label{Text: caption, Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis}
	behind.Importance = widget.LowImportance
	return container.NewStack(behind, container.NewBorder(nil, label, nil, nil, container.NewPadded(picture)))
}

// show opens on the topic of the present scene.
func (g *gallery) show() { g.showShelf(workspace.ShelfOf(g.draft.Document)) }

func (g *gallery) showTemplates() { g.showShelf(workspace.TemplateShelf) }

// galleryVisit is the gallery while it is open.
type galleryVisit struct {
	*gallery
	visit    *workspace.Tasks // which end when it closes
	question question
	search   *textField
	topics   []*button
	cards    *fyne.Container
	scroll   *container.Scroll
	nothing  *widget.Label

	shelf       int
	shown       []*workspace.Exhibit
	stopFilling context.CancelFunc // ends the making of their pictures
}

func (g *gallery) showShelf(shelf int) {
	size := g.dialogs.window.Canvas().Size().SubtractWidthHeight(60, 140).Min(fyne.NewSize(1240, 700))
	v := &galleryVisit{gallery: g, visit: g.tasks.Child(), shelf: shelf, stopFilling: func() {}}
	v.search = newTextField()
	v.search.PlaceHolder = "Search"
	searchSoon := v.visit.Delayed(typingPause, v.refresh)
	v.search.OnChanged = func(string) { searchSoon() }
	v.search.OnSubmitted = func(string) { v.chooseFirst() }
	side := container.NewVBox(v.search, atLeast(0, 4, container.NewStack()))
	for k, s := range workspace.Shelves() {
		topic := newButton(s.Name, with(v.turnTo, k))
		topic.Alignment = widget.ButtonAlignLeading
		v.topics = append(v.topics, topic)
		side.Add(topic)
	}
	v.topics[workspace.TemplateShelf].Icon = theme.ContentAddIcon()
	v.cards = container.NewGridWithColumns(max(int((size.Width-side.MinSize().Width)/cardWidth), 1))
	v.nothing = widget.NewLabel("No example has all of those words.")
	v.scroll = container.NewVScroll(container.NewVBox(v.nothing, v.cards))
	left := container.NewHBox(container.NewPadded(side), widget.NewSeparator())
	content := container.New(fynelayout.NewBorderLayout(nil, nil, left, nil), left, v.scroll) // in the order of Tab
	v.refresh()
	v.question = g.dialogs.ask("Gallery", atLeast(size.Width, size.Height, content), v.search, dismiss("Close"))
	v.question.usual.Importance = widget.MediumImportance
	v.question.usual.Refresh()
	v.question.SetOnClosed(v.visit.Stop)
}

func (v *galleryVisit) searching() bool { return strings.TrimSpace(v.search.Text) != "" }

func (v *galleryVisit) turnTo(shelf int) {
	v.shelf = shelf
	v.search.SetText("")
	v.refresh()
}

func (v *galleryVisit) choose(e *workspace.Exhibit) {
	v.question.Hide()
	v.open(e.Opens)
}

func (v *galleryVisit) chooseFirst() {
	found := workspace.Search(v.search.Text)
	if v.searching() && len(found) > 0 {
		v.choose(found[0])
	}
}

func (v *galleryVisit) refresh() {
	wanted := workspace.Shelves()[v.shelf].Exhibits
	if v.searching() {
		wanted = workspace.Search(v.search.Text)
	}
	for k, topic := range v.topics {
		setButton(topic, topic.Text, k == v.shelf && !v.searching(), widget.LowImportance)
	}
	if !slices.Equal(wanted, v.shown) {
		v.showCards(wanted)
	}
}

func (v *galleryVisit) showCards(exhibits []*workspace.Exhibit) {
	v.shown = exhibits
	var pictures []*canvas.Image
	v.cards.Objects = nil
	for _, e := range v.shown {
		picture := &canvas.Image{Image: v.thumbnails[v.keyOf(e)], FillMode: canvas.ImageFillContain}
		picture.SetMinSize(fyne.NewSize(thumbnailWidth, thumbnailHeight))
		pictures = append(pictures, picture)
		v.cards.Objects = append(v.cards.Objects, v.card(e, picture))
	}
	setVisible(v.nothing, len(v.shown) == 0)
	v.scroll.ScrollToTop()
	v.scroll.Refresh()

	v.stopFilling()
	ctx, cancel := context.WithCancel(v.visit.Context())
	v.stopFilling = cancel
	v.fill(ctx, v.shown, pictures)
}

func (v *galleryVisit) card(e *workspace.Exhibit, picture fyne.CanvasObject) fyne.CanvasObject {
	behind := newButton("", with(v.choose, e))
	behind.Importance = widget.LowImportance
	text := newProse("### " + e.Title + "\n" + e.Description)
	face := container.NewBorder(nil, nil, container.NewVBox(container.NewPadded(picture)), nil, text)
	card := container.NewStack(behind, container.NewPadded(face))
	behind.onFocused = func() {
		v.scroll.ScrollToOffset(fyne.NewPos(0, max(card.Position().Y+card.Size().Height-v.scroll.Size().Height, 0)))
	}
	return card
}

func (g *gallery) keyOf(e *workspace.Exhibit) thumbnailKey { return thumbnailKey{e, g.settings.Dark} }

// fill makes the pictures of some exhibits that have none, one after another.
func (g *gallery) fill(ctx context.Context, exhibits []*workspace.Exhibit, pictures []*canvas.Image) {
	if len(exhibits) == 0 || ctx.Err() != nil {
		return
	}
	if pictures[0].Image != nil {
		g.fill(ctx, exhibits[1:], pictures[1:])
		return
	}
	key := g.keyOf(exhibits[0])
	g.tasks.Background(func() func() {
		size := image.Pt(thumbnailWidth, thumbnailHeight)
		thumbnail, err := workspace.Thumbnail(ctx, key.exhibit.Pictured, size, key.dark)
		return func() {
			if err == nil {
				g.thumbnails[key] = thumbnail
				pictures[0].Image = thumbnail
				pictures[0].Refresh()
			}
			g.fill(ctx, exhibits[1:], pictures[1:])
		}
	})
}
