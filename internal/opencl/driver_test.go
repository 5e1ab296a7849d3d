package opencl

import (
	"errors"
	"testing"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
)

func TestAFailureSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		call       *function
		status     int32
		lost, full bool
	}{
		{finish, outOfResources, true, false},
		{enqueueReadBuffer, invalidCommandQueue, true, false},
		{enqueueNDRangeKernel, outOfResources, false, false},
		{enqueueNDRangeKernel, memObjectAllocationFailure, false, true},
	} {
		err := c.call.failure(c.status)
		if errors.Is(err, backend.ErrLost) != c.lost || errors.Is(err, memory.ErrFull) != c.full {
			t.Errorf("%s gave %d, and the error is %v", c.call.name, c.status, err)
		}
	}
}
