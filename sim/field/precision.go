package field

import (
	"fmt"
	"strings"
)

// Precision is the floating-point format that a field was computed in.
type Precision int

// The precisions. The zero value is the default.
const (
	Float64 Precision = iota
	Float32
)

// String returns "float64" or "float32".
func (p Precision) String() string {
	if p == Float32 {
		return "float32"
	}
	return "float64"
}

// UnmarshalText reads a precision's name, in any letter case.
func (p *Precision) UnmarshalText(text []byte) error {
	for _, known := range []Precision{Float32, Float64} {
		if strings.EqualFold(string(text), known.String()) {
			*p = known
			return nil
		}
	}
	return fmt.Errorf("unknown precision %q: use float32 or float64", text)
}

// Bytes returns the size of one number.
func (p Precision) Bytes() int {
	if p == Float32 {
		return 4
	}
	return 8
}

// Epsilon returns the gap between 1 and the next number.
func (p Precision) Epsilon() float64 {
	if p == Float32 {
		return 0x1p-23
	}
	return 0x1p-52
}
