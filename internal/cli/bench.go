package cli

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/bench"
	"fieldlab/internal/devices"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type benchCommand struct {
	Case  []string `placeholder:"CASE" help:"${case_help}"`
	Scene []string `placeholder:"SCENE" sep:"none" help:"A membrane scene whose steps are timed; repeatable."`
	Cells []int    `placeholder:"N" help:"Cells each way; repeatable. By default 1024 and 4096, and on a GPU 8192."`

	Precision []field.Precision `placeholder:"P" help:"float32 or float64. By default both."`
	Device    string            `default:"auto" help:"auto, cpu, gpu, gpu:N, opencl or opencl:N."`
	JSON      bool              `name:"json" help:"Print one JSON object a line."`
}

func (b *benchCommand) Run(c *console) error {
	if err := b.check(); err != nil {
		return err
	}
	finest := field.Float32
	if slices.Contains(b.Precision, field.Float64) {
		finest = field.Float64
	}
	device, err := c.chosenDevice(devices.Choose(b.Device, finest))
	if err != nil {
		return err
	}
	for _, name := range b.Scene {
		if err := b.runScene(c, name, device); err != nil {
			return err
		}
	}
	if len(b.Scene) > 0 && len(b.Case) == 0 {
		return nil
	}
	for _, name := range orElse(b.Case, "wave", "poisson") {
		if err := b.runCase(c, strings.ToLower(name), device); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchCommand) check() error {
	for _, name := range b.Case {
		if !slices.Contains(bench.Cases, strings.ToLower(name)) {
			return fmt.Errorf("--case is %q, and must be one of %s", name, strings.Join(bench.Cases, ", "))
		}
	}
	for _, cells := range b.Cells {
		if cells < scene.MinCells || cells > scene.MaxCells {
			return fmt.Errorf("--cells must be from %d to %d", scene.MinCells, scene.MaxCells)
		}
	}
	return nil
}

// runCase times one case at each size and precision.
func (b *benchCommand) runCase(c *console, name, device string) error {
	for _, cells := range orElse(b.Cells, bench.Sizes(name, device)...) {
		for _, precision := range orElse(b.Precision, bench.Precisions(name, device)...) {
			rows, err := bench.Run(c.ctx, name, cells, device, precision)
			if err != nil {
				return err
			}
			for _, row := range rows {
				if err := b.print(c, row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// runScene times a scene at each size and precision.
func (b *benchCommand) runScene(c *console, name, device string) error {
	d, err := openScene(c, name)
	if err != nil {
		return err
	}
	for _, cells := range orElse(b.Cells, d.Scene.Domain.Cells) {
		for _, precision := range orElse(b.Precision, bench.Precisions("scene", device)...) {
			row, err := bench.Scene(c.ctx, d.Scene.WithCells(cells), device, precision)
			if err != nil {
				return fmt.Errorf("%s: %w", d.Name, err)
			}
			row.Scene = d.Name
			if err := b.print(c, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func orElse[T any](list []T, otherwise ...T) []T {
	if len(list) == 0 {
		return otherwise
	}
	return list
}

func (b *benchCommand) print(c *console, row bench.Row) error {
	if b.JSON {
		return c.printJSON(row)
	}
	result := fmt.Sprint(row.MS, " ms")
	if row.GCells > 0 {
		result = fmt.Sprint(row.GCells, " Gcell/s")
	}
	if row.Draft {
		row.Scene += " (draft quality)"
	}
	c.printf("%-9s %5d² %s/%s  %-14s %s\n", row.Case, row.N, row.Device, row.Precision, result, row.Scene)
	return nil
}
