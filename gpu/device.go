//go:build cuda

package gpu

import (
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"gorgonia.org/cu"

	"fieldlab/internal/backend"
	"fieldlab/kernels"
	"fieldlab/sim/field"
)

// devices asks only once, since the query of the clocks is slow.
var devices = sync.OnceValues(findDevices)

func findDevices() ([]Info, error) {
	defer backend.Preparing()()
	if err := startDriver(); err != nil {
		return nil, err
	}
	count, err := cu.NumDevices()
	if err != nil {
		return nil, explain(err)
	}
	infos := make([]Info, count)
	for k := range infos {
		infos[k], err = describe(cu.Device(k))
		if err != nil {
			return nil, err
		}
	}
	return infos, nil
}

func describe(dev cu.Device) (Info, error) {
	var probe device // keeps the first failure
	name, err := dev.Name()
	probe.check(err)
	bytes, err := dev.TotalMem()
	probe.check(err)
	info := Info{
		Name:        name,
		MemoryBytes: uint64(bytes),
		ClockMHz:    probe.attribute(dev, cu.ClockRate) / 1000,
		Major:       probe.attribute(dev, cu.ComputeCapabilityMajor),
		Minor:       probe.attribute(dev, cu.ComputeCapabilityMinor),
		SharedBytes: max(probe.attribute(dev, cu.MaxSharedMemoryPerBlock), probe.attribute(dev, sharedMemoryOptIn)),
	}
	lanes := probe.attribute(dev, cu.MultiprocessorCount) * info.lanes()
	info.Float32Rate = float64(lanes) * float64(info.ClockMHz) * 1e6
	info.Float64Rate = info.Float32Rate / float64(max(1, probe.attribute(dev, precisionRatio)))
	transfers := 2e3 * float64(probe.attribute(dev, cu.MemoryClockRate)) // two a cycle, of a clock in kHz
	info.ByteRate = transfers * float64(probe.attribute(dev, cu.GlobalMemoryBusWidth)) / 8
	return info, probe.err
}

// lanes returns how many operations in float32 a multiprocessor starts in a cycle.
func (info Info) lanes() int {
	if info.Major == 7 || info.Major == 8 && info.Minor == 0 {
		return 64
	}
	return 128
}

// A GPU's context and compiled modules are slow to make, so they are kept for the life of the program.
var loaded = struct {
	sync.Mutex
	contexts map[int]cu.CUContext
	inUse    map[int]*atomic.Int64
	modules  map[moduleKey]cu.Module
}{contexts: map[int]cu.CUContext{}, inUse: map[int]*atomic.Int64{}, modules: map[moduleKey]cu.Module{}}

type moduleKey struct {
	ordinal int
	file    string
}

type kernelName struct{ module, function string }

type device struct {
	ordinal         int
	precision       field.Precision
	context         cu.CUContext
	multiprocessors int
	sharedBytes     int // the most that a block can have
	memoryBytes     int64
	functions       map[kernelName]cu.Function
	allocations     map[cu.DevicePtr]int // their bytes
	inUse           *atomic.Int64        // the bytes that all who have opened the GPU hold
	staging         [3]buffer            // for the arguments and results of single calls
	err             error
}

func open(ordinal int, p field.Precision) (backend.Device, error) {
	infos, err := Devices()
	if err != nil {
		return nil, err
	}
	if ordinal < 0 || ordinal >= len(infos) {
		return nil, fmt.Errorf("there is no gpu:%d: the driver sees %d, numbered from 0", ordinal, len(infos))
	}
	info := infos[ordinal]
	if info.Major*10+info.Minor < 61 {
		return nil, fmt.Errorf("%s has compute capability %d.%d, and Fieldlab needs 6.1",
			info.Name, info.Major, info.Minor)
	}
	runtime.LockOSThread()
	d := &device{
		ordinal:     ordinal,
		precision:   p,
		sharedBytes: info.SharedBytes,
		memoryBytes: int64(info.MemoryBytes),
		functions:   map[kernelName]cu.Function{},
		allocations: map[cu.DevicePtr]int{},
	}
	d.multiprocessors = d.attribute(cu.Device(ordinal), cu.MultiprocessorCount)
	d.retainContext()
	// A driver that cannot compile the kernels fails now, while the CPU can still step in.
	d.function(kernelName{"array", "paint"})
	if err := d.Err(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *device) retainContext() {
	loaded.Lock()
	defer loaded.Unlock()
	context, ok := loaded.contexts[d.ordinal]
	if !ok {
		defer backend.Preparing()()
		var err error
		context, err = cu.Device(d.ordinal).RetainPrimaryCtx()
		if !d.check(err) {
			return
		}
		loaded.contexts[d.ordinal] = context
		loaded.inUse[d.ordinal] = new(atomic.Int64)
	}
	d.context = context
	d.inUse = loaded.inUse[d.ordinal]
}

func (d *device) attribute(dev cu.Device, which cu.DeviceAttribute) int {
	value, err := dev.Attribute(which)
	d.check(err)
	return value
}

// check keeps the first failure, and reports whether all is still well.
func (d *device) check(err error) bool {
	if d.err == nil && err != nil {
		d.err = explain(err)
	}
	return d.err == nil
}

// ready selects this GPU, since the thread may serve another too, and reports whether all is still well.
func (d *device) ready() bool { return d.err == nil && d.check(cu.SetCurrentContext(d.context)) }

func (d *device) Err() error {
	if d.ready() {
		d.check(cu.Synchronize())
	}
	return d.err
}

func (d *device) Available() uint64 {
	if !d.ready() {
		return 0
	}
	free, _, err := cu.MemInfo()
	d.check(err)
	return uint64(max(0, min(free, d.allowed())))
}

func (*device) IsHost() bool { return false }

func (d *device) Close() {
	for pointer := range d.allocations {
		d.free(pointer)
	}
	runtime.UnlockOSThread()
}

func (d *device) function(name kernelName) cu.Function {
	f, ok := d.functions[name]
	if ok || !d.ready() {
		return f
	}
	module, err := d.module(name.module)
	if !d.check(err) {
		return f
	}
	f, err = module.Function(name.function)
	d.check(err)
	d.functions[name] = f
	return f
}

// module returns a file of kernels in the device's precision, which the driver compiles on first use.
func (d *device) module(name string) (cu.Module, error) {
	loaded.Lock()
	defer loaded.Unlock()
	key := moduleKey{d.ordinal, fmt.Sprintf("ptx/%s_%s.ptx", name, d.precision)}
	if module, ok := loaded.modules[key]; ok {
		return module, nil
	}
	ptx, err := kernels.PTX.ReadFile(key.file)
	if err != nil {
		return cu.Module{}, err
	}
	defer backend.Preparing()()
	module, err := cu.LoadData(string(ptx))
	if err != nil {
		return cu.Module{}, err
	}
	loaded.modules[key] = module
	return module, nil
}

// run starts a kernel with one of the structs of arguments.h.
func run[A any](d *device, name kernelName, grid, block image.Point, sharedBytes int, arguments A) {
	f := d.function(name)
	if grid.X > 0 && grid.Y > 0 && d.ready() {
		d.check(launch(f, grid, block, sharedBytes, unsafe.Pointer(&arguments)))
	}
}
