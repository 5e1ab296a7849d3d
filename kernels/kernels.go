// Package kernels holds the CUDA kernels, and the PTX that "make ptx" compiles them to.
// The PTX is committed, so building Fieldlab needs no CUDA compiler, and running it only the driver.
package kernels

import "embed"

// PTX holds ptx/MODULE_float32.ptx and ptx/MODULE_float64.ptx for each module in the Makefile.
// The lessons have one file for both precisions.
//
//go:embed ptx/*.ptx
var PTX embed.FS
