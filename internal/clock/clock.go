// Package clock times work that may take less than a millisecond. On Windows, package time would say that it took none.
package clock

import "time"

// Since returns the time that has passed since a moment that [Now] gave.
func Since(began time.Time) time.Duration { return Now().Sub(began) }
