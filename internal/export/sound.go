package export

import (
	"fmt"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/units"
)

// pitch is where a sound's lowest spectral peak is put, in Hz.
const pitch = 220

// soundRate returns how many steps a second of sound takes.
func soundRate(t frame.Traces) float64 {
	lowest := append(t.Spectra(len(t.Values[0])).Peaks(12), 1/(100*t.TimeStep))[0]
	return min(pitch/(lowest*t.TimeStep), 1e8)
}

// SoundWarnings says so if a path is that of a sound, and the traces are too short to give more than a click.
func SoundWarnings(path string, t frame.Traces) []string {
	const shortestTone = 0.1 // seconds
	if formats.Extension(path) != ".wav" || len(t.Values) == 0 {
		return nil
	}
	if seconds := float64(len(t.Values[0])) / soundRate(t); seconds < shortestTone {
		return []string{fmt.Sprintf("the sound lasts only %s, which is a click: let the lowest note ring %d times for each second of sound",
			units.Format(seconds, "s", 2), pitch)}
	}
	return nil
}
