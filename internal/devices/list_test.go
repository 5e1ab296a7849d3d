package devices

import (
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/opencl"
)

func TestGPUsAreNumberedWithCUDAsCardsFirst(t *testing.T) {
	others := []opencl.Info{{Name: "GeForce", GPU: true, NVIDIA: true}, {Name: "Iris", GPU: true}, {Name: "PoCL"}}
	for _, c := range []struct {
		cards  []Card
		others []opencl.Info
		gpus   int
		want   string
	}{
		{[]Card{{Name: "GeForce"}}, others, 2, "gpu= GeForce, gpu:1=opencl:1 Iris, opencl= GeForce, opencl:2= PoCL"},
		{nil, others, 2, "gpu=opencl GeForce, gpu:1=opencl:1 Iris, opencl:2= PoCL"},
		{nil, others[2:], 0, "opencl= PoCL"},
	} {
		all := listed(c.cards, c.others)
		var names []string
		for _, d := range all {
			names = append(names, fmt.Sprintf("%s=%s %s", d.Device, d.Alias, d.Name))
		}
		if strings.Join(names, ", ") != c.want || CountGPUs(all) != c.gpus {
			t.Errorf("got %q with %d GPUs, want %q with %d", names, CountGPUs(all), c.want, c.gpus)
		}
	}
}

func TestNamesHaveOneSpelling(t *testing.T) {
	padded := " OpenCL "
	for name, want := range map[string]string{
		padded: "opencl", "opencl:0": "opencl", "opencl:02": "opencl:2", "GPU:0": "gpu", "gpu:1": "gpu:1",
		"Auto": "auto", "opencl:": "", "opencl:-1": "", "cpu:1": "", "cl": "", "": "",
	} {
		got, err := Canonical(name)
		if got != want || (err == nil) != (want != "") {
			t.Errorf("%q is %q, with the error %v", name, got, err)
		}
	}
}
