package fieldlines

import "fieldlab/sim/field"

// NewTracer lets the tests, which import the solver, choose how many lines there are.
var NewTracer = newTracer

func (t *tracer) EqualFlux(count int) [][]field.Point { return t.equalFlux(count, t.surfaces()) }
