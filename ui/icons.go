package ui

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"fieldlab/internal/editor"
)

// icon is SVG elements on a square of 24. Its lines, and whatever has the colour INK, follow the theme.
type icon string

const iconFile = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><g fill="none" stroke="INK"
	stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round">%s</g></svg>`

// Name implements fyne.Resource.
func (i icon) Name() string { return inked(i, theme.ColorNameForeground).Name() }

// Content implements fyne.Resource.
func (i icon) Content() []byte { return inked(i, theme.ColorNameForeground).Content() }

// inked returns an icon, which may be one of Fyne's or nil, in one of the theme's colours.
func inked(resource fyne.Resource, colour fyne.ThemeColorName) fyne.Resource {
	switch resource := resource.(type) {
	case icon:
		r, g, b, _ := theme.Color(colour).RGBA()
		ink := fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
		file := []byte(strings.ReplaceAll(forScreen(fmt.Sprintf(iconFile, resource)), "INK", ink))
		return fyne.NewStaticResource(fmt.Sprintf("%x.svg", crc32.ChecksumIEEE(file)), file)
	case fyne.ThemedResource:
		return theme.NewColoredResource(resource, colour)
	}
	return resource
}

var (
	strokeSetting = regexp.MustCompile(`stroke-(width|dasharray)="[^"]*"`)
	strokeLength  = regexp.MustCompile(`[\d.]+`)
)

// forScreen widens the lines of an icon on a dense screen, since Fyne takes their widths to be in pixels.
func forScreen(file string) string {
	windows := fyne.CurrentApp().Driver().AllWindows()
	if len(windows) == 0 {
		return file
	}
	percent, _ := windows[0].Canvas().PixelCoordinateForPosition(fyne.NewPos(100, 0))
	widen := func(number string) string {
		length, _ := strconv.ParseFloat(number, 64) // the pattern has checked it
		return fmt.Sprintf("%.2f", length*float64(percent)/100)
	}
	return strokeSetting.ReplaceAllStringFunc(file, func(setting string) string {
		return strokeLength.ReplaceAllStringFunc(setting, widen)
	})
}

// The icons of controls.
const (
	downIcon     icon = `<path d="M6 9.5l6 6 6-6" stroke-width="2.2"/>`
	upIcon       icon = `<path d="M6 14.5l6-6 6 6" stroke-width="2.2"/>`
	undoIcon     icon = `<path d="M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3"/>`
	redoIcon     icon = `<path d="M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3"/>`
	galleryIcon  icon = `<path d="M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z"/>`
	presentIcon  icon = `<path d="M3 4h18v12H3zM12 16v4M8 20h8"/>`
	sidebarIcon  icon = `<path d="M3 5h18v14H3zM15 5v14"/>`
	compareIcon  icon = `<circle cx="9" cy="12" r="6.5"/><circle cx="15" cy="12" r="6.5"/>`
	plusIcon     icon = `<path d="M5 12h14M12 5v14"/>`
	cancelIcon   icon = `<path d="M6 6l12 12M18 6L6 18"/>`
	minusIcon    icon = `<path d="M5 12h14"/>`
	fitIcon      icon = `<path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"/>`
	copyIcon     icon = `<path d="M9 9h11v11H9zM5 15H4V4h11v1"/>`
	deleteIcon   icon = `<path d="M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5"/>`
	exportIcon   icon = `<path d="M12 4v11M7.5 10.5L12 15l4.5-4.5M4 16v4h16v-4"/>`
	errorBarIcon icon = `<path d="M12 3v18M8 3h8M8 21h8"/><circle cx="12" cy="12" r="2.4" fill="INK"/>`
	peaksIcon    icon = `<path d="M2 20C6 20 5 9 8 9s1 11 4 11 1-11 4-11 2 11 6 11"/><path d="M8 3v2M16 3v2"/>`
	warningIcon  icon = `<path d="M12 3.5l9.5 16.5h-19zM12 10v4M12 17v0.2"/>`
	playIcon     icon = `<path d="M7 5l12 7-12 7z" fill="INK"/>`
	pauseIcon    icon = `<path d="M8 6v12M16 6v12" stroke-width="3.5"/>`
	stepIcon     icon = `<path d="M6 6l9 6-9 6zM19 6v12"/>`
	stepBackIcon icon = `<path d="M18 6l-9 6 9 6zM5 6v12"/>`
	resetIcon    icon = `<path d="M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15"/>`
	reverseIcon  icon = `<path d="M11 7l-8 5 8 5zM21 7l-8 5 8 5z"/>`
	watchIcon    icon = `<circle cx="12" cy="13.5" r="7.5"/><path d="M12 10v3.5l2.5 1.5M9.5 2.5h5"/>`
	strobeIcon   icon = `<path d="M13.5 2.5L5 13.5h6.5l-1 8 8.5-11h-6.5z"/>`
	linesIcon    icon = `<path d="M2 12h20M2 9C7 2 17 2 22 9M2 15c5 7 15 7 20 0M11 9.5l3 2.5-3 2.5"/>`
	contoursIcon icon = `<circle cx="12" cy="12" r="9.5"/><circle cx="10.5" cy="12" r="4.5"/>`
	arrowsIcon   icon = `<path d="M3 11l7-7M5 4h5v5M14 11l7-7M16 4h5v5M3 21l7-7M5 14h5v5M14 21l7-7M16 14h5v5"/>`
	forcesIcon   icon = `<circle cx="6" cy="17" r="3" fill="INK"/><path d="M8 15L20 5M13.5 4.5L20 5l-1 6.5"/>`
	reliefIcon   icon = `<path d="M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9"/>`
)

// The colours of the things in a scene, which show on light and on dark.
const (
	metal = `fill="#b4bac4" stroke="#7d8594"`
	glass = `fill="#bfeee7" stroke="#1fa896"`
	lamp  = `fill="#f5a800" stroke="none"`
)

var toolIcons = map[editor.ToolID]icon{
	editor.SelectTool: `<path d="M6 3.5v15l4.2-3.7 2.8 6.2 2.6-1.2-2.8-6h5.5z"/>`,
	editor.PanTool: `<path d="M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5
		M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5"/>`,
	editor.PositiveChargeTool: `<circle cx="12" cy="12" r="9.5" fill="#d0343c" stroke="none"/>
		<path d="M7.5 12h9M12 7.5v9" stroke="#fff"/>`,
	editor.NegativeChargeTool: `<circle cx="12" cy="12" r="9.5" fill="#2868d0" stroke="none"/>
		<path d="M7.5 12h9" stroke="#fff"/>`,
	editor.ChargedTool: `<rect x="2" y="7" width="20" height="10" rx="2" fill="#d0343c" stroke="none"/>
		<path d="M5.5 12h4M7.5 10v4M14.5 12h4M16.5 10v4" stroke="#fff" stroke-width="1.5"/>`,
	editor.ConductorTool:  `<circle cx="12" cy="12" r="8.5" ` + metal + `/>`,
	editor.DielectricTool: `<rect x="3" y="6" width="18" height="12" ` + glass + `/>`,
	editor.LoopTool: `<circle cx="12" cy="12" r="9" stroke-dasharray="3 4"/>
		<circle cx="12" cy="12" r="3" fill="#d0343c" stroke="none"/>`,
	editor.FieldLineTool:     `<path d="M3 20C4 9 12 7 21 7M16.5 3L21 7l-4.5 4"/>`,
	editor.EquipotentialTool: `<ellipse cx="12" cy="12" rx="9.5" ry="7"/><circle cx="12" cy="5" r="2" fill="INK"/>`,
	editor.ParticleTool: `<path d="M2 20C9 20 12 17 15 11" stroke-dasharray="2 3"/><path d="M17 8l4-5M17 3h4v4"/>
		<circle cx="15" cy="11" r="3.6" fill="#009e73" stroke="none"/>`,
	editor.PluckTool:       `<path d="M2 19C9 19 8 5 12 5S15 19 22 19" stroke="#d9503f"/>`,
	editor.StrikeTool:      `<path d="M2 20h20M12 3v12M7 10l5 5 5-5" stroke="#d9503f"/>`,
	editor.PointSourceTool: `<circle cx="12" cy="12" r="9"/><circle cx="12" cy="12" r="4" ` + lamp + `/>`,
	editor.LineSourceTool:  `<path d="M13 4v16M20 4v16"/><path d="M5 4v16" stroke="#f5a800" stroke-width="4"/>`,
	editor.WallTool:        `<path d="M5 19L19 5" stroke="#7d8594" stroke-width="5"/>`,
	editor.MediumTool:      `<path d="M12 4l9 16H3z" ` + glass + `/>`,
	editor.SlitTool:        `<path d="M12 3v5M12 16v5" stroke-width="3"/>`,
	editor.DoubleSlitTool:  `<path d="M12 2v2.5M12 11v2M12 19.5V22" stroke-width="3"/>`,
	editor.GratingTool:     `<path d="M10.5 2h3M10.5 7h3M10.5 12h3M10.5 17h3M10.5 22h3" stroke-width="2.4"/>`,
	editor.MirrorTool: `<path d="M9 3Q28 12 9 21" stroke-width="2.6"/>
		<circle cx="8" cy="12" r="2.4" ` + lamp + `/>`,
	editor.LensTool: `<path d="M12 2Q22 12 12 22Q2 12 12 2z" ` + glass + `/>`,
	editor.CutTool: `<path d="M4 19L20 5M14 5h6v6" stroke="#009e73"/>
		<circle cx="4" cy="19" r="2.8" fill="#009e73" stroke="none"/>`,
	editor.ArcCutTool: `<path d="M10 21A10.5 10.5 0 0 0 10 3M13 8l-3-5 5.5-1" stroke="#009e73"/>
		<circle cx="10" cy="21" r="2.6" fill="#009e73" stroke="none"/><circle cx="4.5" cy="12" r="0.8"/>`,
	editor.ProbeTool: `<circle cx="12" cy="12" r="6" stroke="#009e73" stroke-width="3.5"/>`,
	editor.LabelTool: `<path d="M5 7V4h14v3M12 4v16M9 20h6"/>`,
	editor.RulerTool: `<path d="M2 8h20v8H2zM7 8v4M12 8v4M17 8v4"/>`,
}

var shapeIcons = map[editor.Shape]icon{
	editor.Circle:       `<circle cx="12" cy="12" r="8"/>`,
	editor.Rectangle:    `<path d="M4 6h16v12H4z"/>`,
	editor.Bar:          `<path d="M4 18L20 6" stroke-width="3.5"/>`,
	editor.Arc:          `<path d="M3.5 16.5a8.5 8.5 0 0 1 17 0" stroke-width="3"/>`,
	editor.Ring:         `<circle cx="12" cy="12" r="9"/><circle cx="12" cy="12" r="5.5"/>`,
	editor.Ellipse:      `<ellipse cx="12" cy="12" rx="9.5" ry="6"/>`,
	editor.Triangle:     `<path d="M12 4l9 15H3z"/>`,
	editor.Lens:         `<path d="M12 3Q21 12 12 21Q3 12 12 3z"/>`,
	editor.FreehandArea: `<path d="M5 8c2-6 6 0 10-3s8 5 4 8-2 8-7 6S2 16 5 8z"/>`,
	editor.FreehandLine: `<path d="M3 17C6 3 10 5 11 12s5 9 10-5"/>`,
}
