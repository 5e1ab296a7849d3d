//go:build !linux

package memory

func withinLimits(free uint64) uint64 { return free }

func isAddressSpaceLimited() bool { return false }
