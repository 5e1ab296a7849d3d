//go:build !cuda

package gpu

import (
	"errors"
	"runtime"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

var errAbsent = errors.New("this build has no CUDA back end (" + remedy() + ")")

func remedy() string {
	if runtime.GOOS != "linux" {
		return "only Linux has one"
	}
	return `"make build-gpu" adds it`
}

func devices() ([]Info, error) { return nil, errAbsent }

func open(int, field.Precision) (backend.Device, error) { return nil, errAbsent }
