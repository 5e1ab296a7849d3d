package cpu

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

// gradedTable returns some materials that differ only in K, as many again that are damped, a wall and a cut one.
func gradedTable(grades int, k float64) []backend.Material {
	var table []backend.Material
	for _, drag := range []float64{1, 0.9} {
		for grade := range grades {
			table = append(table, backend.Material{K: k + 0.01*float64(grade), Centre: 4, Drag: drag, Gain: drag})
		}
	}
	severed := backend.Material{K: k, Centre: 3, Drag: 1, Gain: 1, Cut: [4]float64{0.5, 0, 0.5, 0}}
	return append(table, backend.Material{K: 1, Centre: 4}, severed)
}

// stepGrades steps a membrane whose rows are stretches of grades, of one material, and of any at random.
// Then it changes the table, and no index. It returns the bits of the state and of the mean square.
func stepGrades(d backend.Device, seed uint64) (bits []uint64) {
	const grades = 5
	r := rand.New(rand.NewPCG(seed, 0))
	axis := func(samples int) backend.MembraneAxis {
		a := backend.MembraneAxis{Samples: samples, Low: backend.End(r.IntN(2)), High: backend.End(r.IntN(2))}
		a.LowPad, a.HighPad = 16*r.IntN(2), 16*r.IntN(2)
		layer := backend.Absorption{Keep: [3]float64{0.9, 0.8, 0.7}, Take: [3]float64{-0.1, -0.2, -0.15}}
		a.Absorber = slices.Repeat([]backend.Absorption{layer}, a.LowPad+a.HighPad)
		return a
	}
	layout := backend.MembraneLayout{X: axis(150 + r.IntN(50)), Y: axis(40 + r.IntN(40))}
	all := layout.Bounds()
	var index []uint32
	for len(index) < all.Dx()*all.Dy() {
		first := grades * r.IntN(2)
		choices := []int{1, grades, grades, 2*grades + 2 - first}[r.IntN(4)]
		for range r.IntN(90) {
			index = append(index, uint32(first+r.IntN(choices)))
		}
	}
	m := d.NewMembrane(layout)
	values := make([]float64, all.Dx()*all.Dy())
	for k := range values {
		values[k] = r.NormFloat64() * []float64{1, 1e-37}[seed%2]
	}
	m.Now().Write(values)
	m.Before().Write(values)
	m.SetMaterials(gradedTable(grades, 0.1), index, all)
	m.Step(5, backend.Drive{Accumulate: true})
	m.SetMaterials(gradedTable(grades, 0.2), index, image.Rect(0, 0, 1, 1))
	m.Step(4, backend.Drive{Accumulate: true})
	mean := d.NewArray(all.Dx(), all.Dy())
	m.MeanSquare(mean, 1)
	memory := m.Memory().Read(image.Rect(0, 0, layout.MemorySize(), 1), 1)
	for _, v := range slices.Concat(m.Now().Read(all, 1), m.Before().Read(all, 1), mean.Read(all, 1), memory) {
		bits = append(bits, math.Float64bits(v))
	}
	return bits
}

func TestGradesAndANewTableMatchThePlainKernelToTheBit(t *testing.T) {
	for _, kernels := range Supported() {
		for _, p := range []field.Precision{field.Float32, field.Float64} {
			t.Run(fmt.Sprint(kernels, "/", p), func(t *testing.T) {
				for seed := range uint64(8) {
					if !slices.Equal(stepGrades(kernels.Open(p), seed), stepGrades(Plain.Open(p), seed)) {
						t.Errorf("seed %d gives other bits", seed)
					}
				}
			})
		}
	}
}
