package memory

// The GNU C library maps 64 MiB of addresses for each thread that calls malloc, as every thread of a cgo program does
// when it starts. Under ulimit -v that would take, at any moment, what had been counted as free. The limit is set
// from C because the first threads start before any Go code runs.

/*
#include <malloc.h>
#include <sys/resource.h>

__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	struct rlimit limit;
	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
		mallopt(M_ARENA_MAX, 1);
	}
#endif
}
*/
import "C"
