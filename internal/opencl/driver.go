package opencl

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"fieldlab/internal/backend"
	"fieldlab/internal/memory"
)

// function is one of OpenCL's. All that are used take only integers and pointers.
type function struct {
	name    string
	address uintptr
}

var functions []*function

func declare(name string) *function {
	f := &function{name: name}
	functions = append(functions, f)
	return f
}

var (
	getPlatformIDs          = declare("clGetPlatformIDs")
	getDeviceIDs            = declare("clGetDeviceIDs")
	getDeviceInfo           = declare("clGetDeviceInfo")
	createContext           = declare("clCreateContext")
	createCommandQueue      = declare("clCreateCommandQueue")
	releaseCommandQueue     = declare("clReleaseCommandQueue")
	createProgramWithSource = declare("clCreateProgramWithSource")
	buildProgram            = declare("clBuildProgram")
	getProgramBuildInfo     = declare("clGetProgramBuildInfo")
	releaseProgram          = declare("clReleaseProgram")
	createKernel            = declare("clCreateKernel")
	releaseKernel           = declare("clReleaseKernel")
	setKernelArg            = declare("clSetKernelArg")
	enqueueNDRangeKernel    = declare("clEnqueueNDRangeKernel")
	createBuffer            = declare("clCreateBuffer")
	releaseMemObject        = declare("clReleaseMemObject")
	enqueueFillBuffer       = declare("clEnqueueFillBuffer")
	enqueueWriteBuffer      = declare("clEnqueueWriteBuffer")
	enqueueReadBuffer       = declare("clEnqueueReadBuffer")
	flush                   = declare("clFlush")
	finish                  = declare("clFinish")
)

// The constants of cl.h that are needed.
const (
	deviceTypeGPU      = 1 << 2
	deviceTypeAll      = 0xffffffff
	fpDenorm           = 1 << 0
	fpRoundedQuotients = 1 << 7
	memReadWrite       = 1 << 0
	blocking           = 1
	contextPlatform    = 0x1084
	programBuildLog    = 0x1183

	deviceType              = 0x1000
	deviceVendorID          = 0x1001
	deviceMaxWorkGroupSize  = 0x1004
	deviceMaxClockFrequency = 0x100c
	deviceMaxMemAllocSize   = 0x1010
	deviceSingleFPConfig    = 0x101b
	deviceGlobalMemSize     = 0x101f
	deviceLocalMemSize      = 0x1023
	deviceName              = 0x102b
	deviceVersion           = 0x102f
	deviceExtensions        = 0x1030
	deviceHostUnifiedMemory = 0x1035

	memObjectAllocationFailure = -4
	outOfResources             = -5
	outOfHostMemory            = -6
	failureInWaitList          = -14
	invalidCommandQueue        = -36
	nvidiaKernelFault          = -9999
)

var errNoDriver = errors.New("no OpenCL driver is installed")

func loadDriver() error {
	find, err := openLibrary()
	if err != nil {
		return errNoDriver
	}
	for _, f := range functions {
		f.address, err = find(f.name)
		if err != nil {
			return fmt.Errorf("the OpenCL driver is older than version 1.2: it lacks %s", f.name)
		}
	}
	return nil
}

// call calls a function that returns a status. The directive keeps in place whatever its arguments point to.
//
//go:uintptrescapes
func (f *function) call(arguments ...uintptr) error {
	status, _, _ := purego.SyscallN(f.address, arguments...)
	return f.failure(int32(status))
}

// create calls a function that returns an object, and leaves its status in a further argument.
//
//go:uintptrescapes
func (f *function) create(arguments ...uintptr) (uintptr, error) {
	var status int32
	var pins runtime.Pinner
	defer pins.Unpin()
	pins.Pin(&status)
	object, _, _ := purego.SyscallN(f.address, append(arguments, uintptr(unsafe.Pointer(&status)))...)
	return object, f.failure(status)
}

// failure puts a status into words.
func (f *function) failure(status int32) error {
	switch status {
	case 0:
		return nil
	case memObjectAllocationFailure, outOfHostMemory:
		return fmt.Errorf("%w on the OpenCL device. %s", memory.ErrFull, memory.Grid.Remedy)
	}
	err := fmt.Errorf("the OpenCL device failed: %s gave error %d", f.name, status)
	if f.losesDevice(status) {
		return fmt.Errorf("%w; %w", err, backend.ErrLost)
	}
	return err
}

// losesDevice reports whether a status is how drivers tell of a kernel that has crashed, or that the system has
// stopped. The context, which lasts as long as the process, is then of no more use.
func (f *function) losesDevice(status int32) bool {
	waits := f == finish || f == enqueueReadBuffer || f == enqueueWriteBuffer
	switch status {
	case outOfResources:
		return waits
	case failureInWaitList, invalidCommandQueue, nvidiaKernelFault:
		return true
	}
	return false
}

// ask returns a list that a function fills in, after some arguments, or none if it fails. The function takes the room
// that there is, the list, and where to say how much room it needs.
func ask[E any](f *function, arguments ...uintptr) []E {
	var pins runtime.Pinner
	defer pins.Unpin()
	var needed uint64 // of which a function that counts in 32 bits sets the lower half
	pins.Pin(&needed)
	err := f.call(slices.Concat(arguments, []uintptr{0, 0, uintptr(unsafe.Pointer(&needed))})...)
	if err != nil || needed == 0 {
		return nil
	}
	list := make([]E, needed)
	pins.Pin(&list[0])
	err = f.call(slices.Concat(arguments, []uintptr{uintptr(needed), uintptr(unsafe.Pointer(&list[0])), 0})...)
	if err != nil {
		return nil
	}
	return list
}

// askText is ask for a string.
func askText(f *function, arguments ...uintptr) string {
	return strings.Trim(string(ask[byte](f, arguments...)), "\x00 \n")
}

// askNumber returns a property of a device, of 32 or 64 bits. It is 0 if the device does not say.
func askNumber(device, property uintptr) uint64 {
	var bytes [8]byte
	copy(bytes[:], ask[byte](getDeviceInfo, device, property))
	return binary.LittleEndian.Uint64(bytes[:])
}
