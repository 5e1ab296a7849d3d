//go:build !windows

package opencl

import (
	"runtime"
	"syscall"
	"unsafe"

	"github.com/ebitengine/purego"
)

// openLibrary loads the system's OpenCL loader, and returns what finds its functions.
func openLibrary() (find func(name string) (uintptr, error), err error) {
	path := "libOpenCL.so.1"
	if runtime.GOOS == "darwin" {
		path = "/System/Library/Frameworks/OpenCL.framework/OpenCL"
	}
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return func(name string) (uintptr, error) { return purego.Dlsym(library, name) }, err
}

// keepSignals returns what gives some signals back to Go. A driver may take them as it starts, as PoCL does,
// and a panic that the program would recover from, or Ctrl+C, would then end it on the spot.
func keepSignals() (restore func()) {
	sigaction, err := purego.Dlsym(purego.RTLD_DEFAULT, "sigaction")
	if err != nil {
		return func() {}
	}
	signals := []syscall.Signal{syscall.SIGFPE, syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGINT, syscall.SIGTERM}
	actions := make([][32]uint64, len(signals)) // room for any system's struct
	for k, signal := range signals {
		purego.SyscallN(sigaction, uintptr(signal), 0, uintptr(unsafe.Pointer(&actions[k])))
	}
	return func() {
		for k, signal := range signals {
			purego.SyscallN(sigaction, uintptr(signal), uintptr(unsafe.Pointer(&actions[k])), 0)
		}
	}
}
