package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
)

// settings is what is remembered from one start to the next.
type settings struct {
	size       fyne.Size
	dark, snap bool
	side       simulation.Engine
	speed      float64
	recent     []string
}

const (
	maxRecent   = 10
	folderKey   = "folder"
	normalSpeed = 3 // in speeds
	largestSide = 8000
)

// loadSettings reads the settings. A side that the command line has chosen wins over the stored one.
func (s *settings) loadSettings(p fyne.Preferences, side simulation.Engine) {
	length := func(key string, usual float64) float32 {
		return float32(min(max(p.FloatWithFallback(key, usual), 400), largestSide))
	}
	s.size, s.dark, s.snap = fyne.NewSize(length("width", 1280), length("height", 720)), p.Bool("dark"), p.Bool("snap")
	s.speed, s.recent = speeds[min(max(p.IntWithFallback("speed", normalSpeed), 0), len(speeds)-1)], p.StringList("recent")
	s.side = side
	if stored, err := simulation.ParseEngine(p.String("side")); err == nil && side == (simulation.Engine{Device: devices.Auto}) {
		s.side = stored
	}
}

func (s *settings) saveSettings(p fyne.Preferences) {
	p.SetFloat("width", float64(s.size.Width))
	p.SetFloat("height", float64(s.size.Height))
	p.SetBool("dark", s.dark)
	p.SetBool("snap", s.snap)
	p.SetInt("speed", slices.Index(speeds, s.speed))
	p.SetString("side", s.side.String())
	p.SetStringList("recent", s.recent)
}

func (s *settings) remember(path string) {
	s.recent = slices.Insert(slices.DeleteFunc(slices.Clone(s.recent), func(old string) bool { return old == path }), 0, path)
	s.recent = s.recent[:min(len(s.recent), maxRecent)]
}
