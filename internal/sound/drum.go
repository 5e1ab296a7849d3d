package sound

import (
	"context"
	"errors"
	"math"

	"fieldlab/internal/model"
	"fieldlab/internal/modes"
	"fieldlab/internal/physics"
	"fieldlab/sim/scene"
)

// drumModes is how many modes ring. Those of a square reach five times its lowest frequency.
const drumModes = 36

// Drum is a closed membrane that can be heard.
type Drum struct{ head *modes.Head }

// CheckDrum reports why a scene is no drum, if it is none.
func CheckDrum(s scene.Scene) error { return modes.CheckClosed(s) }

// ModesOf returns how many modes the sound of a scene takes.
func ModesOf(s scene.Scene) int {
	count := drumModes
	for _, e := range scene.All[*scene.Eigenmode](s) {
		count = max(count, e.Number)
	}
	return count
}

// FindDrum finds so many modes of a scene. That takes a fraction of a second, whatever its grid.
func FindDrum(ctx context.Context, s scene.Scene, count int) (*Drum, error) {
	head, err := modes.FindHead(ctx, s.Expanded(), count)
	if err != nil {
		return nil, err
	}
	return &Drum{head}, nil
}

// Struck returns the tones that some disturbances give, lowest first. Each is as strong as its mode's swing.
// All blows are about as loud, except those that hardly reach the drum.
func (d *Drum) Struck(disturbances []scene.Object) ([]Tone, error) {
	const (
		leastShare = 1e-4 // of a blow that the modes must take up for it to be heard at all
		fullShare  = 0.1  // and to be heard in full
		unison     = 2e-3 // the interval within which a grid may split modes of one frequency
	)
	swings, share, err := d.head.Swings(disturbances)
	if err != nil || share < leastShare {
		return nil, err
	}
	var tones []Tone
	for k, mode := range d.head.Modes {
		last := len(tones) - 1
		switch {
		case mode.Frequency == 0:
		case last >= 0 && mode.Frequency < tones[last].Frequency*(1+unison):
			tones[last].Amplitude = math.Hypot(tones[last].Amplitude, swings[k])
		default:
			tones = append(tones, Tone{Frequency: mode.Frequency, Amplitude: swings[k]})
		}
	}
	return withTotal(tones, min(share/fullShare, 1)), nil
}

// TimeOf returns when a disturbance happens.
func TimeOf(disturbance scene.Object) float64 {
	switch o := disturbance.(type) {
	case *scene.Pluck:
		return o.Time
	case *scene.Strike:
		return o.Time
	}
	return 0
}

// Disturbances returns those of a scene that have happened by some time.
func Disturbances(s scene.Scene, until float64) []scene.Object {
	var past []scene.Object
	for _, o := range model.WithRole(s.Expanded(), physics.Disturbance) {
		if TimeOf(o) <= until {
			past = append(past, o)
		}
	}
	return past
}

// Latest returns those of some disturbances that happen last.
func Latest(disturbances []scene.Object) []scene.Object {
	var latest []scene.Object
	for _, o := range disturbances {
		switch {
		case len(latest) == 0 || TimeOf(o) > TimeOf(latest[0]):
			latest = []scene.Object{o}
		case TimeOf(o) == TimeOf(latest[0]):
			latest = append(latest, o)
		}
	}
	return latest
}

// CheckBlow reports at once why a scene has no struck drum to record, if it has none.
func CheckBlow(s scene.Scene) error {
	if err := CheckDrum(s); err != nil {
		return err
	}
	if len(Disturbances(s, math.Inf(1))) == 0 {
		return errors.New("nothing sets the drum ringing: add a strike, a pluck or an eigenmode")
	}
	return nil
}

// LastBlow returns the tones of the disturbances that happen last in a scene.
func LastBlow(ctx context.Context, s scene.Scene) ([]Tone, error) {
	if err := CheckBlow(s); err != nil {
		return nil, err
	}
	d, err := FindDrum(ctx, s, ModesOf(s))
	if err != nil {
		return nil, err
	}
	tones, err := d.Struck(Latest(Disturbances(s, math.Inf(1))))
	if err != nil {
		return nil, err
	}
	if len(tones) == 0 {
		return nil, errors.New("the last blow sets no mode ringing: move it onto the drum")
	}
	return tones, nil
}
