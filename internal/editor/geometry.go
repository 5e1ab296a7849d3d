package editor

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/physics"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

// Geometry returns that of the scene.
func (e *Editor) Geometry() *physics.Geometry { return physics.GeometryOf(e.scene.Geometry) }

// SetGeometry gives the scene another geometry, in one step. It keeps the picture as far as the geometry allows,
// and returns a sentence for each thing that it had to change.
func (e *Editor) SetGeometry(to *physics.Geometry) ([]string, error) {
	e.End()
	from := e.Geometry()
	if from == to {
		return nil, nil
	}
	c := conversion{Scene: e.scene}
	if from.Mirrored {
		c.unfold()
	}
	c.Geometry = to.Name
	c.removeWhatIsLacking(to)
	if to.OnlyOpen {
		c.openSides()
	}
	if to.OfBalls {
		c.makeBalls()
	}
	if to.Mirrored {
		c.fold()
	}
	if from.Endless != to.Endless && slices.ContainsFunc(c.Objects, hasCharge) {
		c.tell("Charges keep their numbers, in %s.", to.Unit("C/m"))
	}
	if c.Notes != "" {
		c.tell("The notes have not changed.")
	}
	if err := e.apply(c.Scene); err != nil {
		return nil, fmt.Errorf("the scene cannot be made %s: %w", to.Name, err)
	}
	remark := e.TakeRemark()
	if remark != "" {
		c.tell("%s.", remark)
	}
	e.putDownUselessTool()
	return c.changes, nil
}

// putDownUselessTool goes back to the first tool, if the scene can no longer hold what the present one makes.
func (e *Editor) putDownUselessTool() {
	if !e.Geometry().Has(e.Tool.Kind) {
		e.Tool = firstTool(e.scene.Physics)
	}
}

func hasCharge(o scene.Object) bool {
	return slices.ContainsFunc(o.Properties(), func(p scene.Property) bool { return p.Unit == "C/m" })
}

// conversion is a scene on its way to another geometry.
type conversion struct {
	scene.Scene
	changes []string
}

func (c *conversion) tell(format string, values ...any) {
	c.changes = append(c.changes, fmt.Sprintf(format, values...))
}

// tellOf says what has become of the objects at some indices, if there are any.
func (c *conversion) tellOf(indices []int, format string) {
	const most = 3
	if len(indices) == 0 {
		return
	}
	var names []string
	all := Describe(c.Scene)
	for _, k := range indices[:min(len(indices), most)] {
		names = append(names, all[k].Name)
	}
	list := strings.Join(names, ", ")
	if len(indices) > most {
		list += fmt.Sprintf(" and %d more", len(indices)-most)
	}
	c.tell(format, list)
}

func (c *conversion) where(is func(scene.Object) bool) []int {
	var indices []int
	for k, o := range c.Objects {
		if is(o) {
			indices = append(indices, k)
		}
	}
	return indices
}

func (c *conversion) removeWhatIsLacking(to *physics.Geometry) {
	lacking := c.where(func(o scene.Object) bool { return !to.Has(o.Kind()) })
	c.tellOf(lacking, "Removed, until you undo: %s.")
	c.Scene = c.Remove(lacking...)
}

func (c *conversion) openSides() {
	if c.Domain != c.Domain.WithSides(scene.Open) {
		c.Domain = c.Domain.WithSides(scene.Open)
		c.tell("The edges are now open.")
	}
}

// makeBalls turns loops into spheres, and charged shapes into lines or, if they have none, into balls.
func (c *conversion) makeBalls() {
	angular := c.where(func(o scene.Object) bool {
		loop, ok := o.(*scene.Loop)
		return ok && loop.Shape.Name() != "circle"
	})
	c.tellOf(angular, "Made round: %s.")
	rounded := map[int]scene.Object{}
	for _, k := range angular {
		loop := scene.Clone(c.Objects[k]).(*scene.Loop)
		loop.Shape = circleLike(loop.Figure().Bounds(), c.Domain)
		rounded[k] = loop
	}
	c.Scene = c.Replace(rounded)

	thick := c.where(func(o scene.Object) bool {
		charged, ok := o.(*scene.Charged)
		return ok && !charged.IsThin()
	})
	c.tellOf(thick, "Shrunk to a line or a ball: %s.")
	lines := map[int]scene.Object{}
	var solids []int
	var balls []scene.Entry
	for _, k := range thick {
		entry := c.Entry(k).Clone()
		charged := entry.Object.(*scene.Charged)
		makeThin(charged)
		if charged.IsThin() {
			lines[k] = charged
			continue
		}
		round := circleLike(charged.Figure().Bounds(), c.Domain)
		entry.Object = &scene.Charge{At: round.At, Q: charged.Q, Sigma: round.Radius / 2}
		solids = append(solids, k)
		balls = append(balls, entry)
	}
	c.Scene = c.Replace(lines).Remove(solids...).AddEntries(balls...)
}

// circleLike returns a circle of about the size of a box, and no smaller than a cell.
func circleLike(box field.Box, d scene.Domain) *scene.Circle {
	radius := max((box.Size().X+box.Size().Y)/4, d.Spacing())
	return &scene.Circle{At: tidy(box.Centre()), Radius: Rounded(radius, 3)}
}

// makeThin takes the width from a shape that has one.
func makeThin(c *scene.Charged) {
	for _, p := range c.Properties() {
		if strings.HasSuffix(p.Key, ".width") {
			*p.Numbers()[0] = 0
		}
	}
}

// fold makes the y axis the left side. If that would lose a body, it moves everything to the right of it instead.
func (c *conversion) fold() {
	d := &c.Domain
	left := c.where(liesLeft)
	lone := func(k int) bool { return !c.hasImageOf(c.Objects[k]) }
	if d.Max.X <= 0 || d.Min.X < 0 && slices.ContainsFunc(left, lone) {
		c.tell("Everything has moved by %s, so that the left edge is the axis.", units.Format(-d.Min.X, "m", 3))
		c.Scene = moved(c.Scene, c.where(func(scene.Object) bool { return true }), field.Point{X: -d.Min.X})
		d.Max.X = Rounded(d.Size().X, 14)
	} else {
		left = slices.DeleteFunc(left, lone)
		c.tellOf(left, "Now part of their mirror images: %s.")
		c.Scene = c.Remove(left...)
		d.Cells = cellsFor(d.Max.X, d.Spacing())
	}
	d.Min.X = 0
	if d.Right == scene.Periodic {
		d.Right = scene.Insulating
		c.tell("The outer edge is now insulating.")
	}
	d.Left = d.Right
	if c.AppliedField.X != 0 {
		c.AppliedField = field.Point{Y: Rounded(c.AppliedField.Norm(), 14)}
		c.tell("The applied field now lies along the axis.")
	}
}

func (c *conversion) hasImageOf(o scene.Object) bool {
	image := reflected(o)
	return slices.ContainsFunc(c.Objects, func(other scene.Object) bool { return looksAlike(other, image) })
}

// looksAlike reports whether two objects are the same, even if their shapes were drawn from different corners.
func looksAlike(a, b scene.Object) bool {
	shaped, isShaped := a.(scene.Shaped)
	if !isShaped || a.Kind() != b.Kind() {
		return scene.SameObject(a, b)
	}
	other := scene.Clone(b).(scene.Shaped)
	if other.Area().Shape.Name() != shaped.Area().Shape.Name() || boundsOf(a) != boundsOf(b) {
		return false
	}
	other.Area().Shape = shaped.Area().Shape
	return scene.SameObject(a, other)
}

func cellsFor(width, spacing float64) int {
	return int(min(max(math.Round(width/spacing), scene.MinCells), scene.MaxCells))
}

// unfold makes the mirror image of a turned scene real.
func (c *conversion) unfold() {
	d := &c.Domain
	d.Cells = cellsFor(2*d.Max.X, d.Spacing())
	d.Min.X = -d.Max.X
	d.Left = d.Right
	if d.Right == scene.Open {
		c.openSides()
	}
	widened := map[int]scene.Object{}
	var doubled []int
	var images []scene.Entry
	for k, o := range c.Objects {
		box := boundsOf(o)
		if whole, ok := continuedAcrossAxis(o); ok {
			widened[k] = whole
		} else if isTurned(o) && box.Min.X*box.Max.X >= 0 && box.Centre().X != 0 {
			image := c.Entry(k)
			image.Object = reflected(o)
			image.Name = ""
			image.Repeat.Step.X = 0 - image.Repeat.Step.X
			doubled = append(doubled, k)
			images = append(images, image)
		}
	}
	c.tellOf(doubled, "Now in two parts, one on each side: %s.")
	c.Scene = c.Replace(widened).AddEntries(images...)
}

// continuedAcrossAxis returns a rectangle or a level bar that starts on the axis as one that runs through it.
func continuedAcrossAxis(o scene.Object) (scene.Object, bool) {
	o = scene.Clone(o)
	ends := scene.Positions(o)
	shaped, ok := o.(scene.Shaped)
	if !ok || len(ends) != 2 {
		return nil, false
	}
	level := shaped.Area().Shape.Name() == "segment" && ends[0].Y == ends[1].Y
	for k, end := range ends {
		if end.X == 0 && (level || isRectangle(o)) {
			end.X = 0 - ends[1-k].X
			return o, true
		}
	}
	return nil, false
}
