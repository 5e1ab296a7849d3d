package export

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/formats"
	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/sound"
	"fieldlab/internal/units"
)

// usualTone is where the lowest spectral peak of some traces is put unless a pitch is given, in Hz.
const usualTone = 220

// IsSound reports whether a path is that of a sound.
func IsSound(path string) bool { return formats.Extension(path) == ".wav" }

// CheckPitch reports whether a number can be the factor by which frequencies are raised.
func CheckPitch(pitch float64) error {
	if !(pitch > 0) || math.IsInf(pitch, 0) {
		return errors.New("the pitch must be a finite number greater than 0")
	}
	return nil
}

// CheckSoundLength reports whether so many simulated seconds of some probes can be saved at a pitch.
func CheckSoundLength(simulated, pitch float64, probes int) error {
	const longest = 600 // seconds
	const mostSamples = 1 << 30
	seconds := simulated / pitch
	samples := seconds * sound.Rate * float64(probes)
	if seconds > longest || samples > mostSamples {
		const format = "at a pitch of %g the sound would last %.3g s, which is too long: raise the pitch"
		return fmt.Errorf(format, pitch, seconds)
	}
	return memory.Traces.ReserveHost(20 * int(samples))
}

// lowestPeak returns the frequency of the lowest peak in the spectra of some traces, if they have any.
func lowestPeak(t frame.Traces) (frequency float64, ok bool) {
	peaks := t.Spectra(len(t.Values[0])).Peaks(12)
	if len(peaks) == 0 {
		return 1 / (100 * t.TimeStep), false
	}
	return peaks[0], true
}

// soundRate returns how many steps a second of sound takes. A pitch of 0 gives the usual tone.
func soundRate(t frame.Traces, pitch float64) float64 {
	const fastest = 1e8
	if pitch > 0 {
		return min(pitch/t.TimeStep, math.MaxInt32*fastest)
	}
	lowest, _ := lowestPeak(t)
	return min(usualTone/(lowest*t.TimeStep), fastest)
}

// SaveTraceSound writes what the probes have recorded, a channel each, with every frequency times a pitch.
// With a pitch of 0, the lowest peak of their spectra is put at 220 Hz. It returns warnings about the sound.
func SaveTraceSound(path string, t frame.Traces, pitch float64) ([]string, error) {
	if len(t.Values) == 0 {
		return nil, ErrNoProbes
	}
	if pitch > 0 {
		if err := CheckSoundLength(float64(len(t.Values[0]))*t.TimeStep, pitch, len(t.Values)); err != nil {
			return nil, err
		}
	}
	return traceWarnings(t, pitch), formats.WriteWAV(path, t.Values, soundRate(t, pitch))
}

// traceWarnings says so if some traces are too short to give more than a click, or out of hearing.
func traceWarnings(t frame.Traces, pitch float64) (warnings []string) {
	const shortestTone = 0.1 // seconds
	remedy := fmt.Sprintf("let the lowest note ring %d times for each second of sound", usualTone)
	if pitch > 0 {
		remedy = fmt.Sprintf("at this pitch, each second of sound takes a run of %.4g s", pitch)
		lowest, ok := lowestPeak(t)
		if ok && !sound.IsHeard(lowest, pitch) {
			warnings = append(warnings, outOfHearing(lowest, pitch))
		}
	}
	seconds := float64(len(t.Values[0])) / soundRate(t, pitch)
	if seconds < shortestTone {
		lasts := units.Format(seconds, "s", 2)
		warnings = append(warnings, fmt.Sprintf("the sound lasts only %s, which is a click: %s", lasts, remedy))
	}
	return warnings
}

func outOfHearing(lowest, pitch float64) string {
	const format = "the lowest tone is at %s, which cannot be heard: a pitch of %.4g would put it at %d Hz"
	return fmt.Sprintf(format, units.Format(lowest*pitch, "Hz", 3), usualTone/lowest, usualTone)
}

// CheckHeard reports why none of some tones, of which the first is the lowest, could be heard at a pitch.
func CheckHeard(tones []sound.Tone, pitch float64) error {
	if len(tones) == 0 {
		return errors.New("only modes at 0 Hz were found, which make no sound: ask for more")
	}
	if !slices.ContainsFunc(tones, func(t sound.Tone) bool { return sound.IsHeard(t.Frequency, pitch) }) {
		return errors.New(outOfHearing(tones[0].Frequency, pitch))
	}
	return nil
}

// SaveBlows writes the sound of some blows on a drum, one after another.
func SaveBlows(ctx context.Context, path string, blows [][]sound.Tone, pitch float64) error {
	if err := CheckHeard(slices.Concat(blows...), pitch); err != nil {
		return err
	}
	samples := sound.Record(blows, pitch)
	if err := ctx.Err(); err != nil {
		return err
	}
	return formats.WriteWAV(path, [][]float64{samples}, sound.Rate)
}

// SaveScale writes the sound of some modes, each alone, from the lowest up.
func SaveScale(ctx context.Context, path string, modes []frame.Mode, pitch float64) error {
	var blows [][]sound.Tone
	for _, mode := range modes {
		if mode.Frequency > 0 {
			blows = append(blows, []sound.Tone{{Frequency: mode.Frequency, Amplitude: 1}})
		}
	}
	return SaveBlows(ctx, path, blows, pitch)
}
