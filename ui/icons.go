package ui

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fieldlab/internal/editor"
)

// toolDrawings holds each tool's icon, on a square of 24. Their colours show on light and on dark.
var toolDrawings = map[editor.ToolID]string{
	editor.SelectTool: `<path d="M6 3v16l4.5-4 3 6.5 2.5-1.2-3-6.3h6z" fill="#7d8594"/>`,
	editor.PanTool:    `<path d="M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"/>`,
	editor.PositiveChargeTool: `<circle cx="12" cy="12" r="10" fill="#c42830" stroke="none"/>
		<path d="M7 12h10M12 7v10" stroke="#fff"/>`,
	editor.NegativeChargeTool: `<circle cx="12" cy="12" r="10" fill="#1e5abe" stroke="none"/>
		<path d="M7 12h10" stroke="#fff"/>`,
	editor.ConductorTool:  `<circle cx="12" cy="12" r="9" fill="#b4bac4"/>`,
	editor.DielectricTool: `<rect x="3" y="6" width="18" height="12" fill="#bfeee7" stroke="#28beaa"/>`,
	editor.LoopTool: `<circle cx="12" cy="12" r="9" stroke-dasharray="3 4"/>
		<circle cx="12" cy="12" r="3" fill="#c42830" stroke="none"/>`,
	editor.FieldLineTool:     `<path d="M3 20C4 8 12 6 21 6M16 2l5 4-5 4"/>`,
	editor.EquipotentialTool: `<circle cx="12" cy="12" r="10"/><circle cx="10" cy="12" r="4.5"/>`,
	editor.PluckTool:         `<path d="M2 19C9 19 8 5 12 5S15 19 22 19" stroke="#cf4a3c"/>`,
	editor.StrikeTool:        `<path d="M2 20h20M12 3v12M7 10l5 5 5-5" stroke="#cf4a3c"/>`,
	editor.PointSourceTool: `<circle cx="12" cy="12" r="10"/>
		<circle cx="12" cy="12" r="4" fill="#ffb800" stroke="none"/>`,
	editor.LineSourceTool: `<path d="M13 4v16M20 4v16"/><path d="M5 3v18" stroke="#ffb800" stroke-width="4"/>`,
	editor.WallTool:       `<path d="M5 19L19 5" stroke-width="6"/>`,
	editor.MediumTool:     `<path d="M12 4l9 16H3z" fill="#bfeee7" stroke="#28beaa"/>`,
	editor.SlitTool:       `<path d="M12 2v6M12 16v6" stroke-width="3.5"/>`,
	editor.DoubleSlitTool: `<path d="M12 1v3M12 11v2M12 20v3" stroke-width="3.5"/>`,
	editor.GratingTool:    `<path d="M10 2h4M10 7h4M10 12h4M10 17h4M10 22h4" stroke-width="2.5"/>`,
	editor.MirrorTool: `<path d="M9 2Q29 12 9 22" stroke-width="3"/>
		<circle cx="8" cy="12" r="2" fill="#ffb800" stroke="none"/>`,
	editor.LensTool: `<path d="M12 2Q22 12 12 22Q2 12 12 2z" fill="#bfeee7" stroke="#28beaa"/>`,
	editor.CutTool: `<path d="M4 19L20 5M14 5h6v6" stroke="#009e73"/>
		<circle cx="4" cy="19" r="3" fill="#009e73" stroke="none"/>`,
	editor.ProbeTool: `<circle cx="12" cy="12" r="6" stroke="#009e73" stroke-width="3.5"/>`,
	editor.RulerTool: `<path d="M2 8h20v8H2zM7 8v4M12 8v4M17 8v4"/>`,
}

const (
	iconFile  = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">%s<g transform="%s" %s>%s</g></svg>`
	iconStyle = `fill="none" stroke="#7d8594" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"`
)

// toolIcon returns the icon of a tool. That of the chosen one is on a white tile, since its button is blue.
func toolIcon(tool editor.ToolID, chosen bool) fyne.Resource {
	tile := ""
	transform := "scale(1 1)"
	if chosen {
		tile = `<rect width="24" height="24" rx="5" ry="5" fill="#fff"/>`
		transform = "translate(2.4 2.4) scale(0.8 0.8)"
	}
	name := fmt.Sprintf("tool-%d-%t.svg", tool, chosen)
	return fyne.NewStaticResource(name, fmt.Appendf(nil, iconFile, tile, transform, iconStyle, toolDrawings[tool]))
}
