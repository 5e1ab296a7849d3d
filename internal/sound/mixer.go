package sound

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"
)

// The levels, as shares of full scale.
const (
	// Ceiling is the most that a sample can be, however much sounds at once. It is 6 dB below full scale.
	Ceiling   = 0.5
	ringLevel = 0.45
	humLevel  = 0.25
)

// The times, in seconds, in which a level goes all but 1/e of its way.
const (
	attackTime = 0.002
	swellTime  = 0.03 // which bridges the frames of a drag
	muteTime   = 0.01
	// ringTime is that of a mode at 220 Hz, which so falls by 60 dB in two seconds. Higher ones die sooner.
	ringTime = 0.29
)

// mostBlows is how many ring at once. A further one damps the oldest.
const mostBlows = 6

// Mixer makes the samples of all that sounds. Any goroutine may call it. Its zero value is silent and ready.
type Mixer struct {
	lock   sync.Mutex
	blows  [][]voice // the oldest first
	hum    []voice
	muted  bool
	damped float64 // how far muting has got, from 0 to 1

	sum, levels []float64
}

// Ring starts the tones of a blow, which die away by themselves.
func (m *Mixer) Ring(tones []Tone, pitch float64) {
	var blow []voice
	for _, tone := range tones {
		if IsHeard(tone.Frequency, pitch) {
			v := newVoice(tone.Frequency*pitch, ringLevel*tone.Amplitude, attackTime)
			v.keep = keptOver(ringTime * math.Sqrt(220/max(v.frequency, 220)))
			blow = append(blow, v)
		}
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.blows = append(m.blows, blow)
	for _, old := range m.blows[:max(len(m.blows)-mostBlows, 0)] {
		for k := range old {
			old[k].keep = keptOver(muteTime)
		}
	}
}

// Hum sets the tones that go on. Those that were there before swell or fade to their new strength.
func (m *Mixer) Hum(tones []Tone, pitch float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	for k := range m.hum {
		m.hum[k].target = 0
	}
	for _, tone := range tones {
		k := slices.IndexFunc(m.hum, func(v voice) bool { return v.frequency == tone.Frequency*pitch })
		switch {
		case k >= 0:
			m.hum[k].target = humLevel * tone.Amplitude
		case IsHeard(tone.Frequency, pitch):
			m.hum = append(m.hum, newVoice(tone.Frequency*pitch, humLevel*tone.Amplitude, swellTime))
		}
	}
}

// SetMuted fades all sound out, or in again.
func (m *Mixer) SetMuted(muted bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.muted = muted
}

// Fill sets the next samples.
func (m *Mixer) Fill(samples []float32) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.sum = append(m.sum[:0], make([]float64, len(samples))...)
	m.levels = append(m.levels[:0], m.sum...)
	m.hum = m.play(m.hum)
	for k, blow := range m.blows {
		m.blows[k] = m.play(blow)
	}
	m.blows = slices.DeleteFunc(m.blows, func(blow []voice) bool { return len(blow) == 0 })

	wanted := 0.0
	if m.muted {
		wanted = 1
	}
	const step = 1 / (3 * muteTime * Rate)
	for k, sum := range m.sum {
		m.damped += min(max(wanted-m.damped, -step), step)
		// The levels bound the sum and change slowly, so holding them under the ceiling distorts nothing.
		samples[k] = float32(sum * (1 - m.damped) * Ceiling / max(m.levels[k], Ceiling))
	}
}

// play adds some voices to the sums, and returns those that go on.
func (m *Mixer) play(voices []voice) []voice {
	for k := range voices {
		voices[k].play(m.sum, m.levels)
	}
	return slices.DeleteFunc(voices, voice.hasEnded)
}

// Speaker plays what fill gives, at so many samples a second, until a context ends or the device fails.
type Speaker func(ctx context.Context, rate int, fill func(samples []float32)) error

// PlayOn feeds a speaker until a context has ended, and the sound has then faded out.
func (m *Mixer) PlayOn(ctx context.Context, speaker Speaker) error {
	const drained = 200 * time.Millisecond // by when the device has played the fade
	playing, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	forget := context.AfterFunc(ctx, func() {
		m.SetMuted(true)
		time.AfterFunc(drained, stop)
	})
	defer forget()
	return speaker(playing, Rate, m.Fill)
}

// Record returns the samples of some blows, which follow each other after a pause, until the last has died away.
func Record(blows [][]Tone, pitch float64) []float64 {
	const pause, lastRing = 3 * Rate / 4, 2 * Rate
	var m Mixer
	var recorded []float64
	for k, tones := range blows {
		samples := make([]float32, pause, lastRing)
		if k == len(blows)-1 {
			samples = samples[:lastRing]
		}
		m.Ring(tones, pitch)
		m.Fill(samples)
		for _, v := range samples {
			recorded = append(recorded, float64(v))
		}
	}
	return recorded
}
