package sim

import (
	"errors"

	"fieldlab/internal/physics/membrane"
)

// OverflowError reports a wave that has grown past the largest number.
type OverflowError struct {
	Step     int
	Unstable bool // whether the Courant number is to blame
}

func (e *OverflowError) Error() string { return (*membrane.OverflowError)(e).Error() }

// errorOf returns an overflow as this package's own type, and any other error as it is.
func errorOf(err error) error {
	if overflow, ok := errors.AsType[*membrane.OverflowError](err); ok {
		return (*OverflowError)(overflow)
	}
	return err
}
