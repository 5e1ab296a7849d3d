package backend_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/check"
	"fieldlab/internal/cpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/memory"
	"fieldlab/internal/opencl"
	"fieldlab/sim/field"
)

// capped returns an OpenCL device in float32 that reports less than it has.
func capped(t *testing.T, caps string) backend.Device {
	check.CapOpenCL(t, caps)
	d := check.Must(opencl.Open(0, field.Float32))(t)
	t.Cleanup(d.Close)
	return d
}

func TestOpenCLWithoutFloat64KeepsTheBits(t *testing.T) {
	d := capped(t, check.ModestGPU)
	plain := cpu.Plain.Open(field.Float32)
	for seed := range 3 {
		got, gotNearly := exerciseArrays(d, seed)
		want, wantNearly := exerciseArrays(plain, seed)
		check.SameBits(t, "arrays", got, want)
		check.Near(t, "reductions", check.Error(gotNearly, wantNearly), 0, 1e-14)
	}
	check.SameBits(t, "extreme values", exerciseExtremes(d), exerciseExtremes(plain))
	for seed := range 16 {
		check.SameBits(t, fmt.Sprint("membrane ", seed), exercise(d, seed, 9), exercise(plain, seed, 9))
	}
	for _, size := range [][2]int{{30, 17}, {4096, 8}, {9, 1510}} {
		for k, plan := range plans(size[0], size[1])[:9] {
			compareSolves(t, d, plain, field.Float32, plan, backend.Derivative(k%3))
		}
	}
	check.OK(t, d.Err())
}

// exerciseExtremes does arithmetic in float64 on numbers of every size, on ties, and on those that are not finite.
func exerciseExtremes(d backend.Device) (readings []float64) {
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 1, -1, 1 + 0x1p-24, 0x1p-150,
		0x3p-150, 0x1p-149, math.MaxFloat32, 0x1.ffffffp127, math.MaxFloat64, 5e-324, 0x1p-1022}
	r := seeded(1)
	values := slices.Clone(special)
	for range 200 {
		values = append(values, math.Ldexp(r.NormFloat64(), r.IntN(320)-170))
	}
	n := len(values)
	var transposed []float64
	for _, v := range values {
		transposed = append(transposed, slices.Repeat([]float64{v}, n)...)
	}
	a := filled(d, n, n, slices.Repeat(values, n))
	b := filled(d, n, n, transposed)
	out := d.NewArray(n, n)
	keep := func(from backend.Array) { readings = append(readings, from.Read(image.Rect(0, 0, n, n), 1)...) }
	keep(a)
	out.Hypot(a, b)
	keep(out)
	out.Paint(a, []backend.Blob{{X: values, Y: values}})
	keep(out)
	for _, scale := range append(special, 0.1, 1e-300) {
		out.Subtract(a, b, scale)
		keep(out)
	}
	// Means keep all the bits of their sums and quotients.
	return append(readings, b.Read(image.Rect(0, len(special), 1, n), 3)...)
}

func TestOpenCLWithoutFloat64RefusesWhatNeedsIt(t *testing.T) {
	for work, use := range map[string]func(d backend.Device){
		"conductors":    func(d backend.Device) { iterate(d, 9, 9) },
		"natural modes": func(d backend.Device) { exerciseBasis(d, 9, 9, 4) },
		"point charges": func(d backend.Device) { sumRandomBalls(d, 1) },
	} {
		d := capped(t, check.ModestGPU)
		use(d)
		lack, ok := errors.AsType[*backend.Float64Error](d.Err())
		if !ok || !strings.Contains(lack.Work, work) {
			t.Errorf("%s: the error is %v", work, d.Err())
		}
	}
}

func TestOpenCLRefusesADeviceThatIsTooSmall(t *testing.T) {
	for caps, want := range map[string]string{
		`{"Float64": false}`:    "has no float64, but can work in float32",
		`{"GroupSize": 32}`:     "has work-groups of 32, and Fieldlab needs 64",
		`{"LocalBytes": 16384}`: "has 16 KiB of local memory, and Fieldlab needs 32",
		`{"Version": "1.1"}`:    "has OpenCL 1.1, and Fieldlab needs 1.2",
	} {
		check.CapOpenCL(t, caps)
		_, err := opencl.Open(0, field.Float64)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: the error is %v", caps, err)
		}
	}
}

func TestOpenCLKeepsWithinItsMemory(t *testing.T) {
	const small = `{"MemoryBytes": 8000000, "BufferBytes": 2000000}`
	d := capped(t, small)
	empty := d.Available()
	a := d.NewArray(600, 600)
	check.Within(t, "what an array takes", float64(empty-d.Available()), 4*600*600, 0.15)
	a.Free()

	// So little memory makes a solve take its lines in many batches.
	for k, plan := range plans(150, 131)[:9] {
		compareSolves(t, d, cpu.Plain.Open(field.Float32), field.Float32, plan, backend.Derivative(k%3))
	}
	check.OK(t, d.Err())

	for name, sizes := range map[string][]int{"one buffer": {800}, "all": slices.Repeat([]int{600}, 6)} {
		full := capped(t, small)
		for _, n := range sizes {
			full.NewArray(n, n).Paint(nil, nil)
		}
		if !errors.Is(full.Err(), memory.ErrFull) {
			t.Errorf("%s: the error is %v", name, full.Err())
		}
		full.Close()
	}
	d.Close()
	check.Near(t, "what is free once all are closed", float64(capped(t, small).Available()), float64(empty), 0)
}

// Tiles and patches are listed, and a list may be split between launches anywhere.
func TestOpenCLSplitsLongLaunches(t *testing.T) {
	d := capped(t, `{"LaunchWork": 1}`)
	for _, seed := range []int{2, 5, 8} {
		check.SameBits(t, "a membrane", exercise(d, seed, 9), exercise(cpu.Plain.Open(field.Float32), seed, 9))
	}
	check.OK(t, d.Err())
}

func TestOpenCLMeasuresItsSpeed(t *testing.T) {
	check.NeedOpenCL(t)
	speed := opencl.Speed(0)
	t.Logf("%+v", speed)
	for _, rate := range []float64{speed.Float32, speed.Bytes} {
		if !(rate > 0 && rate < 1e15) {
			t.Errorf("no device is like %+v", speed)
		}
	}
	if (speed.Float64 > 0) != check.Must(opencl.Devices())(t)[0].Float64 {
		t.Errorf("the speed in float64 is %g", speed.Float64)
	}
}

func TestOpenCLRefusesScenesThatDoNotFit(t *testing.T) {
	check.CapOpenCL(t, `{"MemoryBytes": 70000000}`)
	fillMemory(t, devices.OpenCL, 1024)
}
