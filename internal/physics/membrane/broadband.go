package membrane

import (
	"context"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/cmplxs"

	"fieldlab/internal/backend"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/parallel"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// The scheme is linear and the same at every step. So once the echoes of a pulse have died away, the spectrum of what a
// probe has heard, over that of the pulse, is the very steady state that a sine of each frequency would reach.
const (
	// mostRinging is how long the echoes of a pulse are given, in crossings of the domain.
	mostRinging = 2 * mostCrossings
	// fewestPeriods is how many of the lowest frequency must fit into that time.
	fewestPeriods = 4
	// lateEchoes is how long, in crossings, a wave that the probes do not hear may still be on its way to them.
	lateEchoes = 20
	// growth is how much longer the recording is at one check than at the one before.
	growth = 1.25
	// fading is the share of a recording over which it is faded out, which keeps a tone that still rings from leaking
	// into the frequencies round it.
	fading = 0.25
	// faint is the share of a probe's largest amplitude below which it need settle only as if it were that large.
	faint = 0.01
)

// recording is what the probes have heard of a pulse. That has no high frequencies, so not every step is kept.
type recording struct {
	pulse   model.Pulse
	readers readers
	stride  int         // steps from one value to the next
	spacing float64     // the same in seconds
	traces  [][]float64 // from time 0
}

func (m *membrane) newRecording(pulse model.Pulse) *recording {
	const valuesPerPeriod = 2.5
	r := &recording{pulse: pulse, readers: m.smoothReaders(m.probes.points)}
	r.stride = max(1, int(1/(valuesPerPeriod*pulse.Highest*m.model.DT)))
	r.spacing = float64(r.stride) * m.model.DT
	for range m.probes.points {
		r.traces = append(r.traces, []float64{0})
	}
	return r
}

// respondToPulse fills in a response from one run, and returns the frequencies at which it has not settled.
func (m *membrane) respondToPulse(
	ctx context.Context, r *frame.Response, progress func(float64),
) (unsettled []float64, err error) {
	pulse := m.model.PulseFor(r.Frequencies[0], r.Frequencies[len(r.Frequencies)-1])
	crossing := m.model.CrossingSteps()
	lowest := fewestPeriods / (mostRinging * float64(crossing) * m.model.DT)
	if r.Frequencies[0] < lowest {
		return nil, fmt.Errorf("%s is too low a frequency for a domain of this size: start at %s or more",
			units.Format(r.Frequencies[0], "Hz", 4), units.Format(1.06*lowest, "Hz", 2))
	}
	pulseSteps := model.NearestStep(pulse.Duration, m.model.DT)
	heard := m.newRecording(pulse)
	sent := heard.pulseSpectrum(r.Frequencies)
	last := pulseSteps + mostRinging*crossing
	bar := ringingBar{show: progress, first: pulseSteps + 2*crossing, last: last}
	var before, now [][]complex128
	for end := bar.first; ; end = int(growth * float64(end)) {
		if err := m.listen(ctx, heard, end, bar.stepped); err != nil {
			return nil, err
		}
		before, now = now, heard.response(r.Frequencies, sent)
		if before == nil {
			continue
		}
		changes := changesOf(before, now, m.responseNoise(now))
		unsettled = unsettledAmong(r.Frequencies, changes)
		bar.checked(slices.Max(changes))
		quiet := m.Step() > pulseSteps+lateEchoes*crossing || m.isQuiet(heard)
		if end >= last || unsettled == nil && quiet {
			break
		}
	}
	noise := m.responseNoise(now)
	for probe, spectrum := range now {
		for _, z := range spectrum {
			r.Probes[probe] = append(r.Probes[probe], frame.PhasorOf(z, noise))
		}
	}
	r.Broadband = true
	r.Steps = m.Step()
	return unsettled, nil
}

// listen drives the membrane with a recording's pulse, and records it, up to some step.
func (m *membrane) listen(ctx context.Context, r *recording, end int, stepped func(step int)) error {
	const mostRecords = 1 << 20
	if err := memory.Traces.ReserveHost(2 * 8 * len(r.traces) * (end / r.stride)); err != nil {
		return err
	}
	perStep := len(r.readers.samples)
	batch := min(m.batchSteps()/8, mostRecords/max(perStep, 1))
	batch = max(batch-batch%backend.StepQuantum, backend.StepQuantum)
	readings := make([]float64, len(r.traces))
	for m.Step() < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		steps := min(batch, end-m.Step())
		drive := m.sources.DrivePulse(r.pulse, m.Step(), steps)
		drive.Probes = r.readers.samples
		records := m.wave.Step(steps, drive)
		for k := r.stride - 1 - m.Step()%r.stride; k < steps; k += r.stride {
			r.readers.blend(readings, records[k*perStep:])
			for probe, reading := range readings {
				r.traces[probe] = append(r.traces[probe], reading)
			}
		}
		m.SetStep(m.Step() + steps)
		stepped(m.Step())
	}
	return m.checkFinite()
}

// isQuiet reports whether what is left anywhere is small beside what the probes have heard.
func (m *membrane) isQuiet(r *recording) bool {
	loudest := 0.0
	for _, trace := range r.traces {
		loudest = max(loudest, field.RangeOf(trace).Peak())
	}
	return m.wave.Now().Range(m.model.Layout.Domain()).Peak() <= faint*loudest
}

// responseNoise returns the amplitude that rounding may have left in a response.
func (m *membrane) responseNoise(spectra [][]complex128) float64 {
	largest, _ := m.model.TypicalAmplitude()
	for _, spectrum := range spectra {
		largest = max(largest, peakOf(spectrum))
	}
	return m.steadyNoise() * largest
}

// pulseSpectrum returns what a source of no phase would have had to send.
func (r *recording) pulseSpectrum(frequencies []float64) []complex128 {
	values := make([]float64, 1+int(r.pulse.Duration/r.spacing))
	for k := range values {
		values[k] = imag(r.pulse.At(float64(k) * r.spacing))
	}
	sums := r.spectrum(values, frequencies)
	cmplxs.Scale(cmplx.Rect(1, -r.pulse.Phase*math.Pi/180), sums)
	return sums
}

// response returns the spectrum of each trace over that of the pulse.
func (r *recording) response(frequencies []float64, sent []complex128) [][]complex128 {
	spectra := make([][]complex128, len(r.traces))
	for probe, trace := range r.traces {
		spectra[probe] = r.spectrum(fadedOut(trace), frequencies)
		for k := range sent {
			spectra[probe][k] /= sent[k]
		}
	}
	return spectra
}

func fadedOut(trace []float64) []float64 {
	faded := slices.Clone(trace)
	length := int(fading * float64(len(trace)))
	for k := range length {
		gain := math.Sin(math.Pi / 2 * float64(k) / float64(length))
		faded[len(faded)-1-k] *= gain * gain
	}
	return faded
}

// spectrum returns Σ value·exp(−2πift) at each frequency, by Horner's rule.
func (r *recording) spectrum(values, frequencies []float64) []complex128 {
	sums := make([]complex128, len(frequencies))
	parallel.For(len(sums), func(k int) {
		turn := cmplx.Rect(1, -2*math.Pi*frequencies[k]*r.spacing)
		var sum complex128
		for _, v := range slices.Backward(values) {
			sum = sum*turn + complex(v, 0)
		}
		sums[k] = sum
	})
	return sums
}

// peakOf returns the largest amplitude, which is 0 for a probe outside the domain.
func peakOf(spectrum []complex128) float64 {
	peak := 0.0
	for _, z := range spectrum {
		if cmplx.Abs(z) > peak {
			peak = cmplx.Abs(z)
		}
	}
	return peak
}

// changesOf returns, for each frequency, the largest relative change at any probe that is more than some noise.
func changesOf(before, now [][]complex128, noise float64) []float64 {
	changes := make([]float64, len(now[0]))
	for probe, spectrum := range now {
		least := faint * peakOf(spectrum)
		for k, z := range spectrum {
			change := cmplx.Abs(z - before[probe][k])
			if change > noise {
				changes[k] = max(changes[k], change/max(cmplx.Abs(z), least))
			}
		}
	}
	return changes
}

func unsettledAmong(frequencies, changes []float64) []float64 {
	var unsettled []float64
	for k, change := range changes {
		if change > settled {
			unsettled = append(unsettled, frequencies[k])
		}
	}
	return unsettled
}

// ringingBar guesses how far a run has come whose end is not known: by its steps on a log scale or, if that is further,
// by how much the response still changes.
type ringingBar struct {
	show        func(share float64)
	first, last int // the steps of the first check, and of the last that there may be
	share       float64
}

func (b *ringingBar) stepped(step int) {
	const ofFirst = 0.3
	share := ofFirst * float64(step) / float64(b.first)
	if step > b.first {
		spread := math.Log(growth * float64(b.last) / float64(b.first))
		share = ofFirst + (1-ofFirst)*math.Log(float64(step)/float64(b.first))/spread
	}
	b.share = max(b.share, min(share, 0.99))
	b.show(b.share)
}

func (b *ringingBar) checked(change float64) { b.share = max(b.share, shareOfSettling(change)) }
