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
	const fastest = 1e8
	lowest := 1 / (100 * t.TimeStep) // of a sound that has no peak
	peaks := t.Spectra(len(t.Values[0])).Peaks(12)
	if len(peaks) > 0 {
		lowest = peaks[0]
	}
	return min(pitch/(lowest*t.TimeStep), fastest)
}

// SoundWarnings says so if a path is that of a sound, and the traces are too short to give more than a click.
func SoundWarnings(path string, t frame.Traces) []string {
	const shortestTone = 0.1 // seconds
	if formats.Extension(path) != ".wav" || len(t.Values) == 0 {
		return nil
	}
	seconds := float64(len(t.Values[0])) / soundRate(t)
	if seconds >= shortestTone {
		return nil
	}
	lasts := units.Format(seconds, "s", 2)
	remedy := fmt.Sprintf("let the lowest note ring %d times for each second of sound", pitch)
	return []string{fmt.Sprintf("the sound lasts only %s, which is a click: %s", lasts, remedy)}
}
