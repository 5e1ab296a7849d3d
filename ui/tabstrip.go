package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// tabStrip shows as many tabs as fit, the open one among them, and has a menu for the rest.
type tabStrip struct {
	box  *fyne.Container
	tabs []*button
	more *button

	offered []int // which of the tabs
	open    int
}

func newTabStrip(labels []string, choose func(k int)) *tabStrip {
	s := &tabStrip{}
	s.box = container.New(arrangement{s.arrange, fixedSize(0, controlSize)})
	for k, label := range labels {
		s.tabs = append(s.tabs, newTab(label, with(choose, k)))
		s.box.Objects = append(s.box.Objects, s.tabs[k])
	}
	s.more = newMenuButton(nil, "More", func() []*fyne.MenuItem {
		return choices(s.offered, s.open, func(k int) string { return labels[k] }, choose)
	})
	s.box.Objects = append(s.box.Objects, s.more)
	return s
}

func (s *tabStrip) show(offered []int, open int) {
	if s.open != open || !slices.Equal(s.offered, offered) {
		s.offered = offered
		s.open = open
		s.box.Refresh()
	}
}

// fitting returns the tabs that there is room for.
func (s *tabStrip) fitting(room float32) []int {
	width := func(tabs []int) (sum float32) {
		for _, k := range tabs {
			sum += s.tabs[k].MinSize().Width
		}
		return sum
	}
	shown := slices.Clone(s.offered)
	if width(shown) <= room {
		return shown
	}
	for k := len(shown) - 1; k >= 0 && width(shown)+s.more.MinSize().Width > room; k-- {
		if shown[k] != s.open {
			shown = slices.Delete(shown, k, k+1)
		}
	}
	return shown
}

func (s *tabStrip) arrange(size fyne.Size) {
	shown := s.fitting(size.Width)
	var x float32
	for k, tab := range s.tabs {
		setLit(tab, k == s.open)
		setVisible(tab, slices.Contains(shown, k))
		if tab.Visible() {
			place(tab, x, 0, tab.MinSize().Width, size.Height)
			x += tab.Size().Width
		}
	}
	setVisible(s.more, len(shown) < len(s.offered))
	place(s.more, x, 0, s.more.MinSize().Width, size.Height)
}
