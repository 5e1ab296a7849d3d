package cli

import (
	"fmt"
	"time"

	"fieldlab/internal/simulation"
	"fieldlab/internal/units"
)

// seconds says where the time of a command has gone.
type seconds struct {
	Setup    float64 `json:"setup"`
	Transfer float64 `json:"transfer"`
	Compute  float64 `json:"compute"`
	Export   float64 `json:"export"`
}

func secondsOf(exporting time.Duration, runs ...*simulation.Simulation) seconds {
	s := seconds{Export: exporting.Seconds()}
	for _, run := range runs {
		s.addTimings(run.Timings)
	}
	return s
}

func (s *seconds) addTimings(t simulation.Timings) {
	s.Setup += t.Setup.Seconds()
	s.Transfer += t.Transfer.Seconds()
	s.Compute += t.Compute.Seconds()
}

func (s seconds) String() string {
	text := func(v float64) string { return units.Format(v, "s", 3) }
	return fmt.Sprintf("setup %s, compute %s, transfer %s, export %s",
		text(s.Setup), text(s.Compute), text(s.Transfer), text(s.Export))
}
