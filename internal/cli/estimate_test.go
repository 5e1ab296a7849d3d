package cli

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"testing"

	"fieldlab/internal/check"
)

// structure returns a JSON value as it prints, without its numbers.
func structure(value any) string {
	return regexp.MustCompile(`-?\d[\d.e+-]*|<nil>`).ReplaceAllString(fmt.Sprint(value), "#")
}

func TestErrorsRepeatTheStructureOfReadingsThatDoNotChange(t *testing.T) {
	t.Chdir(t.TempDir())
	createScene(t, "cable.toml", `domain = { cells = 47, boundary = "insulating" }
		[[conductor]]; potential = 1; circle = { at = [0.01, 0], radius = 0.1 }
		[[conductor]]; potential = 0; outside = true; circle = { at = [0.01, 0], radius = 0.45 }
		[[charge]]; at = [0.28, 0]; q = 1e-12; sigma = 0.025
		[[probe]]; at = [0, 0.2]
		[[loop]]; circle = { at = [0, 0], radius = 0.17 }`)
	check.EachDevice(t, func(t *testing.T, device string) {
		line := "run cable.toml --capacitance --device " + device
		plain, r := ask(t, line), ask(t, line+" --error")
		for _, key := range []string{"probes", "energy", "charges", "conductors", "loops", "capacitance"} {
			if !reflect.DeepEqual(plain.get(key), r.get(key)) {
				t.Errorf("%s changes from %v to %v", key, plain.get(key), r.get(key))
			}
			want := structure(r.get(key))
			if structure(r.get("error."+key)) != want || structure(r.get("extrapolated."+key)) != want {
				t.Errorf("%s has the errors %v", key, r.get("error."+key))
			}
		}
		exact := 2 * math.Pi * epsilon0 / math.Log(4.5)
		bar, _ := r.get("error.capacitance.value").(float64)
		r.near("error.capacitance.value", 0, 0.005*exact)
		r.near("capacitance.value", exact, 2*bar)
		r.near("extrapolated.capacitance.value", exact, bar/2)
		r.has("error.conductors.0.potential=0", "warnings=[]")
		wantIn(t, succeed(t, line+" --error"), "conductor 1: 1 V, ", " ± ", "33, 47, 66 and 94 cells")
	})
}

func TestModesAndWavesHaveErrors(t *testing.T) {
	amongSamples(t)
	r := ask(t, "modes drum.toml --count 1 --error")
	r.near("extrapolated.frequencies.0", math.Sqrt2/2, 1e-6)
	miss := math.Sqrt2 / 2 * (math.Pi / 32) * (math.Pi / 32) / 24
	r.near("error.frequencies.0", 1.25*miss, 0.25*miss)
	wantIn(t, succeed(t, "modes drum.toml --count 1 --error"), "  1  706.8 ± 0.4 mHz")

	r = ask(t, "run drum.toml --time 0.25 --error")
	time, _ := r.get("time").(float64)
	r.near("extrapolated.probes.0.value", math.Cos(math.Pi*math.Sqrt2*time), 2e-5)
}
