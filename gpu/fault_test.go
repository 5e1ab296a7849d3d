package gpu

import (
	"errors"
	"testing"

	"fieldlab/internal/backend"
)

func TestOnlyAStickyFaultAsksForARestart(t *testing.T) {
	for code, sticky := range map[int]bool{700: true, 702: true, 719: true, 1: false, 701: false} {
		err := faultOf(code, "")
		if errors.Is(err, backend.ErrLost) != sticky {
			t.Errorf("code %d: %v", code, err)
		}
	}
}
