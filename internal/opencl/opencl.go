// Package opencl is the back end that runs on any device with an OpenCL 1.2 driver. It is in every build: it loads the
// system's driver when a device is first wanted, and that compiles the kernels.
package opencl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// Info describes a device.
type Info struct {
	Name        string
	Version     string // of OpenCL, such as "1.2"
	ClockMHz    int
	GPU         bool
	NVIDIA      bool
	Integrated  bool // whether its memory is the computer's own
	Float64     bool
	Subnormals  bool // in float32; float64 always has them
	Quotients   bool // whether it can round those of float32 correctly
	MemoryBytes uint64
	BufferBytes uint64 // the most that one allocation may take
	LocalBytes  uint64
	GroupSize   int // the most items that a work-group may have
	LaunchWork  int // the most operations that one launch is given

	Speed backend.Speed // which only caps give, in place of a measurement
}

// CapsVariable names the environment variable with which tests make every device report less than it has.
// It holds some fields of [Info] in JSON, such as {"Float64": false}.
const CapsVariable = "FIELDLAB_OPENCL_CAPS"

// What the kernels ask of a device.
const (
	localBytes = 32 << 10
	largeGroup = 256
	smallGroup = 64
)

// launchWork keeps a launch short. A system resets a GPU that drives a display after about two seconds in one, and a
// slow GPU, of 20 billion operations a second, does this many in a fifth of a second.
const launchWork = 1 << 32

// found lists the devices of all platforms: graphics cards, then integrated GPUs, and then the rest.
var found = sync.OnceValues(func() ([]*hardware, error) {
	defer backend.Preparing()()
	defer keepSignals()()
	if err := loadDriver(); err != nil {
		return nil, err
	}
	var all []*hardware
	for _, platform := range ask[uintptr](getPlatformIDs) {
		for _, id := range ask[uintptr](getDeviceIDs, platform, deviceTypeAll) {
			all = append(all, &hardware{platform: platform, id: id, info: describe(id)})
		}
	}
	if len(all) == 0 {
		return nil, errNoDriver
	}
	slices.SortStableFunc(all, func(a, b *hardware) int { return cmp.Compare(a.info.rank(), b.info.rank()) })
	return all, nil
})

func (info Info) rank() int {
	switch {
	case !info.GPU:
		return 2
	case info.Integrated:
		return 1
	}
	return 0
}

func describe(id uintptr) Info {
	const nvidia = 0x10de
	version, _, _ := strings.Cut(strings.TrimPrefix(askText(getDeviceInfo, id, deviceVersion), "OpenCL "), " ")
	return Info{
		Name:        askText(getDeviceInfo, id, deviceName),
		Version:     version,
		ClockMHz:    int(askNumber(id, deviceMaxClockFrequency)),
		GPU:         askNumber(id, deviceType)&deviceTypeGPU != 0,
		NVIDIA:      askNumber(id, deviceVendorID) == nvidia,
		Integrated:  askNumber(id, deviceHostUnifiedMemory) != 0,
		Float64:     strings.Contains(askText(getDeviceInfo, id, deviceExtensions), "cl_khr_fp64"),
		Subnormals:  askNumber(id, deviceSingleFPConfig)&fpDenorm != 0,
		Quotients:   askNumber(id, deviceSingleFPConfig)&fpRoundedQuotients != 0,
		MemoryBytes: askNumber(id, deviceGlobalMemSize),
		BufferBytes: askNumber(id, deviceMaxMemAllocSize),
		LocalBytes:  askNumber(id, deviceLocalMemSize),
		GroupSize:   int(askNumber(id, deviceMaxWorkGroupSize)),
		LaunchWork:  launchWork,
	}
}

// Devices lists the devices, the GPUs first. If there is none, the error says why.
func Devices() ([]Info, error) {
	all, err := found()
	if err != nil {
		return nil, err
	}
	caps := []byte(cmp.Or(os.Getenv(CapsVariable), "{}"))
	infos := make([]Info, len(all))
	for k, h := range all {
		infos[k] = h.info
		if err := json.Unmarshal(caps, &infos[k]); err != nil {
			return nil, fmt.Errorf("%s: %w", CapsVariable, err)
		}
	}
	return infos, nil
}

// refusal says why a device cannot work at a precision, if it cannot.
func (info Info) refusal(p field.Precision) error {
	switch {
	case info.Version < "1.2":
		return fmt.Errorf("%s has OpenCL %s, and Fieldlab needs 1.2", info.Name, info.Version)
	case info.LocalBytes < localBytes:
		return fmt.Errorf("%s has %d KiB of local memory, and Fieldlab needs %d",
			info.Name, info.LocalBytes>>10, localBytes>>10)
	case info.GroupSize < smallGroup:
		return fmt.Errorf("%s has work-groups of %d, and Fieldlab needs %d", info.Name, info.GroupSize, smallGroup)
	case p == field.Float64 && !info.Float64:
		return &backend.Float64Error{Device: info.Name}
	}
	return nil
}

// lookUp returns one of the [Devices].
func lookUp(ordinal int) (*hardware, Info, error) {
	infos, err := Devices()
	if err != nil {
		return nil, Info{}, err
	}
	if ordinal < 0 || ordinal >= len(infos) {
		return nil, Info{}, fmt.Errorf("there is no opencl:%d: OpenCL has %d, numbered from 0", ordinal, len(infos))
	}
	all, err := found()
	return all[ordinal], infos[ordinal], err
}

// Open returns one of the [Devices].
func Open(ordinal int, p field.Precision) (backend.Device, error) {
	h, info, err := lookUp(ordinal)
	if err != nil {
		return nil, err
	}
	if err := info.refusal(p); err != nil {
		return nil, err
	}
	d := newDevice(h, info, p)
	// A driver that cannot compile the kernels fails now, while the CPU can still step in.
	d.kernel(arrayProgram, "paint")
	if err := d.Err(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}
