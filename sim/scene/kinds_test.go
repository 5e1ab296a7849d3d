package scene

import (
	"maps"
	"slices"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/physics"
)

func keysOf(properties []Property) []string {
	var keys []string
	for _, p := range properties {
		keys = append(keys, p.Key)
	}
	return keys
}

func wantList(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestEveryKindHasAConstructorAndOneRole(t *testing.T) {
	var names []string
	for _, kind := range physics.AllKinds() {
		names = append(names, kind.Name)
		if physics.RoleOf(kind.Name) == 0 {
			t.Errorf("%s has no role", kind.Name)
		}
	}
	slices.Sort(names)
	wantList(t, "kinds with a constructor", slices.Sorted(maps.Keys(blanks)), names)
	for name, blank := range blanks {
		if blank().Kind() != name {
			t.Errorf("the constructor of %s makes a %s", name, blank().Kind())
		}
	}
}

func TestEveryMaterialCoversARegion(t *testing.T) {
	for name, blank := range blanks {
		_, shaped := blank().(Shaped)
		if physics.RoleOf(name) == physics.Material && !shaped {
			t.Errorf("%s is a material with no shape", name)
		}
	}
}

func TestEveryKeyOfAPhysicsHasAProperty(t *testing.T) {
	var settings []string
	for _, p := range physics.All {
		s := New(p.Name)
		check.OK(t, s.Validate())
		wantList(t, p.Name+" settings", keysOf(s.Settings()), p.Settings)
		view := keysOf(s.View.Properties(p.Name))
		wantList(t, p.Name+" view keys", view[len(view)-len(p.ViewKeys):], p.ViewKeys)
		settings = append(settings, p.Settings...)
	}
	for key := range settingChecks {
		if !slices.Contains(settings, key) {
			t.Errorf("there is a rule for %s, which no physics has", key)
		}
	}
}

func TestConstantsAreTheWordsOfThePhysics(t *testing.T) {
	wantList(t, "physics", physics.Names(), []string{Electrostatics, Membrane})
	wantList(t, "sides", Sides(Electrostatics), []string{Open, Grounded, Insulating, Periodic})
	wantList(t, "sides", Sides(Membrane), []string{Fixed, Free, Periodic, Absorbing})
	wantList(t, "quantities", Quantities(Electrostatics), []string{Potential, Density, FieldX, FieldY, Strength})
	wantList(t, "quantities", Quantities(Membrane), []string{Displacement, Velocity, Intensity, Amplitude, Phase})
}

func TestCallersCannotChangeThePhysics(t *testing.T) {
	Sides(Membrane)[0] = "changed"
	wantList(t, "the default side", Sides(Membrane)[:1], []string{Fixed})
}

func TestSettingsOfAnotherPhysicsAreNotChecked(t *testing.T) {
	static := New(Electrostatics)
	static.Courant = 2
	check.OK(t, static.Validate())
	waves := New(Membrane)
	waves.AppliedField = pt(1, 0)
	check.OK(t, waves.Validate())
}
