package sound_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/internal/sound"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func membrane(t *testing.T, format string, values ...any) scene.Scene {
	t.Helper()
	text := "physics = 'membrane'\n" + fmt.Sprintf(format, values...)
	return check.Must(scene.Decode(strings.NewReader(text)))(t)
}

// A Gaussian blow gives a square's mode (m, n) its height there, times exp(−k²σ²/2), and over ω if it is a strike.
func TestABlowIsSharedAmongTheModesOfASquare(t *testing.T) {
	const x, y, sigma = 0.31, 0.62, 0.04
	for kind, power := range map[string]float64{"[[pluck]]\namplitude": 0, "[[strike]]\nvelocity": -1} {
		s := membrane(t, "domain.cells = 301\n%s = 3\nat = [%v, %v]\nsigma = %v", kind, x-0.5, y-0.5, sigma)
		tones := check.Must(sound.LastBlow(t.Context(), s))(t)
		swing := func(m, n float64) float64 {
			k := math.Pi * math.Hypot(m, n)
			height := math.Abs(math.Sin(m*math.Pi*x) * math.Sin(n*math.Pi*y))
			return height * math.Exp(-k*k*sigma*sigma/2) * math.Pow(k, power)
		}
		for k, mode := range [][2]float64{{1, 1}, {1, 2}, {2, 2}, {1, 3}, {2, 3}} {
			m, n := mode[0], mode[1]
			want := swing(m, n)
			if m != n {
				want = math.Hypot(want, swing(n, m))
			}
			check.Within(t, fmt.Sprint("frequency of ", mode), tones[k].Frequency, math.Hypot(m, n)/2, 5e-4)
			share := tones[k].Amplitude / tones[0].Amplitude
			check.Within(t, fmt.Sprint("swing of ", mode), share, want/swing(1, 1), 1e-3)
		}
	}
}

func TestAModeSoundsAloneAtItsOwnFrequency(t *testing.T) {
	const drum = "domain = { cells = 47, boundary = 'free' }\n" +
		"[[medium]]\nspeed = 0.4\ncircle = { at = [0.1, 0.2], radius = 0.2 }\n" +
		"[[eigenmode]]\nnumber = %d\namplitude = 1e-3"
	for _, number := range []int{2, 7, 40} {
		s := membrane(t, drum, number)
		want := check.Must(simulation.Modes(t.Context(), s, number, devices.CPU))(t)[number-1].Frequency
		var alone sound.Tone
		for _, tone := range check.Must(sound.LastBlow(t.Context(), s))(t) {
			if tone.Amplitude > alone.Amplitude {
				alone = tone
			}
		}
		check.Within(t, "its frequency", alone.Frequency, want, 1e-8)
		check.Near(t, "its share", alone.Amplitude, 1, 1e-6)
	}
}

func TestAStartFromFormulasIsHeard(t *testing.T) {
	s := membrane(t, `domain = { cells = 41, x = [0, 1], y = [0, 1] }
		[[initial]]
		displacement = "sin(pi*x)*sin(pi*y)"
		velocity = "3*sin(2*pi*x)*sin(2*pi*y)"`)
	tones := check.Must(sound.LastBlow(t.Context(), s))(t)
	check.Within(t, "the two together", tones[0].Amplitude+tones[2].Amplitude, 1, 1e-4)
	check.Within(t, "their ratio", tones[2].Amplitude/tones[0].Amplitude, 3/(2*math.Pi*tones[2].Frequency), 1e-5)
}

func TestSilentScenesSayWhy(t *testing.T) {
	const strike = "\n[[strike]]\nat = [0.3, 0.3]\nvelocity = 1\nsigma = 0.01\n"
	for text, want := range map[string]string{
		"domain.cells = 24": "add a strike",
		"domain = { cells = 24, boundary = 'absorbing' }" + strike:                             "absorbing side",
		"domain.cells = 24" + strike + "[[wall]]\ncircle = { at = [0.3, 0.3], radius = 0.15 }": "onto the drum",
		"domain.cells = 24" + strike + "[[wall]]\ncircle = { at = [0, 0], radius = 5 }":        "only 0 samples",
	} {
		_, err := sound.LastBlow(t.Context(), membrane(t, "%s", text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
}

func TestAChordHoldsTheSteadyWaveOfEachFrequency(t *testing.T) {
	const source = "[[source]]\nat = [%v, 0]\nfrequency = %v\namplitude = %v\n"
	const pulse = "[[source]]\nat = [0, 0.2]\nfrequency = 3\nwaveform = 'pulse'\n"
	s := membrane(t, "domain = { cells = 120, boundary = 'absorbing' }\n"+source+source+pulse, 0.1, 5.02, 2, -0.1, 5, 1)
	at := field.Point{X: 0.3, Y: 0.1}
	waves := check.Must(sound.FindChord(t.Context(), s))(t).At(at)
	for k, from := range []struct{ x, frequency, amplitude float64 }{{-0.1, 5, 1}, {0.1, 5.02, 2}} {
		kr := 2 * math.Pi * from.frequency * math.Hypot(at.X-from.x, at.Y)
		want := from.amplitude * cmplx.Abs(complex(math.J0(kr), math.Y0(kr))) / 4
		check.Near(t, "the frequency", waves[k].Frequency, from.frequency, 0)
		check.Within(t, "the amplitude", waves[k].Amplitude, want, 0.02)
	}
	outside := []sound.Tone{{Frequency: 5, Amplitude: math.NaN()}}
	check.Near(t, "tones outside the domain", float64(len(sound.Picked(s, outside))), 0, 0)
}
