package sound_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"fieldlab/internal/check"
	"fieldlab/internal/sound"
)

// played returns the next so many seconds, in blocks as a device would take them.
func played(m *sound.Mixer, seconds float64) []float64 {
	samples := make([]float32, int(seconds*sound.Rate))
	for block := range slices.Chunk(samples, 500) {
		m.Fill(block)
	}
	wide := make([]float64, len(samples))
	for k, v := range samples {
		wide[k] = float64(v)
	}
	return wide
}

func between(samples []float64, from, to float64) []float64 {
	return samples[int(from*sound.Rate):int(to*sound.Rate)]
}

func peak(samples []float64) float64 { return max(slices.Max(samples), -slices.Min(samples)) }

func amplitudeAt(samples []float64, frequency float64) float64 {
	return check.Amplitude(samples, frequency/sound.Rate)
}

// sharpness returns the largest second difference. That of a sine is its amplitude times (2πf/Rate)², and a click's
// is as large as its jump.
func sharpness(samples []float64) (most float64) {
	for k := 2; k < len(samples); k++ {
		most = max(most, math.Abs(samples[k]-2*samples[k-1]+samples[k-2]))
	}
	return most
}

func TestABlowRingsForASecondOrTwoAtItsPitch(t *testing.T) {
	var m sound.Mixer
	m.Ring([]sound.Tone{{Frequency: 1.1, Amplitude: 1}}, 200)
	samples := played(&m, 4)
	start := between(samples, 0, 0.3)
	check.Near(t, "10 Hz off the note", amplitudeAt(start, 230)/amplitudeAt(start, 220), 0, 0.1)
	check.Near(t, "the first peak", peak(start), 0.43, 0.02)
	decibels := func(at float64) float64 { return 20 * math.Log10(peak(between(samples, at, at+0.01))/peak(start)) }
	check.Near(t, "after a second", decibels(1), -30, 1)
	check.Near(t, "after two", decibels(2), -60, 1)
	check.Near(t, "at the end", peak(between(samples, 3.5, 4)), 0, 0)
}

func TestTwoFrequenciesBeat(t *testing.T) {
	var m sound.Mixer
	m.Hum([]sound.Tone{{Frequency: 20, Amplitude: 0.5}, {Frequency: 20.1, Amplitude: 0.5}}, 20)
	samples := played(&m, 2.1)
	for time := 0.5; time < 2; time += 0.125 {
		want := 0.25 * math.Abs(math.Cos(2*math.Pi*time))
		check.Near(t, "the envelope", peak(between(samples, time-0.002, time+0.002)), want, 0.004)
	}
}

func TestWhatIsOutOfHearingIsNotPlayed(t *testing.T) {
	var m sound.Mixer
	tones := []sound.Tone{{Frequency: 5, Amplitude: 0.3}, {Frequency: 44000, Amplitude: 0.3}, {Frequency: math.NaN()}}
	m.Hum(tones, 1)
	m.Ring(tones, 1)
	check.Near(t, "the peak", peak(played(&m, 0.2)), 0, 0)
}

func TestNothingClicksOrIsTooLoud(t *testing.T) {
	const highest = 300.0
	r := rand.New(rand.NewPCG(1, 2))
	var m sound.Mixer
	samples := []float64{0, 0}
	for range 1500 {
		tones := []sound.Tone{
			{Frequency: highest / float64(1+r.IntN(3)), Amplitude: 0.7 * r.Float64()},
			{Frequency: 100 + 100*r.Float64(), Amplitude: 0.3},
		}
		switch r.IntN(8) {
		case 0:
			m.SetMuted(r.IntN(3) == 0)
		case 1:
			m.Hum(nil, 1)
		case 2, 3, 4:
			m.Hum(tones, 1)
		default:
			m.Ring(tones, 1)
		}
		samples = append(samples, played(&m, 0.02*r.Float64())...)
	}
	check.Near(t, "the peak", peak(samples), 0, sound.Ceiling)
	turn := 2 * math.Pi * highest / sound.Rate
	ofASine := sound.Ceiling * turn * turn
	check.Near(t, "the sharpest bend", sharpness(samples)/ofASine, 0, 3)
}

func TestManyBlowsAtOnceStayUnderTheCeilingUndistorted(t *testing.T) {
	var m sound.Mixer
	for range 50 {
		m.Ring([]sound.Tone{{Frequency: 220, Amplitude: 1}}, 1)
	}
	samples := played(&m, 0.3)
	check.Near(t, "the peak", peak(samples), sound.Ceiling-1e-4, 1e-4)
	check.Near(t, "the third harmonic", amplitudeAt(samples, 660), 0, 1e-5)
}

func TestMuteSilencesAndTheToneGoesOn(t *testing.T) {
	var m sound.Mixer
	m.Hum([]sound.Tone{{Frequency: 440, Amplitude: 1}}, 1)
	m.SetMuted(true)
	check.Near(t, "muted", peak(between(played(&m, 0.5), 0.04, 0.5)), 0, 0)
	m.SetMuted(false)
	check.Within(t, "heard again", amplitudeAt(between(played(&m, 0.2), 0.04, 0.2), 440), 0.25, 1e-3)
}

func TestTheSoundFadesBeforeTheSpeakerStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m sound.Mixer
		m.Hum([]sound.Tone{{Frequency: 440, Amplitude: 1}}, 1)
		var samples []float64
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		check.OK(t, m.PlayOn(ctx, func(ctx context.Context, _ int, _ func([]float32)) error {
			for ctx.Err() == nil {
				samples = append(samples, played(&m, 0.02)...)
				time.Sleep(20 * time.Millisecond)
			}
			return nil
		}))
		check.Within(t, "while it plays", peak(between(samples, 0.8, 0.9)), 0.25, 1e-3)
		check.Near(t, "what the device may still hold", peak(samples[len(samples)-sound.Rate/10:]), 0, 0)
	})
}
