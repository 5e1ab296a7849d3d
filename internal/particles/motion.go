package particles

import (
	"math"

	"fieldlab/sim/field"
)

// knot is the state of a particle at the end of a step, with the field there.
type knot struct {
	time         float64
	at, velocity field.Point
	potential    float64
	field        field.Point
}

// motion is the equation dv/dt = (q/m)·E.
type motion struct {
	Field
	ratio float64 // q/m
}

// stages is the tableau of Dormand and Prince's method of fifth order. Its last row is the step itself.
var stages = [6][6]float64{
	{1.0 / 5},
	{3.0 / 40, 9.0 / 40},
	{44.0 / 45, -56.0 / 15, 32.0 / 9},
	{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
	{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
	{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
}

// errorWeights give the difference between that step and one of fourth order.
var errorWeights = [7]float64{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}

// step returns the state after a time, with an estimate of the error in its velocity.
func (m motion) step(from knot, dt float64) (to knot, miss float64) {
	velocities := [7]field.Point{from.velocity}
	fields := [7]field.Point{from.field}
	kick := m.ratio * dt
	to.time = from.time + dt
	for stage := range stages {
		var velocity, e field.Point
		for k, weight := range stages[stage][:stage+1] {
			velocity = velocity.Add(velocities[k].Scale(weight))
			e = e.Add(fields[k].Scale(weight))
		}
		to.at = from.at.Add(velocity.Scale(dt))
		to.velocity = from.velocity.Add(e.Scale(kick))
		to.potential, to.field = m.At(to.at)
		velocities[stage+1] = to.velocity
		fields[stage+1] = to.field
	}
	var e field.Point
	for k, weight := range errorWeights {
		e = e.Add(fields[k].Scale(weight))
	}
	return to, length(e.Scale(kick))
}

// coast returns the state after a time, as if the field stayed as it is.
func (m motion) coast(from knot, dt float64) knot {
	to := from
	to.time += dt
	to.velocity = from.velocity.Add(from.field.Scale(m.ratio * dt))
	way := from.velocity.Add(to.velocity).Scale(dt / 2)
	to.at = from.at.Add(way)
	to.potential -= from.field.Dot(way)
	return to
}

// timeFor returns a time in which a particle goes no further than a distance, if the field stays as it is.
func (m motion) timeFor(from knot, distance float64) float64 {
	speed := length(from.velocity)
	acceleration := math.Abs(m.ratio) * length(from.field)
	return 2 * distance / (speed + math.Sqrt(speed*speed+2*acceleration*distance))
}

// travel is the inverse of [motion.timeFor].
func (m motion) travel(from knot, dt float64) float64 {
	return dt * (length(from.velocity) + math.Abs(m.ratio)*length(from.field)*dt/2)
}

// gain returns the energy that a step has made, for each unit of mass. It should be 0.
func (m motion) gain(from, to knot) float64 {
	kinetic := to.velocity.Sub(from.velocity).Dot(to.velocity.Add(from.velocity)) / 2
	return kinetic + m.ratio*(to.potential-from.potential)
}
