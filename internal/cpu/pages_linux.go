package cpu

import "golang.org/x/sys/unix"

// adviseHugePages spares the transforms, which stride across a whole array, most of their TLB misses.
func adviseHugePages(buffer []byte) {
	_ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) // only advice
}
