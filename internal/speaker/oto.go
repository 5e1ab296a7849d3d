//go:build !ci && (windows || darwin)

package speaker

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/ebitengine/oto/v3"
)

// device is opened once, which is all that Oto allows, and is suspended between sounds.
var device struct {
	*oto.Context
	err error
}

func open(rate int) error {
	if device.Context != nil || device.err != nil {
		return device.err
	}
	options := &oto.NewContextOptions{SampleRate: rate, ChannelCount: 1, Format: oto.FormatFloat32LE}
	var ready chan struct{}
	device.Context, ready, device.err = oto.NewContext(options)
	if device.err == nil {
		<-ready
	}
	return device.err
}

// stream reads samples as bytes.
type stream func(samples []float32)

func (fill stream) Read(bytes []byte) (int, error) {
	samples := make([]float32, len(bytes)/4)
	fill(samples)
	return binary.Encode(bytes, binary.LittleEndian, samples)
}

func play(ctx context.Context, rate int, fill func([]float32)) error {
	if err := checkConnected(); err != nil {
		return err
	}
	if err := open(rate); err != nil {
		return err
	}
	if err := cmp.Or(device.Err(), device.Resume()); err != nil {
		return err
	}
	player := device.NewPlayer(stream(fill))
	player.SetBufferSize(4 * (rate / 16))
	player.Play()
	for ctx.Err() == nil && device.Err() == nil {
		time.Sleep(time.Second / 20)
	}
	player.Pause()
	return errors.Join(device.Err(), device.Suspend())
}
