package devices

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/gpu"
	"fieldlab/internal/opencl"
)

// CUDA is the back end of a [Card]. The others have the names of their devices.
const CUDA = "cuda"

// Card describes a GPU that CUDA runs on.
type Card = gpu.Info

// Cards lists the GPUs of CUDA, which [Numbered] names first. If there is none, the error says why.
func Cards() ([]Card, error) { return gpu.Devices() }

// Info describes a device other than the CPU.
type Info struct {
	Device      string // its canonical name
	Alias       string // its name in OpenCL, if that differs
	Backend     string // CUDA or OpenCL
	Version     string // of OpenCL, or CUDA's compute capability
	Name        string
	ClockMHz    int
	MemoryBytes uint64
	Float64     bool
}

// List returns the GPUs, in the order in which [Numbered] names them, and then OpenCL's other devices.
// If there is no GPU, it says why.
func List() (all []Info, whyNoGPU error) {
	cards, whyNoCard := Cards()
	others, whyNoOther := opencl.Devices()
	all = listed(cards, others)
	if CountGPUs(all) > 0 {
		return all, nil
	}
	if whyNoCard == nil {
		whyNoCard = errors.New("the NVIDIA driver sees no GPU")
	}
	if whyNoOther == nil {
		return all, fmt.Errorf("%w, and OpenCL has no GPU", whyNoCard)
	}
	return all, fmt.Errorf("%w, and %w", whyNoCard, whyNoOther)
}

func listed(cards []Card, others []opencl.Info) []Info {
	var gpus, rest []Info
	for k, card := range cards {
		gpus = append(gpus, Info{
			Device:      Numbered(k),
			Backend:     CUDA,
			Version:     fmt.Sprintf("%d.%d", card.Major, card.Minor),
			Name:        card.Name,
			ClockMHz:    card.ClockMHz,
			MemoryBytes: card.MemoryBytes,
			Float64:     true,
		})
	}
	for k, other := range others {
		info := Info{
			Device:      join(OpenCL, k),
			Backend:     OpenCL,
			Version:     other.Version,
			Name:        other.Name,
			ClockMHz:    other.ClockMHz,
			MemoryBytes: other.MemoryBytes,
			Float64:     other.Float64,
		}
		counted := other.NVIDIA && len(cards) > 0
		if !other.GPU || counted {
			rest = append(rest, info)
			continue
		}
		info.Alias = info.Device
		info.Device = Numbered(len(gpus))
		gpus = append(gpus, info)
	}
	return append(gpus, rest...)
}

// CountGPUs returns how many of a [List] are numbered as GPUs.
func CountGPUs(all []Info) int {
	count := 0
	for count < len(all) && all[count].Device == Numbered(count) {
		count++
	}
	return count
}

// HasFloat64 reports whether the device with a canonical name has float64. One that is not there is taken to.
func HasFloat64(name string) bool {
	if !IsAccelerator(name) {
		return true
	}
	all, _ := List() // opening the device says why it is not there
	lacks := func(d Info) bool { return !d.Float64 && (d.Device == name || d.Alias == name) }
	return !slices.ContainsFunc(all, lacks)
}
