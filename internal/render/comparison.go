package render

// Layout is a way to show a comparison.
type Layout int

// The layouts.
const (
	Alone      Layout = iota // only the difference
	Overlay                  // the difference over the field
	SideBySide               // both fields, and their difference
)

// Layouts lists them in the order of a menu.
var Layouts = []Layout{Overlay, Alone, SideBySide}

// String returns the layout's label.
func (l Layout) String() string {
	return [...]string{Alone: "alone", Overlay: "overlay", SideBySide: "side by side"}[l]
}
