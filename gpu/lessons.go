//go:build cuda

package gpu

// #include "../kernels/lessons.h"
import "C"

import (
	"cmp"
	"image"

	"fieldlab/internal/lessons/kit"
	"fieldlab/internal/offload"
)

// The kernels and their twins agree on the size of a tile, or this does not compile.
var _ [kit.Tile]struct{} = [C.LESSON_TILE]struct{}{}

// LessonKit returns the kernels of the lessons, and which GPU runs them. The device must be in float64.
func (d *device) LessonKit() (m kit.Machine, ordinal int) { return lessonMachine{d}, d.ordinal }

type lessonMachine struct{ *device }

type lessonBuffer struct {
	buffer
	d *device
}

func (b *lessonBuffer) Write(data []byte) { uploadAt(b.d, &b.buffer, 0, data) }
func (b *lessonBuffer) Read(data []byte)  { download(b.d, &b.buffer, data) }
func (b *lessonBuffer) Free()             { b.d.release(&b.buffer) }

func lessonAddress(b kit.Buffer) address {
	if own, ok := b.(*lessonBuffer); ok {
		return own.address()
	}
	return 0
}

func (m lessonMachine) Allocate(bytes int) kit.Buffer {
	b := &lessonBuffer{d: m.device}
	m.reserve(&b.buffer, bytes)
	return b
}

func (m lessonMachine) Launch(l kit.Launch) {
	block := cmp.Or(l.Block, 256)
	name := kernelName{"lessons", string(l.Kernel) + "_" + l.Precision.String()}
	run(m.device, name, image.Pt(offload.CeilDiv(l.Threads, block), 1), image.Pt(block, 1), 0, C.LessonArguments{
		in:      lessonAddress(l.In),
		out:     lessonAddress(l.Out),
		table:   lessonAddress(l.Table),
		threads: C.int(l.Threads),
		n:       C.int(l.N),
		m:       C.int(l.M),
		scalar:  C.double(l.Scalar),
	})
}
