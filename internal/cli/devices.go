package cli

import (
	"context"
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
	"fieldlab/sim/field"
)

type deviceFlags struct {
	Device    string          `default:"auto" help:"${device_help}"`
	Precision field.Precision `default:"float64" placeholder:"float64" help:"float32 or float64."`
}

func (f deviceFlags) engine() simulation.Engine {
	return simulation.Engine{Device: f.Device, Precision: f.Precision}
}

// chooseDevice returns the device that a name leads to, and says why if that is the CPU for want of a GPU.
func (c *console) chooseDevice(name string) (string, error) {
	device, chosen, whyCPU, err := devices.Choose(name, field.Float64)
	if err != nil {
		return "", err
	}
	device.Close()
	c.explainCPU(whyCPU)
	return chosen, nil
}

type devicesCommand struct {
	JSON bool `name:"json" help:"List them as JSON."`
}

type deviceInfo struct {
	Device     string `json:"device"`
	Name       string `json:"name"`
	ClockMHz   int    `json:"clock_mhz"`
	Memory     uint64 `json:"memory_bytes"`
	Threads    int    `json:"threads,omitempty"`
	Capability string `json:"compute_capability,omitempty"`
}

func (d *devicesCommand) Run(c *console) error {
	all := []deviceInfo{processorInfo(c.ctx)}
	gpus, whyNone := devices.GPUs()
	for k, g := range gpus {
		all = append(all, deviceInfo{
			Device:     devices.Numbered(k),
			Name:       g.Name,
			ClockMHz:   g.ClockMHz,
			Memory:     g.MemoryBytes,
			Capability: fmt.Sprintf("%d.%d", g.Major, g.Minor),
		})
	}
	if whyNone != nil {
		defer fmt.Fprintln(c.Err, "No GPU:", whyNone)
	}
	if d.JSON {
		return c.printJSON(object{"devices": all})
	}
	for _, info := range all {
		c.printf("%s\n", info)
	}
	return nil
}

// processorInfo describes the CPU, as far as the system says.
func processorInfo(ctx context.Context) deviceInfo {
	info := deviceInfo{Device: devices.CPU, Name: runtime.GOARCH, Threads: runtime.GOMAXPROCS(0)}
	processors, err := cpu.InfoWithContext(ctx)
	if err == nil && len(processors) > 0 {
		info.Name = processors[0].ModelName
		info.ClockMHz = int(processors[0].Mhz)
	}
	memory, err := mem.VirtualMemory()
	if err == nil {
		info.Memory = memory.Total
	}
	return info
}

func (d deviceInfo) String() string {
	detail := fmt.Sprint(d.Threads, " threads")
	if d.Capability != "" {
		detail = "compute capability " + d.Capability
	}
	return fmt.Sprintf("%-6s %s, %d MHz, %s, %s", d.Device, d.Name, d.ClockMHz, humanize.IBytes(d.Memory), detail)
}
