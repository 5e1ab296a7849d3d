package workspace

import (
	"math"
	"os"
	"slices"

	"fieldlab/internal/devices"
	"fieldlab/internal/simulation"
)

// Store keeps values by key from one start to the next.
type Store interface {
	Bool(key string) bool
	SetBool(key string, value bool)
	FloatWithFallback(key string, fallback float64) float64
	SetFloat(key string, value float64)
	IntWithFallback(key string, fallback int) int
	SetInt(key string, value int)
	String(key string) string
	SetString(key, value string)
	StringList(key string) []string
	SetStringList(key string, value []string)
}

// The keys in the store. Users' files hold them, so they never change.
const (
	widthKey  = "width"
	heightKey = "height"
	darkKey   = "dark"
	snapKey   = "snap"
	speedKey  = "speed" // an index into Speeds
	engineKey = "side"
	recentKey = "recent"
	folderKey = "folder"
)

// Speeds lists the multiples of the normal speed at which a wave can play.
var Speeds = []float64{1.0 / 16, 0.25, 0.5, 1, 2, 4, 16, math.Inf(1)}

const (
	maxRecent      = 10
	smallestWindow = 400
	largestWindow  = 8000
)

// Settings is what is remembered from one start to the next. Each change is stored at once.
type Settings struct {
	Width  float64 // of the window
	Height float64
	Dark   bool
	Snap   bool
	Engine simulation.Engine
	Speed  float64  // one of Speeds
	Recent []string // paths, the newest first

	store   Store
	changes *Changes
}

func loadSettings(store Store, chosen simulation.Engine, changes *Changes) *Settings {
	speed := store.IntWithFallback(speedKey, slices.Index(Speeds, 1))
	s := &Settings{
		Width:   clamp(store.FloatWithFallback(widthKey, 1280), smallestWindow, largestWindow),
		Height:  clamp(store.FloatWithFallback(heightKey, 720), smallestWindow, largestWindow),
		Dark:    store.Bool(darkKey),
		Snap:    store.Bool(snapKey),
		Engine:  chosen,
		Speed:   Speeds[clamp(speed, 0, len(Speeds)-1)],
		Recent:  store.StringList(recentKey),
		store:   store,
		changes: changes,
	}
	stored, err := simulation.ParseEngine(store.String(engineKey))
	if err == nil && chosen == (simulation.Engine{Device: devices.Auto}) {
		s.Engine = stored
	}
	return s
}

func clamp[T int | float64](v, least, most T) T { return min(max(v, least), most) }

func (s *Settings) save() {
	s.store.SetFloat(widthKey, s.Width)
	s.store.SetFloat(heightKey, s.Height)
	s.store.SetBool(darkKey, s.Dark)
	s.store.SetBool(snapKey, s.Snap)
	s.store.SetInt(speedKey, slices.Index(Speeds, s.Speed))
	s.store.SetString(engineKey, s.Engine.String())
	s.store.SetStringList(recentKey, s.Recent)
}

func (s *Settings) changed() {
	s.save()
	s.changes.Notify()
}

// SetSize notes the size in which the window opens next time.
func (s *Settings) SetSize(width, height float64) {
	s.Width = width
	s.Height = height
	s.save()
}

// ToggleDark switches between light and dark.
func (s *Settings) ToggleDark() {
	s.Dark = !s.Dark
	s.changed()
}

// ToggleSnap switches snapping to a grid on or off.
func (s *Settings) ToggleSnap() {
	s.Snap = !s.Snap
	s.changed()
}

// SetEngine chooses what computes scenes.
func (s *Settings) SetEngine(engine simulation.Engine) {
	s.Engine = engine
	s.changed()
}

// SetSpeed chooses one of [Speeds].
func (s *Settings) SetSpeed(speed float64) {
	s.Speed = speed
	s.changed()
}

// AddRecent puts a file at the head of the recent ones.
func (s *Settings) AddRecent(path string) {
	recent := []string{path}
	for _, old := range s.Recent {
		if old != path && len(recent) < maxRecent {
			recent = append(recent, old)
		}
	}
	s.Recent = recent
	s.changed()
}

// Folder returns the folder that a file was last chosen in, or else the working one.
func (s *Settings) Folder() string {
	folder := s.store.String(folderKey)
	if folder == "" {
		folder, _ = os.Getwd() // without one, paths are simply relative
	}
	return folder
}

// SetFolder notes the folder that a file has been chosen in.
func (s *Settings) SetFolder(folder string) { s.store.SetString(folderKey, folder) }
