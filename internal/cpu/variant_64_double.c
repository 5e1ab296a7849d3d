// go:build cgo

#define VECTOR_BYTES 64
#define REAL double
#include "variant.h"
