//go:build cuda

package gpu

import "C"

import (
	"unsafe"

	"gorgonia.org/cu"

	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

// address is a device pointer as the structs of arguments.h hold it.
type address = C.ulonglong

// buffer is device memory that grows on demand. The zero value is empty.
type buffer struct {
	pointer cu.DevicePtr
	bytes   int
}

func (b *buffer) address() address { return address(b.pointer) }

// reserve makes b hold at least so many bytes. If it has to grow, it is filled with zeros.
func (d *device) reserve(b *buffer, bytes int) address {
	if bytes > b.bytes && d.ready() {
		d.release(b)
		pointer, err := d.allocate(bytes)
		if d.check(err) {
			*b = buffer{pointer, bytes}
			d.allocations[pointer] = bytes
			d.inUse.Add(int64(bytes))
			d.zero(b)
		}
	}
	return b.address()
}

// allowed returns how many more bytes are within the memory that the GPU reports, which may be less than it has.
func (d *device) allowed() int64 { return d.memoryBytes - d.inUse.Load() }

func (d *device) allocate(bytes int) (cu.DevicePtr, error) {
	if int64(bytes) > d.allowed() {
		return 0, errFull
	}
	return cu.MemAlloc(int64(bytes))
}

func (d *device) zero(b *buffer) {
	if b.bytes > 0 && d.ready() {
		d.check(cu.MemsetD8(b.pointer, 0, int64(b.bytes)))
	}
}

func (d *device) release(buffers ...*buffer) {
	for _, b := range buffers {
		if b.bytes > 0 {
			d.free(b.pointer)
		}
		*b = buffer{}
	}
}

// free works after a failure too, so that running out of memory does not keep what was allocated before.
func (d *device) free(pointer cu.DevicePtr) {
	bytes, ok := d.allocations[pointer]
	if !ok {
		return
	}
	delete(d.allocations, pointer)
	d.inUse.Add(-int64(bytes))
	if err := cu.SetCurrentContext(d.context); err == nil {
		d.check(cu.MemFree(pointer))
	}
}

// upload copies values into b. It returns their address, which is null if there are none.
func upload[E any](d *device, b *buffer, values []E) address {
	if len(values) == 0 {
		return 0
	}
	d.reserve(b, offload.BytesOf(values))
	uploadAt(d, b, 0, values)
	return b.address()
}

// uploadAt copies values into b, which must have room, after so many others.
func uploadAt[E any](d *device, b *buffer, first int, values []E) {
	if len(values) > 0 && d.ready() {
		at := b.pointer + cu.DevicePtr(first*offload.BytesOf(values[:1]))
		d.check(cu.MemcpyHtoD(at, unsafe.Pointer(&values[0]), int64(offload.BytesOf(values))))
	}
}

// download fills values from the start of b, once all kernels have finished.
func download[E any](d *device, b *buffer, values []E) []E {
	if len(values) > 0 && d.ready() {
		d.check(cu.MemcpyDtoH(unsafe.Pointer(&values[0]), b.pointer, int64(offload.BytesOf(values))))
	}
	return values
}

// uploadReals copies values, or structs of nothing but float64, into b in the working precision.
func uploadReals[E any](d *device, b *buffer, values []E) address {
	if d.precision == field.Float64 {
		return upload(d, b, values)
	}
	return upload(d, b, offload.Narrow(values))
}
