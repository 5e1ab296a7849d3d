package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/canvas"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
	"fieldlab/internal/units"
)

// Warnings says what falls short in the picture or the animation that is written to a path.
func (r *Result) Warnings(path string) []string {
	var warnings []string
	drawn := hasExtension(path, render.Pictures) && (!r.Bare || r.isCurve())
	if drawn || hasExtension(path, Animations) {
		warnings = append(fontWarnings(r.usersText()), r.Shortcomings()...)
	}
	if formats.Extension(path) == ".mp4" {
		warnings = append(warnings, videoWarnings()...)
	}
	return warnings
}

// Shortcomings says which of the options the picture does not meet.
func (r *Result) Shortcomings() []string {
	return slices.Concat(r.unitWarnings(), r.referenceWarnings(), r.panelWarnings())
}

// usersText returns the words in the result's picture that come from a scene or a file.
func (r *Result) usersText() string {
	w := r.Wording
	texts := []string{r.Frame.Field.Name, r.Frame.Field.Unit, w.X, w.Y, w.Value, w.Distance}
	for _, reference := range r.References {
		texts = append(texts, reference.Name)
	}
	if !r.Rings {
		texts = slices.Insert(texts, 0, r.title(r.Frame))
	}
	return strings.Join(texts, " ")
}

// unitWarnings names the units that were asked for, but fit nothing in the picture.
func (r *Result) unitWarnings() []string {
	var warnings []string
	check := func(typed string, shown ...string) {
		typed = strings.TrimSpace(typed)
		fits := func(unit string) bool {
			_, _, ok := units.Prefixed(typed, unit)
			return ok
		}
		if typed != "" && !slices.ContainsFunc(shown, fits) {
			reason := "the numbers have no unit"
			if shown[0] != "" {
				reason = "it is no multiple of " + english.WordSeries(shown, "or")
			}
			warnings = append(warnings, fmt.Sprintf("the unit %q is not used, since %s", typed, reason))
		}
	}
	check(r.Wording.LengthUnit, r.Frame.Field.AxisUnit)
	var shown []string
	for _, f := range r.shownFrames() {
		if !slices.Contains(shown, f.Field.Unit) {
			shown = append(shown, f.Field.Unit)
		}
	}
	for typed := range strings.SplitSeq(r.Wording.ValueUnits, ",") {
		check(typed, shown...)
	}
	return warnings
}

// fontWarnings names the letters of a text that are drawn as boxes.
func fontWarnings(text string) []string {
	const mostNamed = 3
	missing, err := canvas.Missing(text)
	if missing == nil {
		return nil
	}
	var names []string
	for _, r := range missing[:min(len(missing), mostNamed)] {
		names = append(names, fmt.Sprintf("%c (%U)", r, r))
	}
	if len(missing) > mostNamed {
		names = append(names, fmt.Sprint(len(missing)-mostNamed, " more"))
	}
	fault := "the picture has boxes in place of " + english.WordSeries(names, "and")
	if err != nil {
		return []string{fault + ", because the installed fonts could not be listed: " + err.Error()}
	}
	return []string{fault + ", which no installed font can draw: install one that can, such as a Noto font"}
}
