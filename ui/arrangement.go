package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// arrangement is a container's layout, as two functions.
type arrangement struct {
	arrange func(fyne.Size)
	least   func() fyne.Size
}

func (a arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.arrange(size) }
func (a arrangement) MinSize([]fyne.CanvasObject) fyne.Size        { return a.least() }

func fixedSize(width, height float32) func() fyne.Size {
	return func() fyne.Size { return fyne.NewSize(width, height) }
}

func place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

// tight is Fyne's border container with no space between its parts, of which all but the middle may be nil.
// Tab visits them in the order of reading.
func tight(top, bottom, left, right, middle fyne.CanvasObject) *fyne.Container {
	extent := func(o fyne.CanvasObject) fyne.Size {
		if o == nil || !o.Visible() {
			return fyne.Size{}
		}
		return o.MinSize()
	}
	arrange := func(size fyne.Size) {
		x, y := extent(left).Width, extent(top).Height
		width := size.Width - x - extent(right).Width
		height := size.Height - y - extent(bottom).Height
		put := func(o fyne.CanvasObject, x, y, width, height float32) {
			if o != nil {
				place(o, x, y, width, height)
			}
		}
		put(top, 0, 0, size.Width, y)
		put(left, 0, y, x, height)
		put(middle, x, y, width, height)
		put(right, x+width, y, extent(right).Width, height)
		put(bottom, 0, y+height, size.Width, extent(bottom).Height)
	}
	least := func() fyne.Size {
		width := extent(left).Width + extent(middle).Width + extent(right).Width
		height := max(extent(left).Height, extent(middle).Height, extent(right).Height)
		width = max(width, extent(top).Width, extent(bottom).Width)
		return fyne.NewSize(width, extent(top).Height+height+extent(bottom).Height)
	}
	parts := []fyne.CanvasObject{top, left, middle, right, bottom}
	parts = slices.DeleteFunc(parts, func(o fyne.CanvasObject) bool { return o == nil })
	return container.New(arrangement{arrange, least}, parts...)
}
