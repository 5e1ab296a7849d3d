package lessons

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/devices"
	"fieldlab/internal/formats"
)

// outcome is a result whose numbers can be asked for by name.
type outcome struct {
	*Result
	t *testing.T
}

func run(t *testing.T, l Lesson, device string, settings ...string) outcome {
	t.Helper()
	r := check.Must(l.Run(t.Context(), device, settings))(t)
	if r.Device != device || !strings.Contains(r.Hardware, strings.ToUpper(device)) {
		t.Fatalf("asked for the %s, and got %s: %s", device, r.Device, r.Hardware)
	}
	t.Log(settings, r.Numbers)
	return outcome{r, t}
}

func (o outcome) get(name string) float64 {
	o.t.Helper()
	k := slices.IndexFunc(o.Numbers, func(n Number) bool { return n.Name == name })
	if k < 0 {
		o.t.Fatalf("there is no result %s in %v", name, o.Numbers)
	}
	return o.Numbers[k].Value
}

func (o outcome) between(name string, least, most float64) {
	o.t.Helper()
	v := o.get(name)
	if !(v >= least && v <= most) {
		o.t.Errorf("%s is %g, want it from %g to %g", name, v, least, most)
	}
}

func TestBadSettingsGetTheValidRange(t *testing.T) {
	for _, c := range []struct{ lesson, setting, want string }{
		{"round-trip", "cells=7", "from 8 to 8192"},
		{"round-trip", "cells=64.5", "whole number"},
		{"round-trip", "variance=0", "from 1e-18 to 1e+18"},
		{"round-trip", "range=nan", "from 1e-09"},
		{"round-trip", "gaussian=1,2", "x,y,variance"},
		{"round-trip", "gaussian=1,2,-3", "variance from"},
		{"round-trip", "gaussian=inf,2,3", "x,y,variance"},
		{"round-trip", "solve=maybe", "true or false"},
		{"round-trip", "mistakes=sign,typo", "wavenumber,normalisation,sign,zero-mode"},
		{"race", "runs=", "from 1 to 100"},
		{"race", "step=3", "cells, steps, runs"},
		{"race", "steps", "KEY=VALUE"},
		{"Quotient", "n=10000001", "from 1 to 10000000"},
		{"butterfly", "n=63", "an even number from 2"},
		{"power", "divisor=0", "from 1e-12"},
	} {
		_, err := check.Must(Find(c.lesson))(t).Run(t.Context(), devices.CPU, []string{c.setting})
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s with %s: got %v, want an error with %q", c.lesson, c.setting, err, c.want)
		}
	}
	if _, err := Find("races"); !strings.Contains(fmt.Sprint(err), "round-trip, race, quotient") {
		t.Errorf("an unknown lesson gave %v", err)
	}
}

func TestCancelledLessonsGiveNoResult(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		for _, l := range All() {
			r, err := l.Run(ctx, device, nil)
			if r != nil || !errors.Is(err, context.Canceled) {
				t.Errorf("%s: got %v", l.Name, err)
			}
		}
	})
}

func TestSmallestSettingsCanBeDrawn(t *testing.T) {
	check.CPUAndCUDA(t, func(t *testing.T, device string) {
		for _, l := range All() {
			var settings []string
			for _, p := range l.Parameters {
				if p.Kind == Whole || p.Kind == Even || p.Kind == Real {
					settings = append(settings, fmt.Sprint(p.Key, "=", p.Min))
				}
			}
			path := filepath.Join(t.TempDir(), "views.svg")
			check.OK(t, run(t, l, device, settings...).Save(t.Context(), path, ""))
			text := string(check.Must(os.ReadFile(path))(t))
			if !strings.Contains(text, "Ran on the") || strings.Contains(text, "%!") {
				t.Errorf("%s: the picture lacks its footer, or has a garbled number", l.Name)
			}
		}
	})
}

func TestExportsHoldTheNamedField(t *testing.T) {
	r := run(t, roundTrip, devices.CPU, "cells=32", "range=8")
	folder := t.TempDir()
	root := math.Sqrt(2 * math.Pi)
	// The transform's peak is the sum of the samples: the integral √(2π) over the area of a cell.
	for name, want := range map[string]float64{"": 1 / root, "Density": 1 / root, "transform": 4 * root} {
		path := filepath.Join(folder, "field.dat")
		check.OK(t, r.Save(t.Context(), path, name))
		saved := check.Must(formats.ReadField(path))(t)
		check.Within(t, name+" at the origin", saved.Value(pt(0, 0)), want, 1e-12)
	}
	for path, name := range map[string]string{"a.dat": "flux", "a.gif": ""} {
		if err := r.Save(t.Context(), filepath.Join(folder, path), name); err == nil {
			t.Errorf("%s of %q was accepted", path, name)
		}
	}
}
