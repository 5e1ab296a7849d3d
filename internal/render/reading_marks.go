package render

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/frame"
	"fieldlab/internal/geometry"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// readings returns those of some measures, just as they are listed.
func (o overlays) readings(measures ...Measure) []Reading {
	if o.frame.Report == nil {
		return nil
	}
	other := func(r Reading) bool { return !slices.Contains(measures, r.Measure) }
	return slices.DeleteFunc(Readings(o.frame.Scene, *o.frame.Report, nil), other)
}

// labelLoops writes Gauss's law above what can be seen of each loop.
func (o overlays) labelLoops() {
	if len(scene.All[*scene.Loop](o.scene)) == 0 { // they may be hidden
		return
	}
	loops := scene.All[*scene.Loop](o.frame.Scene)
	enclosed := o.readings(LoopCharge)
	for k, flux := range o.readings(LoopFlux) {
		text := "flux " + flux.Format(3)
		if !math.IsNaN(enclosed[k].Value) {
			text += ", encloses " + enclosed[k].Format(3)
		}
		if target, ok := o.targetText(k); ok && !(math.Abs(enclosed[k].Value) > 0) {
			text = target
		}
		var seen []field.Point
		figure := o.frame.Scene.FigureOf(loops[k])
		if isRing(o.frame.Scene, loops[k]) {
			figure = loops[k].Figure()
		}
		for _, edge := range figure.EdgesIn(o.Box, 0.2/o.Scale()) {
			seen = append(seen, edge.From, edge.To)
		}
		if seen != nil {
			box := geometry.BoundsOf(seen)
			o.tag(o.ToCanvas(pt(box.Centre().X, box.Max.Y)), -1, text)
		}
	}
}

// pull is a force, where it acts on the canvas.
type pull struct {
	Reading
	at     field.Point
	radius float64 // of the icon that is there
}

// forces draws an arrow on each charge and conductor, if the view asks for them, and returns them.
func (o overlays) forces() []pull {
	if !o.frame.Scene.View.Forces {
		return nil
	}
	pulls := o.pulls()
	strongest := 0.0
	for _, p := range pulls {
		strongest = max(strongest, p.Value)
	}
	longest := max(min(0.5*o.longestArrow(), 0.47*narrowestGap(pulls)), 1.1*o.Em)
	for _, p := range pulls {
		direction := flipped(p.Vector).Scale(1 / p.Value)
		tail := p.at.Add(direction.Scale(p.radius))
		length := max(longest*p.Value/strongest, 0.6*o.Em)
		o.arrow(tail, tail.Add(direction.Scale(length)), 0.38, amber, black)
	}
	return pulls
}

// narrowestGap returns the least room between two of a few bodies, which two arrows may have to share.
func narrowestGap(pulls []pull) float64 {
	gap := math.Inf(1)
	for k, p := range pulls[:min(len(pulls), 100)] {
		for _, other := range pulls[:k] {
			gap = min(gap, p.at.Sub(other.at).Norm()-p.radius-other.radius)
		}
	}
	return gap
}

func (o overlays) pulls() []pull {
	s := o.frame.Scene
	charges := scene.All[*scene.Charge](s)
	conductors := scene.All[*scene.Conductor](s)
	shapes := scene.All[*scene.Charged](s)
	radiusOf := chargeRadii(s, o.Em)
	var pulls []pull
	for _, r := range o.readings(Force, ChargedForce, ConductorForce) {
		switch {
		case !(r.Value > 0):
		case r.Measure == Force:
			c := charges[r.Object]
			pulls = append(pulls, pull{r, o.ToCanvas(c.At), radiusOf(c)})
		case r.Measure == ChargedForce:
			pulls = append(pulls, pull{r, o.ToCanvas(middleOf(s, shapes[r.Object])), 0})
		default:
			outline := o.frame.Report.Conductors[r.Object].Outline
			if !isBalanced(r.Value, outline) {
				at := pointOfAction(conductors[r.Object], outline, o.frame.Bounds)
				if isMirrored(s) && !isRing(s, conductors[r.Object]) {
					at.X = 0
				}
				pulls = append(pulls, pull{r, o.ToCanvas(at), 0})
			}
		}
	}
	return pulls
}

// pressure is σE/2, with which the field pulls on a surface.
func pressure(p frame.OutlinePoint) float64 { return p.Density * p.Field / 2 }

// isBalanced reports whether the pulls on a conductor's faces cancel, as far as the grid can tell.
func isBalanced(force float64, outline []frame.OutlinePoint) bool {
	total := 0.0
	for _, p := range outline {
		total += pressure(p) * p.Length
	}
	return force < total/200
}

// pointOfAction returns the middle of a conductor or, if that reaches a side, the place where it is pulled hardest.
func pointOfAction(c *scene.Conductor, outline []frame.OutlinePoint, domain field.Box) field.Point {
	box := c.Figure().Extent()
	inner := geometry.Grown(domain, -1e-6*domain.Size().X)
	if len(outline) == 0 || inner.Contains(box.Min) && inner.Contains(box.Max) {
		return c.Figure().Bounds().Centre()
	}
	highest := pressure(slices.MaxFunc(outline, func(p, q frame.OutlinePoint) int {
		return cmp.Compare(pressure(p), pressure(q))
	}))
	hardest := slices.DeleteFunc(slices.Clone(outline), func(p frame.OutlinePoint) bool {
		return pressure(p) < 0.99*highest
	})
	return hardest[len(hardest)/2].At
}

// labelForces gives their sizes, if there are few, on the side away from their arrows.
func (o overlays) labelForces(pulls []pull) {
	const most = 12
	if len(pulls) > most {
		return
	}
	for _, p := range pulls {
		opposite := math.Copysign(1.9, p.Vector.Y+0.01*p.Value)
		o.tag(p.at, opposite, units.Format(p.Value, p.Unit, 3))
	}
}
