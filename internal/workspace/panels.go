package workspace

// Panel names a part of the window that can be folded away. Users' settings hold these names, so they never change.
type Panel string

// The panels.
const (
	Tools     Panel = "tools"
	Sidebar   Panel = "sidebar"   // whose size is its width
	Pages     Panel = "pages"     // the notes, the objects and the settings
	Inspector Panel = "inspector" // whose size is its height
	Plots     Panel = "plots"     // whose size is its share of the sidebar's height
)

// Panels remembers which panels are folded, and the sizes that the user has given them.
type Panels struct {
	store   Store
	changes *Changes
}

func (p Panel) foldedKey() string { return string(p) + ".folded" }

func (p Panel) sizeKey() string { return string(p) + ".size" }

// Folded reports whether a panel is.
func (p *Panels) Folded(panel Panel) bool { return p.store.Bool(panel.foldedKey()) }

// Toggle folds a panel, or unfolds it.
func (p *Panels) Toggle(panel Panel) {
	p.store.SetBool(panel.foldedKey(), !p.Folded(panel))
	p.changes.Notify()
}

// Unfold brings panels into view.
func (p *Panels) Unfold(panels ...Panel) {
	for _, panel := range panels {
		if p.Folded(panel) {
			p.Toggle(panel)
		}
	}
}

// Size returns that of a panel, or 0 if the window is to choose it.
func (p *Panels) Size(panel Panel) float64 {
	return clamp(p.store.FloatWithFallback(panel.sizeKey(), 0), 0, largestWindow)
}

// Resize sets what Size returns.
func (p *Panels) Resize(panel Panel, size float64) {
	p.store.SetFloat(panel.sizeKey(), size)
	p.changes.Notify()
}
