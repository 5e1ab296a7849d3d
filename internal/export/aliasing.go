package export

import (
	"fmt"
	"math"

	"fieldlab/internal/frame"
	"fieldlab/internal/model"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// smoothFrames is how many frames a period needs for the eye to follow its crests with ease. Two or fewer alias.
const smoothFrames = 6

// Aliasing warns if an animation of a frame's scene, to some end, has too few frames to show how its waves move.
func (o Options) Aliasing(f *frame.Frame, end float64) []string {
	const effect = "so its crests will seem to stand still, crawl or run backwards"
	if o.Loop && o.Frames <= 2 {
		return []string{fmt.Sprintf("the loop aliases, %s: use at least %d frames", effect, smoothFrames)}
	}
	frequency := fastestSwing(f)
	periods := (end - o.FromTime) * frequency
	apart := periods / float64(o.Frames-1)
	if o.Loop || o.Frames < 2 || apart < 0.5 {
		return nil
	}
	hertz := units.Format(frequency, "Hz", 3)
	fault := fmt.Sprintf("the animation aliases: its frames are %.2g periods of %s apart, %s", apart, hertz, effect)
	remedy := fmt.Sprintf("Start it at %g s", latestStart(end, float64(o.Frames-1)/smoothFrames/frequency))
	needed := math.Ceil(smoothFrames*periods) + 1
	if needed <= MaxFrames {
		remedy += fmt.Sprintf(", or use %.0f frames", needed)
	}
	if _, err := loopFrequency(f.Scene); err == nil {
		remedy += ", or make it a loop"
	}
	return []string{fault + ". " + remedy}
}

// AvoidAliasing chooses the start and the frames of an animation to some end. It films the whole run if a few more
// frames than usual are enough for that, and otherwise the last periods.
func (o *Options) AvoidAliasing(f *frame.Frame, end float64) {
	const mostFrames, lastFrames, lastPeriods = 150, 32, 4
	frequency := fastestSwing(f)
	needed := math.Ceil(smoothFrames*end*frequency) + 1
	if needed <= mostFrames {
		o.FromTime = 0
		o.Frames = max(UsualFrames, int(needed))
		return
	}
	o.FromTime = latestStart(end, (lastPeriods-float64(lastPeriods)/lastFrames)/frequency)
	o.Frames = lastFrames
}

// latestStart returns a round time that is nearly a span before an end, and no more.
func latestStart(end, span float64) float64 {
	exponent := int(math.Floor(math.Log10(span))) - 1
	return units.Shift(math.Ceil(units.Shift(end-span, -exponent)), exponent)
}

// fastestSwing returns the highest frequency that stands out in what a frame shows, in Hz, or 0 if nothing swings.
func fastestSwing(f *frame.Frame) float64 {
	s := f.Scene
	if !isInstant(s.View.Field) {
		return 0
	}
	m := model.NewMembrane(s)
	frequency := 0.0
	// The spectrum of a Gaussian bump in a plane is strongest at the wavenumber 1/σ.
	ofBump := func(at field.Point, sigma float64) float64 { return m.SpeedAt(at) / (2 * math.Pi * sigma) }
	for _, object := range s.Objects {
		switch v := object.(type) {
		case *scene.Source:
			const mostDoppler = 4 // which bounds the shift ahead of a source that is as fast as its waves
			frequency = max(frequency, v.Frequency/max(1-v.Velocity.Norm()/m.Slowest, 1.0/mostDoppler))
		case *scene.Pluck:
			frequency = max(frequency, ofBump(v.At, v.Sigma))
		case *scene.Strike:
			frequency = max(frequency, ofBump(v.At, v.Sigma))
		}
	}
	if frequency == 0 && !s.View.Spectrum { // a mode, or a shape that the user has given
		frequency = m.Fastest * meanWavenumber(f.Field) / (2 * math.Pi)
	}
	return frequency
}

// meanWavenumber returns √(Σ|∇u|² / Σu²), or 0 for a field at rest. A step to exactly 0 is a wall's, and is left out.
func meanWavenumber(u *field.Field) float64 {
	var slopes, squares float64
	add := func(a, b, step float64) {
		if a != 0 && b != 0 {
			slopes += (b - a) * (b - a) / (step * step)
		}
	}
	for j := range u.Y.N - 1 {
		row, above := u.Row(j), u.Row(j+1)
		for i, v := range row[:u.X.N-1] {
			squares += v * v
			add(v, row[i+1], u.X.Step)
			add(v, above[i], u.Y.Step)
		}
	}
	wavenumber := math.Sqrt(slopes / squares)
	if math.IsNaN(wavenumber) || math.IsInf(wavenumber, 0) {
		return 0
	}
	return wavenumber
}
