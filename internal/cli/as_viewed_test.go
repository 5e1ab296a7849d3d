package cli

import "testing"

func TestAsViewedTakesTheViewUnlessAFlagSaysOtherwise(t *testing.T) {
	amongSamples(t)
	view := "\n[view]\nfield = 'velocity'\nspectrum = true\ntime = 1.25\n"
	create(t, "viewed.toml", contentOf(t, "drum.toml")+view)

	viewed := ask(t, "run viewed.toml --as-viewed")
	viewed.has("field=velocity", "spectrum=true")
	viewed.near("time", 1.25, 0.02)

	plain := ask(t, "run viewed.toml")
	plain.has("field=displacement", "spectrum=false")
	plain.near("time", 0.5, 0.02)

	ask(t, "run viewed.toml --as-viewed --field displacement --steps 3").has("field=displacement", "steps=3")
	ask(t, "run drum.toml --as-viewed").near("time", 0.5, 0.02)
}
