package opencl

import (
	"fmt"
	"unsafe"

	"github.com/dustin/go-humanize"

	"fieldlab/internal/memory"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

// buffer is device memory that grows on demand. The zero value is empty.
type buffer struct {
	handle uintptr
	bytes  int
}

func (b *buffer) handleOrNull() uintptr {
	if b == nil {
		return 0
	}
	return b.handle
}

// Available counts only what this process has taken, since OpenCL does not say what is free. An eighth of the memory
// is left for the display, for other programs, and for the buffers that no solver reserves.
func (d *device) Available() uint64 {
	if d.err != nil {
		return 0
	}
	free := uint64(max(0, int64(d.info.MemoryBytes/8*7)-d.allocated.Load()))
	if d.info.Integrated {
		return min(free, memory.Host{}.Available())
	}
	return free
}

// refuse says why so many more bytes cannot be had in one buffer, if they cannot. A driver may promise memory that it
// does not have, and fail only when a kernel needs it.
func (d *device) refuse(bytes uint64) error {
	most := min(d.info.BufferBytes, uint64(max(0, int64(d.info.MemoryBytes)-d.allocated.Load())))
	if bytes <= most {
		return nil
	}
	return fmt.Errorf("%w: this needs %s in one piece, and %s can give %s. %s",
		memory.ErrFull, humanize.IBytes(bytes), d.info.Name, humanize.IBytes(most), memory.Grid.Remedy)
}

// reserve makes b hold at least so many bytes, and returns it. If it has to grow, it is filled with zeros.
func (d *device) reserve(b *buffer, bytes int) *buffer {
	if bytes <= b.bytes || d.err != nil {
		return b
	}
	d.release(b)
	if !d.check(d.refuse(uint64(bytes))) {
		return b
	}
	handle, err := createBuffer.create(d.context, memReadWrite, uintptr(bytes), 0)
	if d.check(err) {
		*b = buffer{handle, bytes}
		d.allocations[handle] = bytes
		d.allocated.Add(int64(bytes))
		d.zero(b)
	}
	return b
}

func (d *device) zero(b *buffer) {
	if b.bytes == 0 || d.err != nil {
		return
	}
	var pattern uint32
	d.check(enqueueFillBuffer.call(
		d.queue, b.handle, uintptr(unsafe.Pointer(&pattern)), 4, 0, uintptr(b.bytes), 0, 0, 0))
}

func (d *device) release(buffers ...*buffer) {
	for _, b := range buffers {
		d.free(b.handle)
		*b = buffer{}
	}
}

// free works after a failure too, so that running out of memory does not keep what was allocated before.
func (d *device) free(handle uintptr) {
	if bytes, ok := d.allocations[handle]; ok {
		delete(d.allocations, handle)
		d.allocated.Add(-int64(bytes))
		d.check(releaseMemObject.call(handle))
	}
}

// transfer moves values to or from b, after so many others, once all kernels have finished.
func transfer[E any](d *device, direction *function, b *buffer, first int, values []E) {
	if len(values) == 0 || d.err != nil {
		return
	}
	offset := uintptr(first * offload.BytesOf(values[:1]))
	bytes := uintptr(offload.BytesOf(values))
	d.check(direction.call(d.queue, b.handle, blocking, offset, bytes, uintptr(unsafe.Pointer(&values[0])), 0, 0, 0))
}

// upload copies values into b. It returns b, or nil if there are none.
func upload[E any](d *device, b *buffer, values []E) *buffer {
	if len(values) == 0 {
		return nil
	}
	transfer(d, enqueueWriteBuffer, d.reserve(b, offload.BytesOf(values)), 0, values)
	return b
}

// uploadReals is upload in the working precision, for values or structs of nothing but float64.
func uploadReals[E any](d *device, b *buffer, values []E) *buffer {
	if d.precision == field.Float32 {
		return upload(d, b, offload.Narrow(values))
	}
	return upload(d, b, values)
}

// collect fills values with what some kernels leave in a buffer, and returns them.
func (d *device) collect(values []float64, launch func(results *buffer)) []float64 {
	results := d.reserve(&d.staging[0], offload.BytesOf(values))
	launch(results)
	transfer(d, enqueueReadBuffer, results, 0, values)
	return values
}
