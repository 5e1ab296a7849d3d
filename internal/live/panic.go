package live

import (
	"fmt"
	"runtime/debug"
)

// PanicError reports a fault in Fieldlab itself. The runner survives it, and starts afresh with the next request.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("the solver stopped with an internal error (%v). The scene is intact: "+
		"save it, and undo the last change", e.Value)
}

// guard turns a panic into an error, and then drops the simulations, whose state can no longer be trusted.
func (s *session) guard(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{Value: value, Stack: debug.Stack()}
			s.discard()
		}
	}()
	return work()
}

func (s *session) discard() {
	defer func() { _ = recover() }() // a second panic would say nothing new
	s.close()
}
