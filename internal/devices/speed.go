package devices

import (
	"fmt"
	"runtime"

	"fieldlab/internal/backend"
	"fieldlab/internal/opencl"
	"fieldlab/sim/field"
)

// SlowerError reports that Auto has passed over a GPU for its speed.
type SlowerError struct {
	Device    string // its canonical name
	Name      string
	Precision field.Precision // that the work is done in
}

func (e *SlowerError) Error() string {
	return fmt.Sprintf("%s would be slower at this, in %s", e.Name, e.Precision)
}

// Slowness returns an error if a GPU is known to be slower than the CPU.
func Slowness(gpu string, p field.Precision, work backend.Work) error {
	name, speed := speedOf(gpu)
	rate := speed.Rate(work, p)
	if rate == 0 || rate >= cpuSpeed().Rate(work, p) {
		return nil
	}
	if work.AlwaysFloat64 {
		p = field.Float64
	}
	return &SlowerError{Device: gpu, Name: name, Precision: p}
}

// Float32Gain returns how many times faster a GPU would do some work in float32 than a device does it in float64.
// It is 0 if that is not known, or if the work is always in float64.
func Float32Gain(gpu, device string, work backend.Work) float64 {
	if work.AlwaysFloat64 {
		return 0
	}
	_, narrow := speedOf(gpu)
	_, wide := speedOf(device)
	if wide.Rate(work, field.Float64) == 0 {
		return 0
	}
	return narrow.Rate(work, field.Float32) / wide.Rate(work, field.Float64)
}

// cpuSpeed is what the CPU's kernels achieve with a thread of a recent processor, times the threads that they can use.
func cpuSpeed() backend.Speed {
	const mostThreads = 32
	threads := float64(min(runtime.GOMAXPROCS(0), mostThreads))
	return backend.Speed{Float32: 12e9 * threads, Float64: 6e9 * threads, Bytes: 5e9 * threads}
}

// speedOf returns the speed of the CPU or a GPU, with its maker's name for the latter. For any other device, and for
// one that is not there, the speed is not known.
func speedOf(device string) (name string, speed backend.Speed) {
	if device == CPU {
		return "", cpuSpeed()
	}
	family, ordinal := split(device)
	if family == OpenCL {
		infos, _ := opencl.Devices() // opening the device says why it is not there
		if ordinal >= len(infos) || !infos[ordinal].GPU {
			return "", backend.Speed{}
		}
		return infos[ordinal].Name, opencl.Speed(ordinal)
	}
	if family != GPU {
		return "", backend.Speed{}
	}
	cards, _ := Cards()
	if ordinal < len(cards) {
		card := cards[ordinal]
		return card.Name, backend.Speed{Float32: card.Float32Rate, Float64: card.Float64Rate, Bytes: card.ByteRate}
	}
	all, _ := List()
	if ordinal >= CountGPUs(all) {
		return "", backend.Speed{}
	}
	return speedOf(all[ordinal].Alias)
}
