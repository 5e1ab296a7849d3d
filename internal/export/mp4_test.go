package export

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func needFFmpeg(t *testing.T) {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

// filmed writes a result as a video, and returns its path.
func filmed(t *testing.T, r *Result) string {
	needFFmpeg(t)
	path := filepath.Join(t.TempDir(), "wave.mp4")
	check.OK(t, r.Animate(t.Context(), path, filmSteps, func(float64) {}))
	return path
}

func wantStream(t *testing.T, path, entries, want string) {
	t.Helper()
	probe := exec.Command("ffprobe", "-v", "error", "-show_entries", "stream="+entries, "-of", "csv=p=0", path)
	got := strings.TrimSpace(string(check.Must(probe.Output())(t)))
	if got != want {
		t.Errorf("%s is %s, want %s", entries, got, want)
	}
}

func TestMP4HasItsLengthAndNamesItsColours(t *testing.T) {
	path := filmed(t, plucked(t))
	wantStream(t, path, "duration,nb_frames", "3.000000,90")
	wantStream(t, path, "color_range,color_space,color_transfer,color_primaries", "tv,bt709,iec61966-2-1,bt709")
}

// lastPicture decodes a video as a player does that takes it for BT.709, whatever its tags say.
func lastPicture(t *testing.T, path string, size image.Point) *image.RGBA {
	const filter = "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=rgba"
	decoder := exec.Command("ffmpeg", "-v", "error", "-i", path, "-vf", filter, "-f", "rawvideo", "-")
	pixels := check.Must(decoder.Output())(t)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	copy(picture.Pix, pixels[len(pixels)-len(picture.Pix):])
	return picture
}

func wantColour(t *testing.T, picture *image.RGBA, at image.Point, want color.RGBA) {
	t.Helper()
	const levels = 6 // that compression may be out by; the wrong matrix moves a strong colour by more
	got := picture.RGBAAt(at.X, at.Y)
	check.Near(t, fmt.Sprint("red at ", at), float64(got.R), float64(want.R), levels)
	check.Near(t, fmt.Sprint("green at ", at), float64(got.G), float64(want.G), levels)
	check.Near(t, fmt.Sprint("blue at ", at), float64(got.B), float64(want.B), levels)
}

func TestMP4OfAnOddSizeKeepsItsColoursToTheEdge(t *testing.T) {
	for _, dark := range []bool{false, true} {
		r := plucked(t)
		r.Frames = 2
		r.Page.Dark = dark
		r.Frame.Scene.View.Colours = "ember"
		r.Frame.Scene.View.Min, r.Frame.Scene.View.Max = -700, 300 // so that all is one strong colour
		size := r.Page.Pixels.Add(image.Pt(1, 1))
		path := filmed(t, r)
		wantStream(t, path, "width,height", fmt.Sprint(size.X, ",", size.Y))

		picture := lastPicture(t, path, size)
		paper := color.RGBA(r.Page.Style().Paper())
		for _, edge := range []image.Point{{X: size.X - 1, Y: 3}, {X: 3, Y: size.Y - 1}, size.Sub(image.Pt(1, 1))} {
			wantColour(t, picture, edge, paper)
		}
		figure := r.Figure(r.Frame)
		plot := figure.Plots(field.Box{Max: r.Page.Size()}, r.Page.Style().Em)[0]
		inside := plot.ToCanvas(field.Point{X: 0.22, Y: 0.22})
		at := image.Pt(int(inside.X), int(inside.Y))
		wantColour(t, picture, at, r.Page.Raster(figure).RGBAAt(at.X, at.Y))
	}
}

// withoutEncoders puts an ffmpeg on the PATH that fails if its arguments match a pattern of the shell.
func withoutEncoders(t *testing.T, pattern string) {
	needFFmpeg(t)
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	const script = "#!/bin/sh\ncase \"$*\" in %s) echo Unknown encoder >&2; exit 1;; esac\nexec '%s' \"$@\"\n"
	folder := t.TempDir()
	text := fmt.Sprintf(script, pattern, check.Must(exec.LookPath("ffmpeg"))(t))
	check.OK(t, os.WriteFile(filepath.Join(folder, "ffmpeg"), []byte(text), 0o700))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestOnlyAPoorEncoderIsWarnedOf(t *testing.T) {
	r := plucked(t)
	r.Frames = 2
	path := filmed(t, r)
	if r.Warnings(path) == nil {
		wantStream(t, path, "codec_name", "h264")
	} else {
		wantStream(t, path, "codec_name", "mpeg4")
	}

	withoutEncoders(t, "*264\\ -*")
	path = filmed(t, r)
	wantStream(t, path, "codec_name", "mpeg4")
	warnings := r.Warnings(path)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "no H.264 encoder") {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestFFmpegWithoutAnEncoderIsRefusedAtOnce(t *testing.T) {
	withoutEncoders(t, "*")
	err := CheckPath(filepath.Join(t.TempDir(), "wave.mp4"), Animations)
	if err == nil || !strings.Contains(err.Error(), "cannot encode video (Unknown encoder)") {
		t.Errorf("got %v", err)
	}
}
