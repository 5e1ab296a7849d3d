//go:build !linux

package memory

import "math"

func allowance() uint64 { return math.MaxUint64 }
