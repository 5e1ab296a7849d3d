package clock

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel  = windows.NewLazySystemDLL("kernel32.dll")
	counter = kernel.NewProc("QueryPerformanceCounter")

	perSecond  = query(kernel.NewProc("QueryPerformanceFrequency"))
	start      = time.Now()
	startTicks = query(counter)
)

func query(function *windows.LazyProc) (result int64) {
	_, _, _ = function.Call(uintptr(unsafe.Pointer(&result))) // neither of the two can fail
	return result
}

// Now is [time.Now], but from the performance counter. The usual clock moves only every 0.5 to 16 ms.
func Now() time.Time {
	seconds := float64(query(counter)-startTicks) / float64(perSecond)
	return start.Add(time.Duration(seconds * float64(time.Second)))
}
