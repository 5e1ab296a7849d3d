package poisson

import (
	"slices"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
	"fieldlab/internal/varying"
	"fieldlab/sim/field"
)

// Grade is a relative permittivity that varies over a dielectric. Each link takes the value at its middle, and a part
// of a link that at the middle of the part, so the rules at faces stay as they are and the error is second order.
type Grade struct {
	*varying.Value
	east, north *varying.Lattice // at the middles of the links
}

// NewGrade evaluates a permittivity, and reserves room for a node at each of its samples.
func NewGrade(v *varying.Value) (*Grade, error) {
	const nodeBytes = 3 * 16 // in its band, in the whole list, and on its way to the device
	east, err := v.Lattice(field.Point{X: 0.5})
	if err != nil {
		return nil, err
	}
	north, err := v.Lattice(field.Point{Y: 0.5})
	if err != nil {
		return nil, err
	}
	return &Grade{v, east, north}, memory.ReserveHost(nodeBytes * east.Region.Dx() * east.Region.Dy())
}

// gradeOf returns that of dielectric k among some, or nil if it is uniform.
func gradeOf(grades []*Grade, k int) *Grade {
	if k >= len(grades) {
		return nil
	}
	return grades[k]
}

// RelativeOf returns the permittivity of dielectric k at a point.
func (g *Geometry) RelativeOf(k int, p field.Point) float64 {
	if grade := gradeOf(g.Grades, k); grade != nil {
		return grade.At(p)
	}
	return g.Relative[k]
}

func sameGrade(a, b *Grade) bool { return a == b || a != nil && b != nil && a.Text == b.Text }

// gradedLine is a grade along one line.
type gradedLine struct {
	*Grade
	axis   int
	across float64
}

// relativeAt returns the permittivity at a place on a piece, given that of each uniform dielectric.
func (c piece) relativeAt(x float64, relative []float64) float64 {
	if c.graded == nil {
		return relative[c.figure]
	}
	return c.graded.At(place{axis: c.graded.axis}.point(x, c.graded.across))
}

// matterAlong cuts the dielectrics with the line that lies at some distance across.
func (l *lines) matterAlong(across float64) profile {
	p := newProfile(l.dielectrics, l.matterExtents, across, 0)
	for k, c := range p {
		if grade := gradeOf(l.grades, c.figure); grade != nil {
			p[k].graded = &gradedLine{grade, l.axis, across}
		}
	}
	return p
}

// gradedSamples returns how many samples of some rows lie in graded dielectrics.
func (b *builder) gradedSamples(lo, hi int) int {
	count := 0
	for _, row := range b.axes[0].matter[lo:hi] {
		for _, c := range row {
			if c.graded != nil {
				count += c.Samples(b.Grid.X).Hi - c.Samples(b.Grid.X).Lo
			}
		}
	}
	return count
}

// addGradedNodes adds a node for each free sample of row j, from lo up to hi, that lies in a graded dielectric.
// Those samples are far from any outline.
func (b *builder) addGradedNodes(out *Circuit, j, lo, hi int) {
	x, y := b.Grid.X, b.Grid.Y
	if lo >= hi || len(b.Grades) == 0 || ownerIn(b.insides[j], lo) != free {
		return
	}
	pieces := b.axes[0].matter[j].within(x.At(lo), x.At(lo))
	if len(pieces) == 0 || pieces[0].graded == nil {
		return
	}
	grade := pieces[0].graded
	for i := lo; i < hi; i++ {
		east, north := grade.east.At(i, j), grade.north.At(i, j)
		out.lowest = min(out.lowest, east)
		out.highest = max(out.highest, east)
		out.Nodes = append(out.Nodes, backend.Node{
			Sample: b.sample(i, j),
			East:   float32(east * b.linkGirth(place{axis: 0, line: j, k: i}, x.At(i), x.At(i+1))),
			North:  float32(north * b.linkGirth(place{axis: 1, line: i, k: j}, y.At(j), y.At(j+1))),
		})
	}
}

// Permittivities returns the lowest and the highest relative permittivity, that of empty space included.
func (c *Circuit) Permittivities() (lowest, highest float64) {
	all := append([]float64{c.lowest, c.highest}, c.Relative...)
	return slices.Min(all), slices.Max(all)
}
