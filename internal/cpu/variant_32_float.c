// go:build cgo

#define VECTOR_BYTES 32
#define REAL float
#include "variant.h"
