package bench

import (
	"fmt"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
)

// eachJob runs a benchmark on each device and in each precision, on the first grid that a case is measured on there.
// That lets the flags of go test profile and trace the case.
func eachJob(b *testing.B, name string, benchmark func(b *testing.B, j job)) {
	for _, device := range []string{devices.CPU, devices.GPU} {
		for _, p := range Precisions(name, device) {
			b.Run(fmt.Sprint(device, "/", p), func(b *testing.B) {
				if device == devices.GPU {
					check.NeedGPU(b)
				}
				b.ReportAllocs()
				engine := simulation.Engine{Device: device, Precision: p}
				benchmark(b, job{name: name, cells: Sizes(name, device)[0], engine: engine})
			})
		}
	}
}

func BenchmarkCoax(b *testing.B)  { benchmarkCable(b, coax()) }
func BenchmarkWires(b *testing.B) { benchmarkCable(b, twoWires()) }

func benchmarkCable(b *testing.B, c cable) {
	eachJob(b, "multigrid", func(b *testing.B, j job) {
		check.Must(j.solveCable(b.Context(), c))(b) // which loads the kernels
		for b.Loop() {
			check.Must(j.solveCable(b.Context(), c))(b)
		}
	})
}

func BenchmarkFrame(b *testing.B) {
	for _, a := range activities() {
		b.Run(a.name, func(b *testing.B) {
			eachJob(b, "frame", func(b *testing.B, j job) { benchmarkFrame(b, j, a) })
		})
	}
}

func benchmarkFrame(b *testing.B, j job, a activity) {
	w := openWindow(a.scene.WithCells(j.cells), j.engine)
	defer w.runner.Close()
	check.OK(b, w.settle())
	for b.Loop() {
		check.OK(b, w.showNext(true))
	}
	b.ReportMetric(float64(w.last.Scene.Domain.Cells), "cells")
}
