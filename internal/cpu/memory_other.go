//go:build !linux

package cpu

import "math"

func adviseHugePages([]byte) {}

func allowance() uint64 { return math.MaxUint64 }
