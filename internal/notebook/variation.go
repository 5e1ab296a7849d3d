package notebook

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/units"
	"fieldlab/sim/scene"
)

const (
	// MaxRuns is the most that a sweep may have.
	MaxRuns = 10000
	// usualCount is the number of values over the range of a slider.
	usualCount = 10
)

// Variation is the values that a sweep gives one parameter, both ends included.
type Variation struct {
	Name, Unit string
	From, To   float64
	Count      int
	Log        bool // whether each value is a fixed multiple of the one before, and not a fixed step from it
}

// UsualVariation returns the range of a parameter's slider or, if it has none, one round its value.
func UsualVariation(p scene.Parameter) Variation {
	v := Variation{Name: p.Name, Unit: p.Unit, From: p.Value / 2, To: 2 * p.Value, Count: usualCount}
	switch {
	case p.HasRange():
		v.From = p.Min
		v.To = p.Max
	case p.Value == 0:
		v.To = 1
	}
	if p.HasRange() && p.Step > 0 { // the values between the steps may have no meaning
		steps := math.Floor((p.Max-p.Min)/p.Step + 1e-9)
		stride := max(1, math.Round(steps/usualCount))
		v.Count = int(steps/stride) + 1
		v.To = tidied(p.Min+float64(v.Count-1)*stride*p.Step, p.Max-p.Min)
	}
	return v
}

// ParseVariation reads NAME=FROM:TO:COUNT, which may end in :log, or the bare name of a parameter that has a range.
func ParseVariation(text string, s scene.Scene) (Variation, error) {
	name, values, hasValues := strings.Cut(text, "=")
	p, err := s.Parameter(strings.TrimSpace(name))
	if err != nil {
		return Variation{}, err
	}
	if !hasValues && p.HasRange() {
		return UsualVariation(p), nil
	}
	v := Variation{Name: p.Name, Unit: p.Unit}
	parts := strings.Split(values, ":")
	v.Log = len(parts) == 4 && strings.EqualFold(strings.TrimSpace(parts[3]), "log")
	if len(parts) != 3 && !v.Log {
		return v, fmt.Errorf("the values must be given as FROM:TO:COUNT, such as %s", UsualVariation(p))
	}
	v.From, err = p.ParseValue(parts[0])
	if err != nil {
		return v, err
	}
	v.To, err = p.ParseValue(parts[1])
	if err != nil {
		return v, err
	}
	count, err := units.Parse(parts[2], "")
	if err != nil || count != math.Trunc(count) {
		return v, fmt.Errorf("the count is %q, and must be a whole number", strings.TrimSpace(parts[2]))
	}
	v.Count = int(min(max(count, 0), MaxRuns+1))
	return v, v.Check()
}

// ParseVariations reads those of a grid, in which no parameter may come twice.
func ParseVariations(texts []string, s scene.Scene) ([]Variation, error) {
	var all []Variation
	runs := 1
	for _, text := range texts {
		v, err := ParseVariation(text, s)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", text, err)
		}
		if slices.ContainsFunc(all, func(other Variation) bool { return other.Name == v.Name }) {
			return nil, fmt.Errorf("%q: %s is varied twice", text, v.Name)
		}
		runs *= v.Count
		if runs > MaxRuns {
			return nil, fmt.Errorf("%q: that makes %d runs, and a sweep may have at most %d", text, runs, MaxRuns)
		}
		all = append(all, v)
	}
	return all, nil
}

// Check reports what is wrong with the values, if anything.
func (v Variation) Check() error {
	switch {
	case v.Count < 1 || v.Count > MaxRuns:
		return fmt.Errorf("the number of values must be from 1 to %d", MaxRuns)
	case v.Count == 1 && v.From != v.To:
		return errors.New("one value cannot hold both ends: ask for 2 or more, or make the ends the same")
	case v.Log && !(v.From/v.To > 0 && isFinite(v.From/v.To)):
		return errors.New("equal ratios need both ends on one side of 0")
	}
	return nil
}

// Value returns value k, counted from 0.
func (v Variation) Value(k int) float64 {
	share := float64(k) / float64(v.Count-1)
	switch {
	case k == 0:
		return v.From
	case k == v.Count-1:
		return v.To
	case v.Log:
		value := v.From * math.Pow(v.To/v.From, share)
		return tidied(value, 100*value) // a power is less exact than a sum
	}
	return tidied((1-share)*v.From+share*v.To, max(math.Abs(v.From), math.Abs(v.To)))
}

// tidied rounds away the last digits that numbers of some size have, so that 0.1 + 0.2 is the 0.3 that people type.
func tidied(value, size float64) float64 {
	const digits = 14
	lost := math.Floor(math.Log10(math.Abs(size))) - math.Floor(math.Log10(math.Abs(value)))
	if !(lost < digits) {
		return 0
	}
	text := strconv.FormatFloat(value, 'e', digits-max(int(lost), 0), 64)
	rounded, _ := strconv.ParseFloat(text, 64) // it was just written
	return rounded
}

// String returns the text that [ParseVariation] reads back.
func (v Variation) String() string {
	text := fmt.Sprintf("%s=%g:%g:%d", v.Name, v.From, v.To, v.Count)
	if v.Log {
		return text + ":log"
	}
	return text
}

// Phrase describes the values in print.
func (v Variation) Phrase() string {
	from := units.Format(v.From, v.Unit, 4)
	to := units.Format(v.To, v.Unit, 4)
	number, unit, _ := strings.Cut(from, " ")
	if strings.HasSuffix(to, " "+unit) {
		from = number
	}
	return fmt.Sprintf("%s: %s to %s", v.Name, from, to)
}
