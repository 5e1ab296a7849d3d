package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
	"fieldlab/internal/physics"
	"fieldlab/internal/simulation"
	"fieldlab/internal/workspace"
)

// cards returns the text of each card in the open gallery.
func (u *user) cards() []string {
	var texts []string
	for _, p := range find[*prose](u.dialog()) {
		texts = append(texts, p.markdown)
	}
	return texts
}

func (u *user) expectFirstCard(phrases ...string) {
	u.t.Helper()
	cards := u.cards()
	for _, phrase := range phrases {
		if len(cards) == 0 || !strings.Contains(cards[0], phrase) {
			u.t.Fatalf("the first card does not say %q: %q", phrase, cards)
		}
	}
}

func TestGalleryOpensOnTheCurrentTopic(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.press("Ctrl+G")
	u.expectFirstCard("Plucked membrane", "pulled up at one spot")
	u.press("Escape")
	u.show(check.Must(workspace.Open("circular-drum"))(t))
	u.press("Ctrl+G")
	u.expectFirstCard("Square drum")
	u.tap("Mirrors and lenses")
	u.expectFirstCard("Plane mirror")
}

func TestGalleryIsSearchedByKeysAlone(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.press("Ctrl+G")
	search := u.window.Canvas().Focused().(*textField)
	for query, title := range map[string]string{"YOUNG": "Double slit", "gauss’s law": "Gauss", "snell": "Refraction"} {
		search.SetText(query)
		u.until(title, func() bool { return len(u.cards()) > 0 && strings.Contains(u.cards()[0], title) })
	}
	search.SetText("no such words")
	u.press("Return")
	u.until("no cards", func() bool { return len(u.cards()) == 0 })
	u.expectDialog("No example")
	search.SetText("")
	test.Type(search, "cable coax")
	u.press("Return")
	if u.Draft.Document.Name != "coax" {
		t.Errorf("%s was opened", u.Draft.Document.Name)
	}
}

func TestNewOffersARippleTankWithAbsorbingEdges(t *testing.T) {
	u := newUser(t, physics.Electrostatics)
	u.press("Ctrl+Shift+N")
	card := slices.IndexFunc(u.cards(), func(text string) bool { return strings.Contains(text, "Ripple tank\n") })
	behind := slices.DeleteFunc(find[*button](u.dialog()), func(b *button) bool { return b.Text != "" })
	test.Tap(behind[card])
	s := u.scene()
	if s.Domain != s.Domain.WithSides("absorbing") || s.Title != "" || u.Draft.Unsaved() {
		t.Errorf("the new scene is:\n%s", s.Text())
	}
}

func TestTemplatesAreWideAndRunWithoutWarnings(t *testing.T) {
	for _, e := range workspace.Shelves()[workspace.TemplateShelf].Exhibits {
		s := e.Opens.Scene
		check.OK(t, s.Validate())
		run := check.Must(simulation.Start(t.Context(), s, simulation.Engine{Device: "cpu"}))(t)
		picture := check.Must(run.Capture(t.Context(), nil, frame.Viewport{}, false, 0))(t).Bounds.Size()
		if picture.X < 1.3*picture.Y || e.Description == "" || len(run.Warnings()) > 0 {
			t.Errorf("%s warns of %v, and is:\n%s", e.Title, run.Warnings(), s.Text())
		}
		run.Close()
	}
}
