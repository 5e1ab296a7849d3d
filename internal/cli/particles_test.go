package cli

import (
	"strings"
	"testing"
)

// falling has an acceleration of 2 m/s² downwards. The beam lands on the bottom side after 0.6 to 0.8 s.
const falling = `
physics = "electrostatics"
domain = { cells = 64 }
electrostatics = { applied_field = [0, -4] }
particle = [
  { at = [-0.4, 0.3], velocity = [0.5, 0], q = 1, mass = 2 },
  { at = [0, 0], q = 1, mass = 2, count = 3, width = 0.28 },
]
`

func TestRunFliesParticles(t *testing.T) {
	amongSamples(t)
	create(t, "falling.toml", falling)
	r := ask(t, "run falling.toml --time 0.7 --tracks tracks.csv")
	r.has("time=0.7", "particles.0.time=0.7", "particles.0.stopped=false", "particles.1.stopped=true")
	r.near("particles.0.at.0", -0.05, 1e-9)
	r.near("particles.0.at.1", 0.3-0.49, 1e-9)
	r.near("particles.0.velocity.1", -1.4, 1e-9)
	r.near("particles.1.time", 0.6, 1e-9)
	r.near("particles.3.at.1", 0.14-0.49, 1e-9)
	tracks := contentOf(t, "tracks.csv")
	wantIn(t, tracks, "particle,t,x,y,vx,vy,kinetic,potential\n1,0,-0.4,0.3,0.5,0,", "\n1,0.7,", "\n4,0.7,")
	if strings.Contains(tracks, "\n2,0.7,") {
		t.Error("a track goes on after its particle has stopped")
	}
	ask(t, "run falling.toml").has("particles.0.stopped=true", "particles.3.stopped=true")
	ask(t, "run falling.toml --time 1e30").near("particles.1.time", 0.6, 1e-9)
	wantIn(t, succeed(t, "run falling.toml --time 0.7"), "particle 1: x -50 mm, y -190 mm")
	wantIn(t, succeed(t, "run falling.toml -o flight.gif --frames 3 --size 300x300"), "wrote flight.gif")
}

func TestParticlesHaveErrorBarsAndAreCompared(t *testing.T) {
	amongSamples(t)
	create(t, "falling.toml", falling+"charge = [{ at = [0.01, 0.3], q = 1e-11, sigma = 0.04 }]")
	r := ask(t, "run falling.toml --time 0.5 --error")
	fine := ask(t, "run falling.toml --time 0.5 --cells 512").get("particles.0.at.0").(float64)
	bar := r.get("error.particles.0.at.0").(float64)
	r.near("particles.0.at.0", fine, 2*bar)
	r.near("error.particles.0.at.0", 0, 1e-3)
	ask(t, "diff falling.toml --a cpu --b exact --time 0.5").near("particles_apart", 0, 1e-3)
	ask(t, "diff falling.toml --a cpu@128 --b cpu@256").near("particles_apart", 0, 1e-4)
}

func TestParticleRefusals(t *testing.T) {
	wantRefusals(t, map[string]string{
		"run oscilloscope --steps 3":           "use --time",
		"run orbit --time 1":                   "too long",
		"run oscilloscope --tracks tracks.png": ".csv",
		"run dipole --tracks tracks.csv":       "add a [[particle]]",
	})
}
