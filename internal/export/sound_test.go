package export

import (
	"bytes"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-audio/wav"

	"fieldlab/internal/check"
	"fieldlab/internal/frame"
)

// tone returns 40 periods of a faint note and its octave.
func tone(stepsAPeriod float64) frame.Traces {
	values := make([]float64, int(40*stepsAPeriod))
	for k := range values {
		phase := 2 * math.Pi * float64(k) / stepsAPeriod
		values[k] = 1e-9 * (math.Sin(phase) + 0.2*math.Sin(2*phase))
	}
	return frame.Traces{TimeStep: 0.003, Values: [][]float64{values}}
}

func TestSoundPutsTheLowestToneAtItsPitch(t *testing.T) {
	for _, stepsAPeriod := range []float64{20, 777} { // which are stretched, and squeezed
		path := filepath.Join(t.TempDir(), "drum.wav")
		check.Must(SaveTraceSound(path, tone(stepsAPeriod), 0))(t)
		decoder := wav.NewDecoder(bytes.NewReader(contentOf(t, path)))
		sound := check.Must(decoder.FullPCMBuffer())(t)

		var rises []int
		loudest := 0
		for k := len(sound.Data) / 10; k < len(sound.Data)*9/10; k++ {
			loudest = max(loudest, sound.Data[k])
			if sound.Data[k-1] < 0 && sound.Data[k] >= 0 {
				rises = append(rises, k)
			}
		}
		periods := len(rises) - 1
		seconds := float64(rises[periods]-rises[0]) / float64(sound.Format.SampleRate)
		check.Within(t, "pitch", float64(periods)/seconds, 220, 0.002)
		check.Within(t, "level", float64(loudest), 0.9*math.MaxInt16, 0.01)
	}
}
