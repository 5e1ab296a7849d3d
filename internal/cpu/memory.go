package cpu

import (
	"runtime/debug"
	"unsafe"

	"fieldlab/internal/memory"
)

func (device[T]) Available() uint64 { return memory.Host{}.Available() }
func (device[T]) IsHost() bool      { return true }

func sizeOf[T float]() int { return int(unsafe.Sizeof(T(0))) }

// large is the size in bytes from which a buffer is worth huge pages, and worth giving back at once.
const large = 8 << 20

// aligned returns n zeros that start on a cache line, with a spare line before them and another after,
// into which vector loads may stray.
func aligned[T float](n int) []T {
	const line = 64
	spare := line / sizeOf[T]()
	buffer := make([]T, n+3*spare)
	skip := int(-uintptr(unsafe.Pointer(&buffer[0]))%line) / sizeOf[T]()
	bytes := n * sizeOf[T]()
	if bytes >= large {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), bytes))
	}
	return buffer[skip+spare:][:n]
}

// staggered returns an array like a, whose rows start at other places in a page than the same rows of a and their
// neighbours. A processor tells loads from recent stores by that place, so a step would wait on false matches.
func (a *array[T]) staggered() *array[T] {
	const page = 4096
	size := sizeOf[T]()
	stagger := page / 4
	turn := a.pitch * size % (page / 2) // from one row to the next
	if turn > page/8 && turn < 3*page/8 {
		stagger = page / 2
	}
	buffer := aligned[T](len(a.data) + page/size)
	apart := uintptr(unsafe.Pointer(&a.data[0])) - uintptr(unsafe.Pointer(&buffer[0]))
	skip := int((apart+uintptr(stagger))%page) / size
	return &array[T]{a.nx, a.ny, a.pitch, buffer[skip:][:len(a.data)]}
}

// release drops a buffer. A large one goes back to the system before anything else can be allocated.
func release[T float](buffer *[]T) {
	bytes := len(*buffer) * sizeOf[T]()
	*buffer = nil
	if bytes >= 4*large {
		debug.FreeOSMemory()
	}
}
