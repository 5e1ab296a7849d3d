package membrane

import (
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/sim/scene"
)

// swell widens the colour range of a wave that resonance has built up. A standing wave is flat twice in each period,
// so the range cannot go by one frame: it widens at once, and narrows only when the wave has stayed low.
type swell struct {
	tenfolds float64 // by which the range is wider than usual
	since    int     // the step at which the wave last needed that
	step     int     // of the last frame
	frames   int     // since then
}

// follow takes in a frame whose wave is so many times as high as is typical, and has a period of so many steps.
func (s *swell) follow(height float64, step int, period float64) {
	const leastFrames = 20 // in case they are periods apart
	needed := max(math.Floor(math.Log10(2*height)), 0)
	if step != s.step {
		s.frames++
	}
	s.step = step
	stayedLow := s.frames > leastFrames && math.Abs(float64(step-s.since)) > 2*period
	if needed >= s.tenfolds || stayedLow {
		*s = swell{tenfolds: needed, since: step, step: step}
	}
}

// annotateSwell widens a frame's steady colour range, if sources have built the wave up.
func (m *membrane) annotateSwell(f *frame.Frame) {
	const share = 0.98 // of the samples, which leaves out the spike under a point source
	sources := scene.All[*scene.Source](m.model.Scene)
	if f.Typical == 0 || len(sources) == 0 {
		return
	}
	heights := m.wave.Now().Gather(watched(m.model))
	for k, u := range heights {
		heights[k] = math.Abs(u)
	}
	slices.Sort(heights)
	typical, _ := m.model.TypicalAmplitude()
	height := heights[int(share*float64(len(heights)))] / max(typical, m.start.displacement)
	if math.IsNaN(height) || math.IsInf(height, 0) {
		return
	}
	m.swell.follow(height, m.Step(), 1/(sources[0].Frequency*m.model.DT))
	f.Typical = min(f.Typical*math.Pow(10, m.swell.tenfolds), math.MaxFloat64)
}
