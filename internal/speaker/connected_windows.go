//go:build !ci

package speaker

import (
	"errors"

	"golang.org/x/sys/windows"
)

var countDevices = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")

// checkConnected fails if there is no device. Oto would play to nothing, and go on doing so once there is one.
func checkConnected() error {
	count, _, _ := countDevices.Call()
	if uint32(count) == 0 {
		return errors.New("none is connected")
	}
	return nil
}
