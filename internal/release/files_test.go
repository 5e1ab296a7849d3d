package release

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/BurntSushi/toml"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func open(t *testing.T, name string) document.Document {
	t.Helper()
	return check.Must(document.Open(filepath.Join(fixtures, name)))(t)
}

// flatten lists every plain value of a TOML document under its path.
func flatten(path string, value any, into map[string]any) {
	inner := reflect.ValueOf(value)
	switch inner.Kind() {
	case reflect.Map:
		for _, key := range inner.MapKeys() {
			flatten(path+"."+key.String(), inner.MapIndex(key).Interface(), into)
		}
	case reflect.Slice:
		for k := range inner.Len() {
			flatten(fmt.Sprintf("%s[%d]", path, k), inner.Index(k).Interface(), into)
		}
	case reflect.Int64:
		into[path] = float64(inner.Int())
	default:
		into[path] = value
	}
}

// Each file is opened and saved again, which must keep every value that the release wrote.
func TestStoredScenesOpenWhole(t *testing.T) {
	for name, source := range map[string]string{
		"electrostatics.toml": "electrostatics.toml",
		"membrane.toml":       "membrane.toml",
		"capacitor.toml":      "capacitor.toml",
		"double-slit.toml":    "double-slit.toml",
		"capacitor.png":       "capacitor.toml",
	} {
		t.Run(name, func(t *testing.T) {
			var stored, saved map[string]any
			check.Must(toml.DecodeFile(filepath.Join(fixtures, source), &stored))(t)
			check.Must(toml.Decode(open(t, name).Scene.Text(), &saved))(t)
			want, got := map[string]any{}, map[string]any{}
			flatten("", stored, want)
			flatten("", saved, got)
			for path, value := range want {
				if got[path] != value {
					t.Errorf("%s is %v, want %v", path, got[path], value)
				}
			}
		})
	}
}

// A key that was read and written in the same wrong way would survive being saved, but would change the physics.
func TestStoredScenesKeepTheirMeaning(t *testing.T) {
	s := open(t, "capacitor.png").Scene
	plates := scene.All[*scene.Conductor](s)
	want := &scene.Rect{From: field.Point{X: -0.3, Y: 0.08}, To: field.Point{X: 0.3, Y: 0.1}}
	if len(plates) != 2 || plates[0].Potential != 8 || !reflect.DeepEqual(plates[0].Shape, want) {
		t.Errorf("the figure opens as\n%s", s.Text())
	}
	for _, name := range []string{"capacitor.png", "double-slit.toml", "electrostatics.toml"} {
		succeed(t, "run --device cpu --cells 64 "+filepath.Join(fixtures, name))
	}
}

// The three files hold the density of a dipole on 8 × 8 cells, with ±1 nC/m shared among cells of 1/64 m².
func TestExportedFieldsOpenWhole(t *testing.T) {
	array := open(t, "data/rho.npy").Data
	charge := 0.0
	for _, density := range array.Values {
		charge += math.Abs(density) / 64
	}
	check.Within(t, "both charges", charge, 2e-9, 1e-9)
	for _, name := range []string{"data/rho.csv", "data/rho.dat"} {
		text := open(t, name).Data
		check.SameBits(t, name, text.Values, array.Values)
		axis := field.Spanning(-0.5, 0.5, 9)
		if text.Grid != (field.Grid{X: axis, Y: axis}) {
			t.Errorf("%s has the grid %+v", name, text.Grid)
		}
	}
}
