package model

import (
	"image"
	"maps"
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
)

// change is a sample that a moving wall has uncovered, stiffened or made heavier.
// It keeps a share of its own motion, and takes the rest from its neighbours.
type change struct {
	sample int
	keeps  float64
}

func appendChange(changes []change, sample int, from, to *backend.Material) []change {
	keeps := min(from.Centre/to.Centre, to.K/from.K)
	if from.Gain != 0 && keeps < 1 && (from.Centre != 4 || to.Centre != 4) {
		return append(changes, change{sample, keeps})
	}
	return changes
}

// Settling moves some samples at walls towards where their neighbours would hold them.
// That hardly changes a wave which already fits the walls.
type Settling struct {
	membrane *Membrane
	changes  []change
	blends   []frame.Blend
}

// AfterMove returns what fits a wave to the walls that the last update has moved. Without it, a sample would gain
// energy with its stiffness or its mass, and a shaken wall would pump the wave up without end.
func (m *Materials) AfterMove() Settling {
	var changes []change
	uncovered := map[int]bool{}
	for _, notes := range m.notes {
		changes = append(changes, notes.changes...)
	}
	for _, c := range changes {
		if c.keeps == 0 {
			uncovered[c.sample] = true
		}
	}
	return m.settling(changes, uncovered)
}

// AtFixedWalls returns what fits a bump within a region to the fixed walls that it overlaps.
func (m *Materials) AtFixedWalls(region image.Rectangle) Settling {
	var changes []change
	for j := region.Min.Y; j < region.Max.Y && m.Index != nil; j++ {
		first := j*m.membrane.Padded.X.N + region.Min.X
		for i, number := range m.Index[first:][:region.Dx()] {
			centre := m.Table[number].Centre
			if centre > 4 {
				changes = append(changes, change{first + i, 4 / centre})
			}
		}
	}
	return m.settling(changes, nil)
}

// settling leaves out the links to samples whose value is not known.
func (m *Materials) settling(changes []change, unknown map[int]bool) Settling {
	s := Settling{membrane: m.membrane}
	for _, c := range changes {
		if m.isHeld(c.sample) {
			continue
		}
		material := m.At(c.sample)
		blend := frame.Blend{Samples: []int{c.sample}, Weights: []float64{c.keeps}}
		for link, other := range m.membrane.neighbours(c.sample) {
			weight := 1 - material.Cut[link]
			if unknown[other] {
				material.Centre -= weight
			} else if weight > 0 && !m.isHeld(other) {
				blend.Samples = append(blend.Samples, other)
				blend.Weights = append(blend.Weights, weight)
			}
		}
		for k := 1; k < len(blend.Weights); k++ {
			blend.Weights[k] *= (1 - c.keeps) / material.Centre
		}
		s.changes = append(s.changes, c)
		s.blends = append(s.blends, blend)
	}
	return s
}

func (m *Materials) isHeld(sample int) bool {
	layout := &m.membrane.Layout
	nx := layout.X.Samples
	return m.At(sample).Gain == 0 || layout.X.IsPinned(sample%nx) || layout.Y.IsPinned(sample/nx)
}

// neighbours returns the samples at the ends of a sample's links.
func (m *Membrane) neighbours(sample int) [4]int {
	nx := m.Layout.X.Samples
	i, j := sample%nx, sample/nx
	west, east := m.Layout.X.Neighbours(i)
	south, north := m.Layout.Y.Neighbours(j)
	return [4]int{j*nx + west, j*nx + east, south*nx + i, north*nx + i}
}

// Apply settles an array of the padded grid. It works on the host, so that every device gets the same bits.
func (s Settling) Apply(a backend.Array) { s.write(a, s.values(a)) }

// ApplyToWave settles the present and the past. What has been uncovered starts at rest, and so gains no energy.
func (s Settling) ApplyToWave(wave backend.Membrane) {
	now, before := s.values(wave.Now()), s.values(wave.Before())
	for k, c := range s.changes {
		if c.keeps == 0 {
			now[k] = (now[k] + before[k]) / 2
			before[k] = now[k]
		}
	}
	s.write(wave.Now(), now)
	s.write(wave.Before(), before)
}

func (s Settling) values(a backend.Array) []float64 {
	if len(s.changes) == 0 {
		return nil
	}
	var indices []int32
	for _, blend := range s.blends {
		for _, sample := range blend.Samples {
			indices = append(indices, int32(sample))
		}
	}
	samples := a.Gather(indices)
	values := make([]float64, len(s.blends))
	for k, blend := range s.blends {
		values[k] = blend.Of(samples)
		samples = samples[len(blend.Samples):]
	}
	return values
}

func (s Settling) write(a backend.Array, values []float64) {
	if len(values) == 0 {
		return
	}
	spans := make([]backend.Span, len(values))
	for k, c := range s.changes {
		spans[k] = s.membrane.span(c.sample, values[k])
	}
	a.Fill(spans)
}

// Open returns a function that reports whether a sample of the padded grid lies in the domain, and neither in a wall
// nor on a fixed side. Before the first update, it takes every sample to.
func (m *Materials) Open() func(sample int) bool {
	if m.membrane == nil {
		return func(int) bool { return true }
	}
	hidden := m.hiddenSamples()
	domain := m.membrane.Layout.Domain()
	nx := m.membrane.Padded.X.N
	return func(sample int) bool {
		return image.Pt(sample%nx, sample/nx).In(domain) && !m.isHeld(sample) && !hidden[sample]
	}
}

func (m *Materials) hiddenSamples() map[int]bool {
	hidden := map[int]bool{}
	for _, span := range m.Hidden() {
		hidden[int(span.Y)*m.membrane.Padded.X.N+int(span.Lo)] = true
	}
	return hidden
}

// InFreeWalls returns what gives the samples that move within free walls the motion of their neighbours outside.
func (m *Materials) InFreeWalls() Settling {
	hidden := m.hiddenSamples()
	var changes []change
	for _, sample := range slices.Sorted(maps.Keys(hidden)) {
		changes = append(changes, change{sample, 0})
	}
	return m.settling(changes, hidden)
}
