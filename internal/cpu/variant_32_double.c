// go:build cgo

#define VECTOR_BYTES 32
#define REAL double
#include "variant.h"
