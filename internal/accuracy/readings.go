package accuracy

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/angle"
	"fieldlab/internal/frame"
	"fieldlab/sim/field"
)

const (
	// modeNoise is what the search for modes may leave in a frequency, relative to the highest.
	modeNoise = 1e-9
	// loopNoise is the relative error of the sum along a loop, whose points are the same on all but the finest grids.
	loopNoise = 4e-5
	// settledShare is what is left of the transients in a wave that has settled, relative to its amplitude.
	settledShare = 2e-4
	// flightNoise is what the steps of a particle may leave in its state, relative to that.
	flightNoise = 1e-6
)

// key names a reading. Its format takes as many of the numbers as are not 0.
type key struct {
	format        string
	object, other int // counted from 1
}

func (k key) String() string {
	numbers := slices.DeleteFunc([]any{k.object, k.other}, func(n any) bool { return n == 0 })
	return fmt.Sprintf(k.format, numbers...)
}

// reading is one number within some results.
type reading struct {
	key
	value *float64
	noise float64
	wraps bool // whether it is a phase
}

type readings []reading

func (list *readings) add(format string, index int, value *float64, noise float64) {
	*list = append(*list, reading{key: key{format: format, object: index + 1}, value: value, noise: noise})
}

func (list *readings) addPhase(format string, index int, value *float64) {
	list.add(format, index, value, settledShare*180/math.Pi)
	(*list)[len(*list)-1].wraps = true
}

func (list *readings) addVector(format string, index int, v *field.Point, noise float64) {
	list.add(format+" along x", index, &v.X, noise)
	list.add(format+" along y", index, &v.Y, noise)
}

// single is the index of a reading of which there is only one.
const single = -1

// readingsOf lists every number of some results that depends on the grid.
func readingsOf(results *frame.Results) readings {
	var list readings
	r := &results.Report
	noise := r.Noise
	list.add("the energy", single, &r.Energy, noise.Energy)
	for k := range r.Conductors {
		c := &r.Conductors[k]
		list.add("the potential of conductor %d", k, &c.Potential, noise.Potential)
		list.add("the charge of conductor %d", k, &c.Charge, noise.Charge)
		list.addVector("the force on conductor %d", k, &c.Force, noise.Force)
		list.add("the peak field of conductor %d", k, &c.PeakField, noise.Field)
	}
	for k := range r.Loops {
		loop := &r.Loops[k]
		list.add("the flux through loop %d", k, &loop.Flux, noise.Charge+loopNoise*math.Abs(loop.Flux))
		list.add("the charge within loop %d", k, &loop.Enclosed, noise.Charge)
	}
	for k := range r.Probes {
		list.add("the potential at probe %d", k, &r.Probes[k].Potential, noise.Potential)
		list.addVector("the field at probe %d", k, &r.Probes[k].Field, noise.Field)
	}
	for k := range r.Forces {
		list.addVector("the force on charge %d", k, &r.Forces[k], noise.ForceOnCharge(k))
	}
	for k := range r.ChargedForces {
		list.addVector("the force on charged shape %d", k, &r.ChargedForces[k], noise.Force)
	}
	for k := range r.Phasors {
		list.add("the amplitude at probe %d", k, &r.Phasors[k].Amplitude, settledShare*r.Phasors[k].Amplitude)
		list.addPhase("the phase at probe %d", k, &r.Phasors[k].Phase)
	}
	list.addParticles(r)
	for k := range results.Probes {
		if results.ProbesWrap {
			list.addPhase("the value at probe %d", k, &results.Probes[k])
		} else {
			list.add("the value at probe %d", k, &results.Probes[k], results.ProbeNoise)
		}
	}
	for k := range results.Frequencies {
		highest := results.Frequencies[len(results.Frequencies)-1]
		list.add("the frequency of mode %d", k, &results.Frequencies[k], modeNoise*highest)
	}
	if results.Capacitance != nil {
		list.addCapacitances(results.Capacitance)
	}
	return list
}

// addParticles takes the noise of each reading from the size of its kind, since a part of one may well be 0.
func (list *readings) addParticles(r *frame.Report) {
	for k := range r.Particles {
		p := &r.Particles[k]
		way := p.At.Norm() + p.Velocity.Norm()*p.Time
		energy := p.Kinetic + math.Abs(p.Potential)
		list.addVector("the position of particle %d", k, &p.At, flightNoise*way)
		list.addVector("the velocity of particle %d", k, &p.Velocity, flightNoise*p.Velocity.Norm())
		list.add("the time of particle %d", k, &p.Time, flightNoise*p.Time)
		list.add("the kinetic energy of particle %d", k, &p.Kinetic, flightNoise*energy)
		list.add("the potential energy of particle %d", k, &p.Potential, flightNoise*energy)
	}
	for k := range r.Foci {
		list.addVector("the focus of beam %d", k, &r.Foci[k], 100*flightNoise*r.Foci[k].Norm())
	}
}

func (list *readings) addCapacitances(c *frame.Capacitance) {
	for i, row := range c.Matrix {
		for j := range row {
			entry := key{"entry %d, %d of the capacitance matrix", i + 1, j + 1}
			*list = append(*list, reading{key: entry, value: &row[j], noise: c.Noise})
		}
	}
	if c.Pair == nil {
		return
	}
	share := c.Noise / c.Pair.Capacitance
	list.add("the capacitance", single, &c.Pair.Capacitance, c.Noise)
	if !c.Pair.IsLine() {
		return
	}
	list.add("the impedance", single, &c.Pair.Impedance, share*c.Pair.Impedance)
	list.add("the effective permittivity", single, &c.Pair.Permittivity, share*c.Pair.Permittivity)
}

// cloned returns results whose readings can be changed, without the outlines.
func cloned(results frame.Results) frame.Results {
	r := &results.Report
	r.Forces = slices.Clone(r.Forces)
	r.ChargedForces = slices.Clone(r.ChargedForces)
	r.Conductors = slices.Clone(r.Conductors)
	for k := range r.Conductors {
		r.Conductors[k].Outline = nil
	}
	r.Loops = slices.Clone(r.Loops)
	r.Particles = slices.Clone(r.Particles)
	r.Foci = slices.Clone(r.Foci)
	r.Probes = slices.Clone(r.Probes)
	r.Phasors = slices.Clone(r.Phasors)
	results.Probes = slices.Clone(results.Probes)
	results.Frequencies = slices.Clone(results.Frequencies)
	if results.Capacitance == nil {
		return results
	}
	c := *results.Capacitance
	c.Matrix = slices.Clone(c.Matrix)
	for k, row := range c.Matrix {
		c.Matrix[k] = slices.Clone(row)
	}
	if c.Pair != nil {
		c.Pair = new(*c.Pair)
	}
	results.Capacitance = &c
	return results
}

// estimate follows each reading across the grids.
func (s *study) estimate(grids []int) *frame.Estimate {
	own := s.Scene.Domain.Cells
	all := s.collect(grids)
	e := &frame.Estimate{Value: s.results[own], Cells: grids}
	e.Error = cloned(e.Value)
	e.Extrapolated = cloned(e.Value)
	extrapolated := readingsOf(&e.Extrapolated)
	var warnings frame.Warnings
	for k, r := range readingsOf(&e.Error) {
		found := all[r.key]
		limit := unknown
		if isFinite(*r.value) {
			limit = found.limit(own, r.noise)
			found.warn(&warnings, r.key, limit)
		}
		*r.value = limit.error
		if r.wraps {
			limit.value = angle.Wrapped(limit.value)
		}
		*extrapolated[k].value = limit.value
	}
	e.Warnings = warnings
	return e
}

// collect returns the finite values of each reading.
func (s *study) collect(grids []int) map[key]series {
	all := map[key]series{}
	for _, cells := range grids {
		results := s.results[cells]
		for _, r := range readingsOf(&results) {
			value := *r.value
			earlier := all[r.key]
			if r.wraps && len(earlier) > 0 {
				value = angle.Near(value, earlier[len(earlier)-1].value)
			}
			if isFinite(value) {
				all[r.key] = append(earlier, point{cells, value})
			}
		}
	}
	return all
}

func isFinite(v float64) bool { return math.Abs(v) < math.Inf(1) }

// warn says so if a reading has no limit.
func (s series) warn(w *frame.Warnings, name key, found limit) {
	switch {
	case !math.IsNaN(found.error):
	case len(s) < fewestGrids:
		w.Add("%s cannot be read on enough other grids, so its error is unknown: use more cells", name)
	default:
		first, last := s[0], s[len(s)-1]
		w.Add("%s does not converge, so it has no error bar: it goes from %.4g at %d cells to %.4g at %d. "+
			"Use more cells; if that does not help, it is infinite, as at a sharp corner, a point source or a contact",
			name, first.value, first.cells, last.value, last.cells)
	}
}
