package memory

import (
	"errors"
	"fmt"
	"testing"
)

type pool struct {
	free   uint64
	isHost bool
	err    error
}

func (p pool) Available() uint64 { return p.free }
func (p pool) IsHost() bool      { return p.isHost }
func (p pool) Err() error        { return p.err }

func TestReservationsOnADeviceAndOnTheHost(t *testing.T) {
	const mebibyte = 1 << 20
	lost := errors.New("the card is gone")
	for _, c := range []struct {
		name             string
		device           pool
		onDevice, onHost int
		want             error
	}{
		{"a card that is just large enough", pool{free: 8 * mebibyte}, 8 * mebibyte, 2 * mebibyte, nil},
		{"a full card", pool{free: 8 * mebibyte}, 8*mebibyte + 1, 0, ErrFull},
		{"a full host", pool{free: 8 * mebibyte}, 0, 1 << 60, ErrFull},
		{"the CPU, where both add up", pool{free: 8 * mebibyte, isHost: true}, 8 * mebibyte, 2 * mebibyte, ErrFull},
		{"a card that has failed", pool{err: lost}, 8 * mebibyte, 0, lost},
	} {
		err := Grid.Reserve(c.device, c.onDevice, c.onHost)
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestRefusalGivesTheSizesAndTheRemedy(t *testing.T) {
	got := fmt.Sprint(Reserve(pool{free: 512 << 20}, 3<<30))
	const want = "there is not enough memory: this grid needs 3.0 GiB more, and 512 MiB is free. " +
		"Use fewer cells, or float32"
	if got != want {
		t.Errorf("got %q", got)
	}
}
