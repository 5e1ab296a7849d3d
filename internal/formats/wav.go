package formats

import (
	"math"
	"os"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"
)

const (
	sampleRate = 44100
	fadeFrames = sampleRate / 100 // against clicks
	sincReach  = 12
)

// WriteWAV writes signals as the channels of a sound, at full scale, playing so many of their samples a second.
func WriteWAV(path string, signals [][]float64, rate float64) error {
	stride := rate / sampleRate
	frames := max(1, int(float64(len(signals[0]))/stride))
	sound, peak := make([]float64, 0, frames*len(signals)), math.SmallestNonzeroFloat64
	for k := range frames {
		fade := min(1, float64(min(k+1, frames-k))/float64(min(fadeFrames, frames/4+1)))
		for _, signal := range signals {
			v := fade * resample(signal, float64(k)*stride, max(stride, 1))
			sound, peak = append(sound, v), max(peak, math.Abs(v))
		}
	}
	buffer := &audio.IntBuffer{Format: &audio.Format{NumChannels: len(signals), SampleRate: sampleRate}, SourceBitDepth: 16}
	for _, v := range sound {
		buffer.Data = append(buffer.Data, int(math.Round(v/peak*0.9*math.MaxInt16)))
	}
	return Replace(path, func(file *os.File) error {
		const pcm = 1
		encoder := wav.NewEncoder(file, sampleRate, 16, len(signals), pcm)
		if err := encoder.Write(buffer); err != nil {
			return err
		}
		return encoder.Close()
	})
}

// resample interpolates with a windowed sinc, which is widened to drop what would alias. NaN counts as silence.
func resample(signal []float64, at, width float64) (sum float64) {
	for k := max(0, int(math.Ceil(at-sincReach*width))); k < len(signal) && float64(k) <= at+sincReach*width; k++ {
		weight, x := 1.0, math.Pi*(float64(k)-at)/width
		if x != 0 {
			weight = math.Sin(x) / x * (1 + math.Cos(x/sincReach)) / 2
		}
		if !math.IsNaN(signal[k]) {
			sum += weight * signal[k] / width
		}
	}
	return sum
}
