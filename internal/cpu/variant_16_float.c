// go:build cgo

#define VECTOR_BYTES 16
#define REAL float
#include "variant.h"
