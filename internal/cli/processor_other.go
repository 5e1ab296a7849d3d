//go:build !windows

package cli

import (
	"context"

	"github.com/shirou/gopsutil/v4/cpu"
)

// processorModel leaves empty what the system does not say.
func processorModel(ctx context.Context) (name string, clockMHz int) {
	processors, err := cpu.InfoWithContext(ctx)
	if err != nil || len(processors) == 0 {
		return "", 0
	}
	return processors[0].ModelName, int(processors[0].Mhz)
}
