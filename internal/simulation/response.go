package simulation

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"fieldlab/internal/frame"
	"fieldlab/internal/memory"
	"fieldlab/internal/model"
	"fieldlab/internal/physics"
	"fieldlab/internal/physics/solver"
	"fieldlab/sim/scene"
)

// MaxPoints is the most frequencies that a response may have.
const MaxPoints = 100_000

// Band is some evenly spaced frequencies, both ends included.
type Band struct {
	From, To float64 // Hz
	Points   int
}

// Check reports what is wrong with the band, if anything.
func (b Band) Check() error {
	switch {
	case !(b.From >= 1e-100 && b.To <= 1e100):
		return errors.New("the frequencies must be finite, and greater than 0")
	case b.To < b.From:
		return errors.New("the frequencies must run from a lower one to a higher one")
	case b.Points < 1 || b.Points > MaxPoints:
		return fmt.Errorf("there must be from 1 to %d points", MaxPoints)
	case b.Points == 1 && b.From != b.To:
		return errors.New("one point cannot lie at both ends: ask for two or more, or make the ends the same")
	}
	return nil
}

// Frequencies lists those of a valid band.
func (b Band) Frequencies() []float64 {
	frequencies := make([]float64, b.Points)
	for k := range frequencies {
		frequencies[k] = b.From + (b.To-b.From)*float64(k)/float64(max(b.Points-1, 1))
	}
	frequencies[b.Points-1] = b.To
	return frequencies
}

// CheckResponse reports why a scene has no response to measure, if it has none.
func CheckResponse(s scene.Scene) error {
	switch {
	case !physics.Of(s.Physics).Has(new(scene.Source).Kind()):
		return fmt.Errorf("only a membrane has a response, and this scene is %s", s.Physics)
	case len(model.SoundingSources(s)) == 0:
		return errors.New("a response needs a source to drive the membrane: add one")
	case len(scene.All[*scene.Probe](s)) == 0:
		return errors.New("a response is read at the probes: add one")
	}
	return nil
}

// Survey is a response, with how it was computed.
type Survey struct {
	*frame.Response
	Engine  Engine
	WhyCPU  error
	Timings Timings
}

// Response returns the steady state at each probe, with each frequency of a band given to all sources.
// It opens a device of its own, and may run in any goroutine. Progress may be nil.
func Response(ctx context.Context, s scene.Scene, engine Engine, b Band, progress func(float64)) (Survey, error) {
	if err := cmp.Or(b.Check(), s.Validate()); err != nil {
		return Survey{}, err
	}
	if err := CheckResponse(s); err != nil {
		return Survey{}, err
	}
	driven := model.Driven(s, b.To)
	const bytesPerPoint = 128 // for two spectra, the result, and its text
	purpose := memory.Purpose{Subject: "the response", Remedy: "Use fewer points or probes"}
	if err := purpose.ReserveHost(bytesPerPoint * b.Points * len(model.ProbePoints(driven))); err != nil {
		return Survey{}, err
	}
	run, err := Start(ctx, driven, engine)
	if err != nil {
		return Survey{}, err
	}
	defer run.Close()
	responder, ok := run.solver.(solver.Responder)
	if !ok {
		return Survey{}, fmt.Errorf("%s does not solve the scene, so it has no response", engine)
	}
	response, err := computed(run, func() (*frame.Response, error) {
		return responder.Respond(ctx, b.Frequencies(), orIgnored(progress))
	})
	if err != nil {
		return Survey{}, err
	}
	response.Warnings = append(response.Warnings, waveformWarnings(s)...)
	return Survey{Response: response, Engine: run.Engine, WhyCPU: run.WhyCPU, Timings: run.Timings}, nil
}

func waveformWarnings(s scene.Scene) []frame.Warning {
	var w frame.Warnings
	for _, source := range model.SoundingSources(s) {
		if source.Waveform != scene.Sine {
			w.Add("%s is a %s, and the response is that to a sine in its place", s.Name(source), source.Waveform)
		}
	}
	return w
}
