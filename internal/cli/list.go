package cli

import (
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"fieldlab/assets"
	"fieldlab/gpu"
	"fieldlab/internal/devices"
	"fieldlab/internal/document"
)

type examplesCommand struct {
	Name string `arg:"" optional:"" help:"Print this example's scene file."`
	JSON bool   `name:"json" help:"Print JSON."`
}

func (e *examplesCommand) Run(c *console) error {
	if e.Name != "" {
		return e.show(c)
	}
	var all []object
	for _, example := range assets.Examples() {
		about, err := describe(example)
		if err != nil {
			return err
		}
		if all = append(all, about); !e.JSON {
			c.printf("%-28s %s: %s\n", example.Name, example.Topic, about["title"])
		}
	}
	if e.JSON {
		return c.printJSON(object{"examples": all})
	}
	return nil
}

func (e *examplesCommand) show(c *console) error {
	example, ok := document.FindExample(e.Name)
	if !ok {
		return fmt.Errorf(`there is no example %q ("fieldlab examples" lists them)`, e.Name)
	}
	if !e.JSON {
		c.printf("%s", example.Text)
		return nil
	}
	about, err := describe(example)
	if err != nil {
		return err
	}
	about["scene"] = example.Text
	return c.printJSON(about)
}

func describe(e assets.Example) (object, error) {
	d, err := document.OfExample(e)
	return object{"name": e.Name, "topic": e.Topic, "title": d.Scene.Title, "physics": d.Scene.Physics}, err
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
	all := []deviceInfo{{Device: devices.CPU, Name: runtime.GOARCH, Threads: runtime.GOMAXPROCS(0)}}
	if infos, err := cpu.InfoWithContext(c.ctx); err == nil && len(infos) > 0 {
		all[0].Name, all[0].ClockMHz = infos[0].ModelName, int(infos[0].Mhz)
	}
	if memory, err := mem.VirtualMemory(); err == nil {
		all[0].Memory = memory.Total
	}
	gpus, whyNone := gpu.Devices()
	for k, g := range gpus {
		all = append(all, deviceInfo{devices.Numbered(k), g.Name, g.ClockMHz, g.MemoryBytes, 0, fmt.Sprintf("%d.%d", g.Major, g.Minor)})
	}
	if whyNone != nil {
		defer fmt.Fprintln(c.Err, "No GPU:", whyNone)
	}
	if d.JSON {
		return c.printJSON(object{"devices": all})
	}
	for _, info := range all {
		detail := fmt.Sprint(info.Threads, " threads")
		if info.Capability != "" {
			detail = "compute capability " + info.Capability
		}
		c.printf("%-6s %s, %d MHz, %s, %s\n", info.Device, info.Name, info.ClockMHz, humanize.IBytes(info.Memory), detail)
	}
	return nil
}
