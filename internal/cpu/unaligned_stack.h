// On Windows GCC aligns the stack to 16 bytes only, yet spills wider vectors with moves that fault unless they are
// aligned (its bug 54412). So the assembler is told to write the unaligned move in place of each, which is as quick.
// Its option -muse-unaligned-vector-move does the same, but cgo does not allow that in a source file.
#if defined(_WIN32) && !defined(__clang__) && VECTOR_BYTES > 16

#define ASSEMBLE_AS(aligned, unaligned) \
    __asm__(".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm")

ASSEMBLE_AS(vmovaps, vmovups);
ASSEMBLE_AS(vmovapd, vmovupd);
ASSEMBLE_AS(vmovdqa, vmovdqu);
ASSEMBLE_AS(vmovdqa32, vmovdqu32);
ASSEMBLE_AS(vmovdqa64, vmovdqu64);

#endif
