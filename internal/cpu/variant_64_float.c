// go:build cgo

#define VECTOR_BYTES 64
#define REAL float
#include "variant.h"
