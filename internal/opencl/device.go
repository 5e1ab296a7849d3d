package opencl

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"unsafe"

	"fieldlab/internal/backend"
	"fieldlab/internal/offload"
	"fieldlab/sim/field"
)

const (
	launchRows = 1 << 15 // the most rows of groups in a launch
	// simpleWork is about what an item does that has no loop, with its trips to memory.
	simpleWork = 64
	// emulationWork is how many times longer arithmetic in float64 takes on a device that has none.
	emulationWork = 64
)

var errClosed = errors.New("the OpenCL device has been closed")

type kernelName struct {
	program  program
	function string
}

type launchName struct {
	kernelName
	precision field.Precision
}

type device struct {
	*hardware
	info        Info // as capped
	precision   field.Precision
	group       int // items in a work-group
	queue       uintptr
	kernels     map[kernelName]uintptr
	allocations map[uintptr]int // their bytes
	staging     [3]buffer       // for the arguments and results of single calls
	unsent      int             // operations that the driver may still be holding back
	err         error
}

func newDevice(h *hardware, info Info, p field.Precision) *device {
	d := &device{
		hardware:    h,
		info:        info,
		precision:   p,
		group:       largeGroup,
		kernels:     map[kernelName]uintptr{},
		allocations: map[uintptr]int{},
	}
	if info.GroupSize < largeGroup {
		d.group = smallGroup
	}
	d.queue, d.err = h.newQueue()
	return d
}

// check keeps the first failure, and reports whether all is still well.
func (d *device) check(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err == nil
}

// needFloat64 fails the device if it has none for some work.
func (d *device) needFloat64(work backend.Work) {
	if !d.info.Float64 {
		d.check(&backend.Float64Error{Device: d.info.Name, Work: work.Name})
	}
}

// Flushes is for [backend.Flushes].
func (d *device) Flushes() bool { return d.precision == field.Float32 && !d.info.Subnormals }

// IsHost is false even for an integrated GPU, whose memory the driver hands out.
func (*device) IsHost() bool { return false }

func (d *device) Err() error {
	if d.err == nil {
		d.check(finish.call(d.queue))
		d.unsent = 0
	}
	return d.err
}

func (d *device) Close() {
	if d.queue == 0 {
		return
	}
	d.check(finish.call(d.queue))
	for handle := range d.allocations {
		d.free(handle)
	}
	for _, kernel := range d.kernels {
		d.check(releaseKernel.call(kernel))
	}
	d.check(releaseCommandQueue.call(d.queue))
	d.queue = 0
	d.check(errClosed)
}

func (d *device) kernel(p program, function string) uintptr {
	name := kernelName{p, function}
	kernel, ok := d.kernels[name]
	if ok || d.err != nil {
		return kernel
	}
	built, err := d.compiled(build{p.files, d.options(p)})
	if !d.check(err) {
		return 0
	}
	text := []byte(function + "\x00")
	kernel, err = createKernel.create(built, uintptr(unsafe.Pointer(&text[0])))
	if d.check(err) {
		d.kernels[name] = kernel
	}
	return kernel
}

// grid is the work-groups of a kernel, and about how many operations each of their items does.
type grid struct {
	groups image.Point
	work   int
}

// samples returns the grid that gives each sample of a region an item.
func (d *device) samples(size image.Point) grid {
	return grid{image.Pt(offload.CeilDiv(size.X, d.group), size.Y), simpleWork}
}

// list returns the grid that gives each entry of a list an item.
func (d *device) list(count int) grid {
	return grid{image.Pt(1, offload.CeilDiv(count, d.group)), simpleWork}
}

// rows returns the grid that gives each row of a region a group.
func (d *device) rows(size image.Point) grid {
	return grid{image.Pt(1, size.Y), simpleWork * (1 + size.X/d.group)}
}

// times returns a grid whose items each do so many times as much.
func (g grid) times(count int) grid { return grid{g.groups, g.work * max(1, count)} }

// wide returns a grid whose items work in float64, whether or not the device has that.
func (d *device) wide(g grid) grid {
	if d.info.Float64 {
		return g
	}
	return g.times(emulationWork)
}

// run starts a kernel, in as many launches as keep each short. An argument is a *buffer or a backend.Array, either of
// which may be nil; an int or a bool, which become 32 bits; or a value that has the same layout in the kernel.
func (d *device) run(p program, function string, g grid, arguments ...any) {
	kernel := d.kernel(p, function)
	if d.err != nil || g.groups.X <= 0 || g.groups.Y <= 0 {
		return
	}
	for k, argument := range arguments {
		if err := setArgument(kernel, k, argument); err != nil {
			d.check(fmt.Errorf("%w, for argument %d of %s", err, k, function))
			return
		}
	}
	defer d.firstLaunch(p, function)()
	rowWork := g.groups.X * d.group * g.work
	most := min(max(1, d.info.LaunchWork/rowWork), launchRows)
	rows := offload.CeilDiv(g.groups.Y, offload.CeilDiv(g.groups.Y, most))
	for first := 0; first < g.groups.Y && d.err == nil; first += rows {
		count := min(rows, g.groups.Y-first)
		d.send(count * rowWork)
		// The offset, the items, and those of a group, each along two axes.
		sizes := [3][2]int{{0, first}, {g.groups.X * d.group, count}, {d.group, 1}}
		err := enqueueNDRangeKernel.call(d.queue, kernel, 2, uintptr(unsafe.Pointer(&sizes[0])),
			uintptr(unsafe.Pointer(&sizes[1])), uintptr(unsafe.Pointer(&sizes[2])), 0, 0, 0)
		if err != nil {
			d.check(fmt.Errorf("%w, for %s", err, function))
		}
	}
}

// firstLaunch returns what to call after launching a kernel. Some drivers finish compiling one only as it first runs,
// so that launch is waited for, as part of [backend.Preparing].
func (d *device) firstLaunch(p program, function string) (launched func()) {
	_, before := d.launched.LoadOrStore(launchName{kernelName{p, function}, d.precision}, true)
	if before {
		return func() {}
	}
	d.check(finish.call(d.queue))
	done := backend.Preparing()
	return func() {
		d.check(finish.call(d.queue))
		done()
	}
}

// send makes way for more work. A driver may join waiting launches into one, which must be short too.
func (d *device) send(work int) {
	if d.unsent+work > d.info.LaunchWork {
		d.check(flush.call(d.queue))
		d.unsent = 0
	}
	d.unsent += work
}

func setArgument(kernel uintptr, k int, argument any) error {
	switch v := argument.(type) {
	case nil:
		argument = uintptr(0)
	case *array:
		argument = v.handle
	case *buffer:
		argument = v.handleOrNull()
	case int:
		argument = int32(v)
	case bool:
		argument = flag(v)
	}
	value := reflect.New(reflect.TypeOf(argument))
	value.Elem().Set(reflect.ValueOf(argument))
	return setKernelArg.call(kernel, uintptr(k), value.Elem().Type().Size(), uintptr(value.UnsafePointer()))
}

func flag(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// rounded returns a number as an argument of the working precision.
func (d *device) rounded(v float64) any {
	if d.precision == field.Float32 {
		return float32(v)
	}
	return v
}
