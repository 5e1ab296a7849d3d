package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"

	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/lessons/kit"
	"fieldlab/internal/memory"
	"fieldlab/sim/field"
)

// machine is what a lesson runs on. Once cancelled, it launches nothing more.
type machine struct {
	kit.Machine
	device    backend.Device
	name      string        // in package devices
	hardware  string        // a sentence on what runs the kernels
	card      *devices.Card // nil on the CPU
	cancelled func() error
}

// ownKit is a device that has its own version of the lessons' kernels.
type ownKit interface {
	LessonKit() (m kit.Machine, ordinal int)
}

var errNoKit = errors.New("the lessons run only with CUDA or on the CPU")

// chooseDevice is [devices.Choose] among those that have the lessons' kernels.
func chooseDevice(name string) (d backend.Device, chosen string, whyCPU, err error) {
	d, chosen, whyCPU, err = devices.ChooseFor(backend.Work{Name: "the lessons"}, name, field.Float64)
	_, hasKit := d.(ownKit)
	if err != nil || hasKit || chosen == devices.CPU {
		return d, chosen, whyCPU, err
	}
	d.Close()
	if !strings.EqualFold(name, devices.Auto) {
		return nil, "", nil, errNoKit
	}
	d, err = devices.Open(devices.CPU, field.Float64)
	return d, devices.CPU, errNoKit, err
}

// openMachine opens a device by its name. The caller closes the device.
func openMachine(ctx context.Context, name string) (machine, error) {
	device, chosen, whyCPU, err := chooseDevice(name)
	if err != nil {
		return machine{}, err
	}
	m := machine{device: device, name: chosen, cancelled: ctx.Err}
	gpu, ok := device.(ownKit)
	if !ok {
		m.Machine = kit.CPU(ctx)
		m.hardware = describeCPU(whyCPU)
		return m, nil
	}
	cards, err := devices.Cards()
	if err != nil {
		device.Close()
		return machine{}, err
	}
	kernels, ordinal := gpu.LessonKit()
	m.Machine = kernels
	m.card = &cards[ordinal]
	m.hardware = describeGPU(cards[ordinal])
	return m, nil
}

func describeCPU(why error) string {
	text := fmt.Sprintf("Ran on the CPU (%s, %d threads), with the schedule that a GPU would follow",
		runtime.GOARCH, runtime.GOMAXPROCS(0))
	if why != nil {
		text += ", since " + why.Error()
	}
	return text + "."
}

func describeGPU(card devices.Card) string {
	return fmt.Sprintf("Ran on the GPU: %s, %d MHz, %s, compute capability %d.%d.",
		card.Name, card.ClockMHz, humanize.IBytes(card.MemoryBytes), card.Major, card.Minor)
}

func (m machine) Launch(l kit.Launch) {
	if m.cancelled() == nil {
		m.Machine.Launch(l)
	}
}

func (m machine) Err() error { return cmp.Or(m.cancelled(), m.Machine.Err()) }

// fits reports whether the device has room for so many bytes, and the host for its own.
func (m machine) fits(onDevice, onHost int) bool {
	if m.card == nil {
		onHost += onDevice
	}
	return memory.Reserve(m.device, onDevice) == nil && memory.ReserveHost(onHost) == nil
}

// reserve is fits as an error, which names the parameter to lower.
func (m machine) reserve(onDevice, onHost int, key string) error {
	if m.fits(onDevice, onHost) {
		return nil
	}
	if err := m.Err(); err != nil {
		return err
	}
	needed := humanize.IBytes(uint64(onDevice + onHost))
	return fmt.Errorf("this needs %s of memory, which is not free: lower %s", needed, key)
}
