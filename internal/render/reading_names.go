package render

// subjects holds the kind of object that each measure is of. The rest are of the whole scene.
var subjects = map[Measure]string{
	ConductorPotential: "conductor",
	ConductorCharge:    "conductor",
	ConductorForce:     "conductor",
	PeakField:          "conductor",
	LoopFlux:           "loop",
	LoopCharge:         "loop",
	ProbePotential:     "probe",
	ProbeField:         "probe",
	ProbeValue:         "probe",
	ProbeAmplitude:     "probe",
	ProbePhase:         "probe",
	Force:              "charge",
	ParticleX:          "particle",
	ParticleY:          "particle",
	ParticleVelocity:   "particle",
	KineticEnergy:      "particle",
	PotentialEnergy:    "particle",
	FlightTime:         "particle",
	FocusX:             "particle",
	FocusY:             "particle",
	ChargedForce:       "charged",
	Frequency:          "mode",
}

// Subject returns the kind of thing that the reading is of, such as "probe", or nothing for the whole scene.
func (r Reading) Subject() string { return subjects[r.Measure] }
