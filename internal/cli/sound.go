package cli

import (
	"fmt"
	"slices"

	"fieldlab/internal/export"
	"fieldlab/internal/sound"
	"fieldlab/sim/scene"
)

// pitchFlag says how high a sound is.
type pitchFlag struct {
	Pitch *float64 `placeholder:"K" help:"In a .wav, each frequency sounds K times as high."`
}

// checkPitch also warns if none of some paths is a sound.
func (f pitchFlag) checkPitch(c *console, paths []string) error {
	if f.Pitch == nil {
		return nil
	}
	if err := export.CheckPitch(*f.Pitch); err != nil {
		return fmt.Errorf("--pitch: %w", err)
	}
	if !slices.ContainsFunc(paths, export.IsSound) {
		c.ignore("no .wav is written", "pitch")
	}
	return nil
}

// pitchOr returns the pitch, or another if there is none.
func (f pitchFlag) pitchOr(usual float64) float64 {
	if f.Pitch == nil {
		return usual
	}
	return *f.Pitch
}

// checkSounds reports at once whether the sounds that are asked for can be written.
func (r *runCommand) checkSounds(c *console, s scene.Scene) error {
	if err := r.checkPitch(c, slices.Concat(r.Probes, r.Sound)); err != nil {
		return err
	}
	if len(r.Sound) == 0 {
		return nil
	}
	if err := sound.CheckBlow(s); err != nil {
		return fmt.Errorf("--sound: %w", err)
	}
	return checkPaths(r.Sound, []string{".wav"})
}

// checkSoundLength refuses, before a run of so many seconds, probes' sounds that would be too long.
func (r *runCommand) checkSoundLength(s scene.Scene, seconds float64) error {
	if r.Pitch == nil || !slices.ContainsFunc(r.Probes, export.IsSound) {
		return nil
	}
	return export.CheckSoundLength(seconds, *r.Pitch, len(scene.All[*scene.Probe](s)))
}

// hearBlow returns the tones of the drum's last blow, if its sound is asked for.
func (r *runCommand) hearBlow(c *console, s scene.Scene) ([]sound.Tone, error) {
	if len(r.Sound) == 0 {
		return nil, nil
	}
	tones, err := sound.LastBlow(c.ctx, s)
	if err != nil {
		return nil, err
	}
	return tones, export.CheckHeard(tones, r.pitchOr(sound.Pitch(s)))
}

func (r *runCommand) writeBlow(c *console, out *outcome) error {
	pitch := r.pitchOr(sound.Pitch(out.Frame.Scene))
	for _, path := range r.Sound {
		if err := export.SaveBlows(c.ctx, path, [][]sound.Tone{out.blow}, pitch); err != nil {
			return err
		}
		r.announce(c, fmt.Sprintf("%s, with each frequency %g times as high", path, pitch))
	}
	return nil
}
