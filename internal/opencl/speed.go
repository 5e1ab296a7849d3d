package opencl

import (
	"time"

	"fieldlab/internal/backend"
	"fieldlab/internal/clock"
	"fieldlab/sim/field"
)

// portability is the share of a device's speed that these kernels achieve, if CUDA's and the CPU's achieve all of it.
const portability = 0.5

// Speed returns that of one of the [Devices], or the zero one if it cannot be had. OpenCL tells too little of a device
// to work that out, so it is measured, once, in some hundredths of a second.
func Speed(ordinal int) backend.Speed {
	h, info, err := lookUp(ordinal)
	if err != nil || info.refusal(field.Float32) != nil {
		return backend.Speed{}
	}
	if info.Speed != (backend.Speed{}) {
		return info.Speed
	}
	h.measured.Do(func() {
		d := newDevice(h, info, field.Float32)
		defer d.Close()
		speed := d.measure()
		if d.Err() == nil {
			h.speed = speed
		}
	})
	return h.speed
}

func (d *device) measure() backend.Speed {
	const (
		items      = 1 << 17 // which fill a large GPU
		rounds     = 64
		operations = 8        // in a round
		bytes      = 32 << 20 // more than most caches hold
	)
	var from, to buffer
	d.reserve(&from, bytes)
	d.reserve(&to, bytes)
	churn := func(kernel string) float64 {
		return items * rounds * operations * d.perSecond(func(times int) {
			g := d.list(items) // in one launch, which is short since times grows only while it is
			d.run(speedProgram, kernel, g, &to, times*rounds)
		})
	}
	copies := d.perSecond(func(times int) {
		for range times {
			d.run(speedProgram, "copy", d.list(bytes/16), &to, &from)
		}
	})
	speed := backend.Speed{
		Float32: portability * churn("churn_float32"),
		Bytes:   portability * 2 * bytes * copies,
	}
	if d.info.Float64 {
		speed.Float64 = portability * churn("churn_float64")
	}
	return speed
}

// perSecond returns how many times a second the device can do some work. It asks for more and more of it, until the
// time of a launch no longer counts.
func (d *device) perSecond(work func(times int)) float64 {
	const (
		longEnough = time.Millisecond
		mostTimes  = 1 << 10
	)
	best := 0.0
	long := 0 // rounds that were long enough, of which the first may have waited for the compiler
	for times := 1; long < 3 && d.Err() == nil; {
		began := clock.Now()
		work(times)
		d.check(finish.call(d.queue))
		took := clock.Since(began)
		if took < longEnough && times < mostTimes {
			times *= 2
			continue
		}
		long++
		best = max(best, float64(times)/max(took, longEnough).Seconds())
	}
	return best
}
