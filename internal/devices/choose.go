package devices

import (
	"cmp"
	"errors"

	"fieldlab/internal/backend"
	"fieldlab/internal/cpu"
	"fieldlab/sim/field"
)

// Choose is Open for any name. For Auto it takes the first GPU that works at the precision or, saying why, the CPU.
func Choose(name string, p field.Precision) (d backend.Device, chosen string, whyCPU, err error) {
	return choose(name, p, func(string) error { return nil })
}

// Chooser opens a device for some work. If Auto takes the CPU, it says why.
type Chooser func(w backend.Work, name string, p field.Precision) (d backend.Device, chosen string, whyCPU, err error)

// ChooseFor is the [Chooser] that is Choose, and says what work needs any float64 that is lacking.
func ChooseFor(w backend.Work, name string, p field.Precision) (d backend.Device, chosen string, whyCPU, err error) {
	d, chosen, whyCPU, err = Choose(name, p)
	blame(cmp.Or(err, whyCPU), w)
	return d, chosen, whyCPU, err
}

// ChooseFast is ChooseFor, except that Auto passes over a GPU that would be slower than the CPU.
func ChooseFast(w backend.Work, name string, p field.Precision) (d backend.Device, chosen string, whyCPU, err error) {
	d, chosen, whyCPU, err = choose(name, p, func(gpu string) error { return Slowness(gpu, p, w) })
	blame(cmp.Or(err, whyCPU), w)
	return d, chosen, whyCPU, err
}

func blame(err error, w backend.Work) {
	if lack, ok := errors.AsType[*backend.Float64Error](err); ok {
		lack.Work = w.Name
	}
}

// choose takes, for Auto, the first GPU to which there is no objection.
func choose(
	name string, p field.Precision, object func(gpu string) error,
) (d backend.Device, chosen string, whyCPU, err error) {
	name, err = Canonical(name)
	if err != nil {
		return nil, "", nil, err
	}
	if name != Auto {
		d, err = Open(name, p)
		return d, name, nil, err
	}
	for k := 0; k == 0 || hasGPU(k); k++ { // the first says why there is none
		err = object(Numbered(k))
		if err == nil {
			d, err = Open(Numbered(k), p)
		}
		if err == nil {
			return d, Numbered(k), nil, nil
		}
		whyCPU = cmp.Or(whyCPU, err)
	}
	return cpu.Open(p), CPU, whyCPU, nil
}

func hasGPU(ordinal int) bool {
	all, _ := List() // opening a GPU says why it is not there
	return ordinal < CountGPUs(all)
}
