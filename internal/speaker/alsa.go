//go:build !ci && linux

package speaker

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ebitengine/purego"
)

// alsa holds the functions of libasound, whose default device leads to PipeWire or PulseAudio where those run.
// Linking to it, as Oto does on Linux, would keep the program from starting without it.
type alsa struct {
	open      func(pcm *uintptr, name string, stream, mode int32) int32
	setParams func(pcm uintptr, format, access int32, channels, rate uint32, resample int32, latency uint32) int32
	write     func(pcm uintptr, samples []float32, count uint) int
	resume    func(pcm uintptr, code, silent int32) int32
	release   func(pcm uintptr) int32
	explain   func(code int32) string
}

var loadALSA = sync.OnceValues(func() (*alsa, error) {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, errors.New("the library libasound2 is not installed")
	}
	a := &alsa{}
	purego.RegisterLibFunc(&a.open, library, "snd_pcm_open")
	purego.RegisterLibFunc(&a.setParams, library, "snd_pcm_set_params")
	purego.RegisterLibFunc(&a.write, library, "snd_pcm_writei")
	purego.RegisterLibFunc(&a.resume, library, "snd_pcm_recover")
	purego.RegisterLibFunc(&a.release, library, "snd_pcm_close")
	purego.RegisterLibFunc(&a.explain, library, "snd_strerror")

	var setLogger func(logger uintptr) int32
	purego.RegisterLibFunc(&setLogger, library, "snd_lib_error_set_handler")
	setLogger(purego.NewCallback(func() {})) // or a missing card fills the terminal
	return a, nil
})

// check turns a negative result into an error.
func (a *alsa) check(result int32) error {
	if result < 0 {
		return errors.New("ALSA: " + a.explain(result))
	}
	return nil
}

func play(ctx context.Context, rate int, fill func([]float32)) error {
	const (
		playback    = 0
		floats      = 14     // SND_PCM_FORMAT_FLOAT_LE
		interleaved = 3      // SND_PCM_ACCESS_RW_INTERLEAVED
		latency     = 80_000 // µs
	)
	a, err := loadALSA()
	if err != nil {
		return err
	}
	var pcm uintptr
	if err := a.check(a.open(&pcm, "default", playback, 0)); err != nil {
		return err
	}
	defer a.release(pcm)
	if err := a.check(a.setParams(pcm, floats, interleaved, 1, uint32(rate), 1, latency)); err != nil {
		return err
	}
	const blocksPerSecond = 50
	block := make([]float32, rate/blocksPerSecond)
	pace := time.NewTicker(time.Second / blocksPerSecond / 2) // for a null device, which never makes a write wait
	defer pace.Stop()
	for ctx.Err() == nil {
		fill(block)
		if err := a.writeAll(pcm, block); err != nil {
			return err
		}
		<-pace.C
	}
	return nil
}

// writeAll waits until the device has taken some samples. It carries on after the device has run dry or slept.
func (a *alsa) writeAll(pcm uintptr, samples []float32) error {
	for len(samples) > 0 {
		written := a.write(pcm, samples, uint(len(samples)))
		if written >= 0 {
			samples = samples[written:]
			continue
		}
		if err := a.check(a.resume(pcm, int32(written), 1)); err != nil {
			return err
		}
	}
	return nil
}
