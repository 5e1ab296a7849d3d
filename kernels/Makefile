# Compiles the kernels to PTX. "make ptx", in the folder above, finds the compiler and calls this.
NVCC ?= nvcc
FLAGS = -std=c++17 -ptx -arch=compute_61
HEADERS = $(wildcard *.h *.cuh)

# These round as the CPU does, so a multiply and an add are never fused.
EXACT = array balls membrane strips tiles multigrid basis
# spectral0 is for any length, and spectralN for 2^N cells.
LOG_SIZES = 0 10 11 12 13

MODULES = $(EXACT) $(LOG_SIZES:%=spectral%)
all: $(MODULES:%=ptx/%_float32.ptx) $(MODULES:%=ptx/%_float64.ptx)
# The lessons mix precisions, so one module holds both.
all: ptx/lessons_float64.ptx

define precision
ptx/spectral%_$(1).ptx: spectral.cu $(HEADERS)
	$(NVCC) $(FLAGS) -DREAL=$(2) -DLOG_SIZE=$$* $$< -o $$@
ptx/%_$(1).ptx: %.cu $(HEADERS)
	$(NVCC) $(FLAGS) -DREAL=$(2) -fmad=false $$< -o $$@
endef
$(eval $(call precision,float32,float))
$(eval $(call precision,float64,double))
