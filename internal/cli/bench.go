package cli

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/bench"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

type benchCommand struct {
	Case      []string          `placeholder:"CASE" help:"wave, poisson, walls, open, tank, multigrid or frame; repeatable. By default wave and poisson."`
	Cells     []int             `placeholder:"N" help:"Cells each way; repeatable. By default 1024 and 4096, and on a GPU 8192."`
	Precision []field.Precision `placeholder:"P" help:"float32 or float64. By default both."`
	Device    string            `default:"auto" help:"auto, cpu, gpu or gpu:N."`
	JSON      bool              `name:"json" help:"Print one JSON object a line."`
}

func (b *benchCommand) check() error {
	for k, name := range b.Case {
		if b.Case[k] = strings.ToLower(name); !slices.Contains(bench.Cases, b.Case[k]) {
			return fmt.Errorf("--case is %q, and must be one of %s", name, strings.Join(bench.Cases, ", "))
		}
	}
	if slices.ContainsFunc(b.Cells, func(n int) bool { return n < scene.MinCells || n > scene.MaxCells }) {
		return fmt.Errorf("--cells must be from %d to %d", scene.MinCells, scene.MaxCells)
	}
	return nil
}

func orElse[T any](list []T, otherwise ...T) []T {
	if len(list) == 0 {
		return otherwise
	}
	return list
}

func (b *benchCommand) Run(c *console) error {
	if err := b.check(); err != nil {
		return err
	}
	device, err := c.chooseDevice(b.Device)
	if err != nil {
		return err
	}
	for _, name := range orElse(b.Case, "wave", "poisson") {
		for _, n := range orElse(b.Cells, bench.Sizes(name, device)...) {
			for _, p := range orElse(b.Precision, field.Float32, field.Float64) {
				rows, err := bench.Run(c.ctx, name, n, device, p)
				if err == nil {
					err = b.print(c, rows)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *benchCommand) print(c *console, rows []bench.Row) error {
	for _, row := range rows {
		result := fmt.Sprint(row.MS, " ms")
		if row.GCells > 0 {
			result = fmt.Sprint(row.GCells, " Gcell/s")
		}
		if !b.JSON {
			c.printf("%-9s %5d² %s/%s  %-14s %s\n", row.Case, row.N, row.Device, row.Precision, result, row.Scene)
		} else if err := c.printJSON(row); err != nil {
			return err
		}
	}
	return nil
}
