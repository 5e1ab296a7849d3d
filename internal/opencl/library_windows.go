package opencl

import "golang.org/x/sys/windows"

// openLibrary loads the system's OpenCL loader, and returns what finds its functions.
func openLibrary() (find func(name string) (uintptr, error), err error) {
	library, err := windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	return func(name string) (uintptr, error) { return windows.GetProcAddress(library, name) }, err
}

// keepSignals has nothing to do, since Windows has none that a driver could take.
func keepSignals() (restore func()) { return func() {} }
