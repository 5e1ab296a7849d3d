package render

import (
	"cmp"
	"image/color"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func TestAutomaticRangeSuitsTheQuantity(t *testing.T) {
	for _, c := range []struct {
		name       string
		have, want [2]float64
	}{
		{scene.Potential, [2]float64{250, 290}, [2]float64{250, 290}},
		{scene.Potential, [2]float64{-5, 40}, [2]float64{-40, 40}},
		{scene.Potential, [2]float64{-40, 0}, [2]float64{-40, 0}},
		{scene.Density, [2]float64{5, 40}, [2]float64{0, 40}},
		{scene.Displacement, [2]float64{0, 40}, [2]float64{-40, 40}},
		{scene.Intensity, [2]float64{0, 0}, [2]float64{0, 1}},
		{scene.Strength, [2]float64{5, 40}, [2]float64{0, 40}},
		{"temperature", [2]float64{5, 40}, [2]float64{5, 40}},
		{"temperature", [2]float64{-5, 40}, [2]float64{-40, 40}},
	} {
		s := NewScale(scene.View{}, &field.Field{Name: c.name}, field.RangeOf(c.have[:]), 0, false)
		check.SameBits(t, c.name, []float64{s.Min, s.Max}, c.want[:])
	}
}

func TestTickLabels(t *testing.T) {
	for want, s := range map[string]Scale{
		"−2 −1 0 1 2 (mV)":                     {Kind: linear, Min: -0.002, Max: 0.002},
		"0 10 20 30 (mV from 1 MV)":            {Kind: linear, Min: 1e6, Max: 1e6 + 0.03},
		"10 20 50 100 200 500 (V)":             {Kind: log, Min: 7, Max: 510},
		"10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 10⁰ (V)":          {Kind: log, Min: 1e-8, Max: 1},
		"−10⁰ −10⁻¹ −10⁻² 0 10⁻² 10⁻¹ 10⁰ (V)": {Kind: symlog, Min: -1, Max: 1},
	} {
		count := 8
		if s.Kind == linear {
			count = 4
		}
		ticks, unit := s.ticks(count, "V")
		slices.SortFunc(ticks, func(a, b tick) int { return cmp.Compare(a.value, b.value) })
		got := ""
		for _, tick := range ticks {
			got += tick.label + " "
		}
		got += "(" + unit + ")"
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func monotonic(values []int) bool {
	falling := func(a, b int) int { return b - a }
	return values[0] != values[len(values)-1] && (slices.IsSorted(values) || slices.IsSortedFunc(values, falling))
}

func TestEveryColourMapIsDistinctFromNaNAndSteadyInLightness(t *testing.T) {
	properties := new(scene.View).Properties(scene.Membrane)
	colours := properties[slices.IndexFunc(properties, func(p scene.Property) bool { return p.Key == "colours" })]
	for _, name := range colours.Choices[1:] {
		p := palettes[name]()
		var greys []int
		for k := range 9 {
			greys = append(greys, int(color.GrayModel.Convert(p.at(float32(k)/8)).(color.Gray).Y))
		}
		if !monotonic(greys[:5]) || !monotonic(greys[4:]) {
			t.Errorf("%s has the greys %v", name, greys)
		}
		if slices.Contains(p.colours[:], nanColour) {
			t.Errorf("%s holds the colour of NaN", name)
		}
	}
}
