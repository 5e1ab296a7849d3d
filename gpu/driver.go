//go:build cuda

package gpu

/*
#cgo LDFLAGS: -ldl
#include <cuda.h>
#include <dlfcn.h>

// gorgonia.org/cu calls cuInit as the program starts, and exits if that fails. This one takes the call.
CUresult cuInit(unsigned int flags) { return CUDA_SUCCESS; }

// Loads the driver, so that every other call can bind to it on first use. Returns -1 if there is none.
static int start_driver(void) {
	void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL);
	CUresult (*init)(unsigned int) = driver ? dlsym(driver, "cuInit") : 0;
	return init ? (int)init(0) : -1;
}

static CUresult launch(CUfunction f, int grid_x, int grid_y, int block_x, int block_y, int shared, void *argument) {
	return cuLaunchKernel(f, grid_x, grid_y, 1, block_x, block_y, 1, shared, 0, &argument, 0);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"sync"
	"unsafe"

	"gorgonia.org/cu"

	"fieldlab/internal/memory"
)

// sharedMemoryOptIn is the most shared memory that a block can ask for.
const sharedMemoryOptIn = cu.DeviceAttribute(C.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)

// precisionRatio is how many times faster arithmetic is in float32 than in float64.
const precisionRatio = cu.DeviceAttribute(C.CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)

var errFull = fmt.Errorf("%w on the GPU. %s", memory.ErrFull, memory.Grid.Remedy)

var startDriver = sync.OnceValue(func() error {
	code := C.start_driver()
	if code < 0 {
		return errors.New("no NVIDIA driver is installed")
	}
	return failure(C.CUresult(code))
})

// failure puts a result of the driver into words.
func failure(code C.CUresult) error {
	switch code {
	case C.CUDA_SUCCESS:
		return nil
	case C.CUDA_ERROR_NO_DEVICE:
		return errors.New("the NVIDIA driver sees no GPU")
	case C.CUDA_ERROR_OUT_OF_MEMORY:
		return errFull
	case C.CUDA_ERROR_UNSUPPORTED_PTX_VERSION:
		return errors.New("the NVIDIA driver is too old: Fieldlab needs version 550 or later")
	}
	var text *C.char
	C.cuGetErrorString(code, &text) // which leaves it null for a code that it does not know
	return faultOf(int(code), C.GoString(text))
}

// explain puts an error of gorgonia.org/cu, which is a bare code of an unexported type, into words.
func explain(err error) error {
	code := reflect.ValueOf(err)
	if code.CanInt() {
		return failure(C.CUresult(code.Int()))
	}
	return err
}

func handle(f cu.Function) C.CUfunction { return *(*C.CUfunction)(unsafe.Pointer(&f)) }

// launch starts a kernel whose one argument is a struct, which cu.Function.Launch cannot pass.
func launch(f cu.Function, grid, block image.Point, sharedBytes int, argument unsafe.Pointer) error {
	gridX, gridY := C.int(grid.X), C.int(grid.Y)
	blockX, blockY := C.int(block.X), C.int(block.Y)
	return failure(C.launch(handle(f), gridX, gridY, blockX, blockY, C.int(sharedBytes), argument))
}

func allowSharedMemory(f cu.Function, bytes int) error {
	return failure(C.cuFuncSetAttribute(handle(f), C.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, C.int(bytes)))
}
