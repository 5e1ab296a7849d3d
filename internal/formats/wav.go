package formats

import (
	"math"
	"os"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"
)

const (
	sampleRate = 44100
	sampleBits = 16
	fadeFrames = sampleRate / 100 // against clicks
	sincReach  = 12
)

// WriteWAV writes signals as the channels of a sound, at full scale, playing so many of their samples a second.
func WriteWAV(path string, signals [][]float64, rate float64) error {
	buffer := &audio.IntBuffer{
		Format:         &audio.Format{NumChannels: len(signals), SampleRate: sampleRate},
		Data:           atFullScale(interleave(signals, rate/sampleRate)),
		SourceBitDepth: sampleBits,
	}
	return Replace(path, func(file *os.File) error {
		const pcm = 1
		encoder := wav.NewEncoder(file, sampleRate, sampleBits, len(signals), pcm)
		if err := encoder.Write(buffer); err != nil {
			return err
		}
		return encoder.Close()
	})
}

// interleave returns frames of a value for each signal, a stride of their samples apart, faded in and out.
func interleave(signals [][]float64, stride float64) []float64 {
	frames := max(1, int(float64(len(signals[0]))/stride))
	fading := min(fadeFrames, frames/4+1)
	sound := make([]float64, 0, frames*len(signals))
	for k := range frames {
		fromEnd := min(k+1, frames-k)
		fade := min(1, float64(fromEnd)/float64(fading))
		for _, signal := range signals {
			sound = append(sound, fade*resample(signal, float64(k)*stride, max(stride, 1)))
		}
	}
	return sound
}

func atFullScale(sound []float64) []int {
	const level = 0.9
	peak := math.SmallestNonzeroFloat64
	for _, v := range sound {
		peak = max(peak, math.Abs(v))
	}
	samples := make([]int, len(sound))
	for k, v := range sound {
		samples[k] = int(math.Round(v / peak * level * math.MaxInt16))
	}
	return samples
}

// resample interpolates with a windowed sinc, which is widened to drop what would alias. NaN counts as silence.
func resample(signal []float64, at, width float64) float64 {
	first := max(0, int(math.Ceil(at-sincReach*width)))
	last := min(len(signal)-1, int(at+sincReach*width))
	sum := 0.0
	for k := first; k <= last; k++ {
		if !math.IsNaN(signal[k]) {
			sum += windowedSinc(math.Pi*(float64(k)-at)/width) * signal[k] / width
		}
	}
	return sum
}

// windowedSinc is sin(x)/x under a Hann window.
func windowedSinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(x) / x * (1 + math.Cos(x/sincReach)) / 2
}
