package ui

import (
	"bytes"
	"image/gif"
	"math"
	"os"
	"reflect"
	"testing"

	"fyne.io/fyne/v2/widget"

	"fieldlab/internal/check"
	"fieldlab/internal/editor"
	"fieldlab/internal/physics"
	"fieldlab/internal/workspace"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func (u *user) seek(time float64) {
	u.t.Helper()
	s := u.panels.scrubber
	s.SetValue(time / s.end)
	s.DragEnd()
	u.until("the time is reached", func() bool { return math.Abs(u.frame().Time-time) < 0.01*s.end })
	u.refresh()
}

func wallIn(s scene.Scene) field.Point { return *scene.Positions(scene.All[*scene.Wall](s)[0])[0] }

// film returns the pictures of an animation of the run so far.
func (u *user) film() *gif.GIF {
	order, _ := u.exporter.newOrder()
	order.Choose(workspace.Subject{Content: workspace.Animation})
	order.Extension = ".gif"
	order.Frames = 3
	order.Duration = 0.9
	check.OK(u.t, order.Settle())
	check.Must(order.Fulfil(u.t.Context(), u.Run, u.path("film.gif"), func(float64) {}))(u.t)
	data := check.Must(os.ReadFile(u.path("film.gif")))(u.t)
	return check.Must(gif.DecodeAll(bytes.NewReader(data)))(u.t)
}

func TestTheTimelineReplaysAWallAndGoesOnFromThere(t *testing.T) {
	u := newUser(t, physics.Membrane)
	u.Run.SetPlaying(false)
	wall := &scene.Wall{Region: scene.Region{Shape: &scene.Circle{At: at(0.2, 0.2), Radius: 0.08}}, Side: scene.Fixed}
	u.change(func(s *scene.Scene) { *s = s.Add(wall) })
	u.press("Home")
	u.settle()
	u.until("it is back at the start", func() bool { return u.frame().Step == 0 })
	still := u.film()
	u.Draft.Use(editor.SelectTool)
	u.seek(0.6)
	u.drag(at(0.2, 0.2), at(0.2, -0.2))
	u.settle()
	u.seek(0.9)
	replayed := u.film()
	if !reflect.DeepEqual(still.Image[1], replayed.Image[1]) || reflect.DeepEqual(still.Image[2], replayed.Image[2]) {
		t.Error("the film does not move the wall when the user did")
	}

	u.seek(0.3)
	if wallIn(u.panels.field.figure().Scene).Y < 0 || wallIn(u.scene()).Y > 0 {
		t.Error("the old moment does not show the wall where it was")
	}
	u.expectStatus("replays", widget.MediumImportance)
	step := u.frame().Step
	u.press(";")
	u.until("it has stepped back", func() bool { return u.frame().Step == step-1 })

	u.drag(at(0.2, 0.2), at(-0.2, 0.2))
	u.settle()
	check.Near(t, "the wall that was seen and dragged", wallIn(u.frame().Scene).X, -0.2, 0.01)
	if u.Run.Status.Replayed || u.Run.Status.Reached != u.frame().Time || u.frame().Step != step-1 {
		t.Errorf("the run goes on from step %d, and has reached %g", u.frame().Step, u.Run.Status.Reached)
	}
}
