// go:build cgo

#define VECTOR_BYTES 16
#define REAL double
#include "variant.h"
