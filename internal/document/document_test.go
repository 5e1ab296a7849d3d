package document

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/formats"
	"fieldlab/sim/scene"
)

func figure(t check.T, sceneText string) []byte {
	var file bytes.Buffer
	check.OK(t, formats.WritePNG(&file, image.NewGray(image.Rect(0, 0, 2, 2)), 150, sceneText))
	check.Must(png.Decode(bytes.NewReader(file.Bytes())))(t)
	return file.Bytes()
}

func TestSceneReopensFromItsFileAndFromAFigure(t *testing.T) {
	t.Chdir(t.TempDir())
	s := check.Must(Open("DIPOLE"))(t).Scene
	s.Title = "φ → ∞"
	check.OK(t, Save(s, "saved.toml"))
	check.OK(t, os.WriteFile("figure.png", figure(t, s.Text()), 0o600))
	for name, savesThere := range map[string]bool{"saved.toml": true, "figure.png": false} {
		d := check.Must(Open(name))(t)
		if !d.Scene.Equal(s) || filepath.IsAbs(d.Path) != savesThere {
			t.Errorf("%s saves to %q, and holds\n%s", name, d.Path, d.Scene.Text())
		}
	}
}

func TestWhatCannotBeOpenedIsExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	check.OK(t, os.WriteFile("photo.png", figure(t, ""), 0o600))
	check.OK(t, os.WriteFile("text.png", []byte("hello"), 0o600))
	start, _, _ := bytes.Cut(figure(t, check.Must(Open("dipole"))(t).Scene.Text()), []byte("[[charge]]"))
	check.OK(t, os.WriteFile("short.png", start, 0o600))
	for name, want := range map[string]string{
		"photo.png": "carries no scene",
		"text.png":  "not a PNG",
		"short.png": "cut short",
		"absent":    "no such file or example",
	} {
		_, err := Open(name)
		if !strings.HasPrefix(fmt.Sprint(err), name) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func FuzzSceneInPNG(f *testing.F) {
	f.Add(figure(f, ""))
	f.Add(figure(f, scene.New(scene.Membrane).Text()))
	f.Fuzz(func(t *testing.T, file []byte) {
		text, err := formats.SceneInPNG(bytes.NewReader(file))
		if err != nil {
			return
		}
		s, err := scene.Decode(text)
		if err == nil {
			check.OK(t, s.Validate())
		}
	})
}
