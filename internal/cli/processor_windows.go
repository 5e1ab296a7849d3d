package cli

import (
	"context"

	"golang.org/x/sys/windows/registry"
)

// processorModel leaves empty what the system does not say. The registry, unlike WMI, needs no service to answer.
func processorModel(context.Context) (name string, clockMHz int) {
	const first = `HARDWARE\DESCRIPTION\System\CentralProcessor\0`
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, first, registry.QUERY_VALUE)
	if err != nil {
		return "", 0
	}
	defer func() { _ = key.Close() }() // it was only read
	name, _, _ = key.GetStringValue("ProcessorNameString")
	clock, _, _ := key.GetIntegerValue("~MHz")
	return name, int(clock)
}
