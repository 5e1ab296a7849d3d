//go:build cuda

package gpu

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gorgonia.org/cu"
)

const (
	mostSpares = 64
	spareBytes = 512 << 20
	// spareLife is how long memory is kept from other programs, once this one has stopped freeing any.
	spareLife = 2 * time.Second
)

// spares is the memory of a GPU that has just been freed. The driver takes longer to allocate and free than a solve
// takes, and a sweep asks for the same sizes again at once.
//
// All work on a GPU is in one stream, so a block may be handed on while kernels that use it are still waiting.
type spares struct {
	mutex   sync.Mutex
	context cu.CUContext
	blocks  []buffer // the oldest first
	expiry  *time.Timer

	inUse atomic.Int64 // the bytes that all who have opened the GPU hold, besides
}

// allocate returns a block of at least so many bytes.
func (s *spares) allocate(bytes int) (buffer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	k := slices.IndexFunc(s.blocks, func(b buffer) bool { return b.bytes >= bytes && b.bytes <= bytes+bytes/8 })
	if k >= 0 {
		block := s.blocks[k]
		s.blocks = slices.Delete(s.blocks, k, k+1)
		return block, nil
	}
	pointer, err := cu.MemAlloc(int64(bytes))
	if err != nil && len(s.blocks) > 0 {
		if err := s.trim(0); err != nil {
			return buffer{}, err
		}
		pointer, err = cu.MemAlloc(int64(bytes))
	}
	return buffer{pointer, bytes}, err
}

// keep takes a block that is no longer used.
func (s *spares) keep(block buffer) error {
	if block.bytes > spareBytes {
		return cu.MemFree(block.pointer)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.blocks = append(s.blocks, block)
	if s.expiry == nil {
		s.expiry = time.AfterFunc(spareLife, s.expire)
	}
	s.expiry.Reset(spareLife)
	return s.trim(spareBytes)
}

// bytes returns what is being kept.
func (s *spares) bytes() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return totalBytes(s.blocks)
}

func totalBytes(blocks []buffer) int {
	total := 0
	for _, b := range blocks {
		total += b.bytes
	}
	return total
}

// trim frees the oldest blocks, until no more than so many bytes are left.
func (s *spares) trim(bytes int) error {
	for totalBytes(s.blocks) > bytes || len(s.blocks) > mostSpares {
		oldest := s.blocks[0]
		s.blocks = s.blocks[1:]
		if err := cu.MemFree(oldest.pointer); err != nil {
			return err
		}
	}
	return nil
}

// expire frees all blocks. A GPU that fails to do so reports that when it is next used.
func (s *spares) expire() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := cu.SetCurrentContext(s.context); err == nil {
		_ = s.trim(0)
	}
}
