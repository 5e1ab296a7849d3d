//go:build ci || !(linux || windows || darwin)

package speaker

import (
	"context"
	"errors"
)

func play(context.Context, int, func([]float32)) error { return errors.New("this build has no sound") }
