package particles

import (
	"context"
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/parallel"
	"fieldlab/sim/field"
)

const (
	// The most paths that are drawn, in one beam and in all. More would only merge.
	mostInBeam, mostDrawn = 41, 400
	// trailDurations is how long a trail is, in durations of the flight.
	trailDurations = 3
	// energySamples is about how many a plot of the energies has, in all beams together.
	energySamples = 1024
)

// Picture returns the flight at a time. Its paths stray from the true ones by no more than a distance.
func (f *Flight) Picture(ctx context.Context, time, detail float64) (*frame.Flight, error) {
	readings, err := f.Readings(ctx, time)
	if err != nil {
		return nil, err
	}
	beams := make([]frame.Beam, len(f.beams))
	for n, beam := range f.beams {
		beams[n] = frame.Beam{Particles: readings[:len(beam)], Focus: f.foci[n]}
		readings = readings[len(beam):]
	}
	f.during(func() {
		parallel.For(len(beams), func(n int) { f.draw(&beams[n], n, time, detail) })
	})
	picture := f.Times()
	picture.Beams = beams
	picture.Entered = f.entered(time)
	return picture, nil
}

// draw gives beam n its paths and its energies.
func (f *Flight) draw(b *frame.Beam, n int, time, detail float64) {
	beam := f.beams[n]
	from := max(time-trailDurations*f.duration, 0)
	to := max(f.duration, time+f.duration/2)
	most := min(mostInBeam, mostDrawn*(n+1)/len(f.beams)-mostDrawn*n/len(f.beams))
	for _, t := range someOf(beam, most) {
		t.lookAhead(time, to)
		b.Behind = append(b.Behind, t.path(from, time, detail)...)
		b.Ahead = append(b.Ahead, t.path(time, to, detail)...)
	}
	middle := beam[len(beam)/2]
	middle.lookAhead(time, to)
	b.TopSpeed = middle.topSpeed
	b.TopForce = middle.topField * math.Abs(middle.particle.Q)
	b.Energies = middle.energies(from, to, min(max(energySamples/len(f.beams), 8), 256))
}

// lookAhead follows the particle from the present to a later time, but never so far that it forgets the present.
func (t *track) lookAhead(present, later float64) {
	room := t.mostKnots/4 - (len(t.knots) - t.knotBefore(present))
	for ; room > 0 && t.fate == flying && t.last().time < later; room-- {
		t.advance()
	}
}

// path returns the way between two times, in a piece for each copy of the domain that it passes through.
// A piece goes a little beyond a periodic side.
func (t *track) path(from, to, detail float64) [][]field.Point {
	if from >= min(to, t.last().time) {
		return nil
	}
	line := []field.Point{t.placeAt(from)}
	for k := t.knotBefore(from); k < len(t.knots)-1 && t.knots[k].time < to; k++ {
		c := joining(t.knots[k], t.knots[k+1])
		pieces := c.pieces(detail)
		for piece := 1; piece <= pieces; piece++ {
			share := float64(piece) / float64(pieces)
			time := t.knots[k].time + share*(t.knots[k+1].time-t.knots[k].time)
			if time > from && time < to && length(c.at(share).Sub(line[len(line)-1])) > 4*detail {
				line = append(line, c.at(share))
			}
		}
	}
	return t.folded(append(line, t.placeAt(to)))
}

// folded cuts a line where it crosses a periodic side, and brings each piece home.
func (a *arena) folded(line []field.Point) [][]field.Point {
	shift := a.foldAt(line[0]).shift
	var pieces [][]field.Point
	var piece []field.Point
	for k, p := range line {
		piece = append(piece, p.Add(shift))
		if a.foldAt(p).shift != shift {
			pieces = append(pieces, piece)
			shift = a.foldAt(p).shift
			piece = []field.Point{line[k-1].Add(shift), p.Add(shift)}
		}
	}
	return append(pieces, piece)
}

// energies returns those between two times, as far as the flight lasts, at so many even intervals and at about as
// many knots. Those crowd where the energies change quickly.
func (t *track) energies(from, to float64, intervals int) frame.Energies {
	from = max(from, t.knots[0].time)
	if t.fate != resting {
		to = min(to, t.last().time)
	}
	if from >= to { // it stopped long ago
		from = t.knots[0].time
	}
	var e frame.Energies
	for k := range intervals + 1 {
		e.Times = append(e.Times, from+(to-from)*float64(k)/float64(intervals))
	}
	first, last := t.knotBefore(from)+1, t.knotBefore(to)
	for k := first; k < last; k += (last-first)/intervals + 1 {
		e.Times = append(e.Times, t.knots[k].time)
	}
	slices.Sort(e.Times)
	for _, time := range e.Times {
		r := t.reading(t.stateAt(time))
		e.Kinetic = append(e.Kinetic, r.Kinetic)
		e.Potential = append(e.Potential, r.Potential)
	}
	return e
}

// entered returns when a particle first flew into each loop, or +Inf if none has by a time.
func (f *Flight) entered(time float64) []float64 {
	first := slices.Repeat([]float64{math.Inf(1)}, len(f.tracks[0].loops))
	for _, t := range f.tracks {
		for loop, when := range t.entered {
			if when <= time {
				first[loop] = min(first[loop], when)
			}
		}
	}
	return first
}
