package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/mem"

	"fieldlab/internal/backend"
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

// chosenDevice takes what [devices.Choose] returns. It returns the device's name, and says why if that is the CPU for
// want of a GPU.
func (c *console) chosenDevice(device backend.Device, chosen string, whyCPU, err error) (string, error) {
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
	Alias      string `json:"alias,omitempty"`
	Backend    string `json:"backend"`
	Name       string `json:"name"`
	Float64    bool   `json:"float64"`
	ClockMHz   int    `json:"clock_mhz"`
	Memory     uint64 `json:"memory_bytes"`
	Threads    int    `json:"threads,omitempty"`
	Capability string `json:"compute_capability,omitempty"`
	OpenCL     string `json:"opencl_version,omitempty"`
}

func (d *devicesCommand) Run(c *console) error {
	all := []deviceInfo{processorInfo(c.ctx)}
	others, whyNone := devices.List()
	for _, other := range others {
		all = append(all, acceleratorInfo(other))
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

func acceleratorInfo(from devices.Info) deviceInfo {
	info := deviceInfo{
		Device:   from.Device,
		Alias:    from.Alias,
		Backend:  from.Backend,
		Name:     from.Name,
		Float64:  from.Float64,
		ClockMHz: from.ClockMHz,
		Memory:   from.MemoryBytes,
	}
	if from.Backend == devices.CUDA {
		info.Capability = from.Version
	} else {
		info.OpenCL = from.Version
	}
	return info
}

// processorInfo describes the CPU, as far as the system says.
func processorInfo(ctx context.Context) deviceInfo {
	info := deviceInfo{
		Device:  devices.CPU,
		Backend: devices.CPU,
		Float64: true,
		Threads: runtime.GOMAXPROCS(0),
	}
	name, clock := processorModel(ctx)
	info.Name = cmp.Or(strings.TrimSpace(name), runtime.GOARCH)
	info.ClockMHz = clock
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
	if d.OpenCL != "" {
		detail = "OpenCL " + d.OpenCL
	}
	if !d.Float64 {
		detail += ", no float64"
	}
	if d.Alias != "" {
		detail += ", also called " + d.Alias
	}
	return fmt.Sprintf("%-6s %s, %d MHz, %s, %s", d.Device, d.Name, d.ClockMHz, humanize.IBytes(d.Memory), detail)
}
