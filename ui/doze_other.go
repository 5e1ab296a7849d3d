//go:build ci || !linux

package ui

import (
	"context"

	"fyne.io/fyne/v2"
)

// dozer leaves Fyne's loop as it is.
type dozer struct{}

func (*dozer) do(call func())       { fyne.Do(call) }
func (*dozer) doze(context.Context) {}
