package live

import (
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/simulation"
)

// maxHistory is the length at which a history is thinned out.
const maxHistory = 2048

// history is what the frames have shown over time.
type history struct{ energy, differences []frame.Sample }

func (h *history) add(f *frame.Frame) {
	if !simulation.FieldEvolves(f.Scene) {
		*h = history{}
		return
	}
	if f.Report != nil {
		h.energy = extended(h.energy, frame.Sample{Time: f.Time, Value: f.Report.Energy})
	}
	if f.Comparison == nil {
		h.differences = nil
		return
	}
	h.differences = extended(h.differences, frame.Sample{Time: f.Time, Value: f.Comparison.Relative})
}

// extended returns a history that ends with a sample. The old one is not changed.
func extended(samples []frame.Sample, last frame.Sample) []frame.Sample {
	end := slices.IndexFunc(samples, func(old frame.Sample) bool { return old.Time >= last.Time })
	if end >= 0 {
		samples = slices.Clip(samples[:end])
	}
	if len(samples) >= maxHistory {
		samples = thinned(samples, 2*(last.Time-samples[0].Time)/maxHistory)
	}
	return append(samples, last)
}

// thinned returns samples that are at least a gap apart.
func thinned(samples []frame.Sample, gap float64) []frame.Sample {
	kept := []frame.Sample{samples[0]}
	for _, s := range samples[1:] {
		if s.Time-kept[len(kept)-1].Time >= gap {
			kept = append(kept, s)
		}
	}
	return kept
}
