package export

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/canvas"
	"fieldlab/internal/formats"
	"fieldlab/internal/render"
)

// Warnings says what falls short in the picture or the animation that is written to a path.
func (r *Result) Warnings(path string) []string {
	var warnings []string
	drawn := hasExtension(path, render.Pictures) && (!r.Bare || r.isCurve())
	if drawn || hasExtension(path, Animations) {
		warnings = fontWarnings(r.usersText())
	}
	if formats.Extension(path) == ".mp4" {
		warnings = append(warnings, videoWarnings()...)
	}
	return warnings
}

// usersText returns the words in the result's picture that come from a scene or a file.
func (r *Result) usersText() string {
	text := r.Frame.Field.Name + " " + r.Frame.Field.Unit
	if r.Rings {
		return text
	}
	return render.Heading(r.Frame) + " " + text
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
