package formats

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func awkwardField() *field.Field {
	f := field.New(field.Grid{
		X: field.Axis{Origin: 1e6, Step: 0.01, N: 4},
		Y: field.Axis{Origin: -0.5, Step: 1.0 / 3, N: 2},
	})
	f.Values = []float64{
		0.30000000000000004, 1.602176634e-19, math.Copysign(0, -1), 5e-324,
		math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1),
	}
	return f
}

func TestEveryFormatKeepsTheBitsAndTheGrid(t *testing.T) {
	for _, extension := range Tables {
		want := awkwardField()
		content := string(written(t, extension, want))
		got := check.Must(readFile(t, "F"+strings.ToUpper(extension), content))(t)
		check.SameBits(t, extension, got.Values, want.Values)
		if extension == ".npy" {
			want.Grid = indices(4, 2)
			want.AxisUnit = ""
		}
		if got.Grid != want.Grid || got.AxisUnit != want.AxisUnit {
			t.Errorf("%s: got the grid %+v in %q, want %+v", extension, got.Grid, got.AxisUnit, want.Grid)
		}
	}
}

func TestLayoutOfText(t *testing.T) {
	f := with(allocated(t, 2, 2), 0, 0.1, float64(float32(0.1)), 10, 11)
	for extension, want := range map[string]string{
		".dat": "0\t0\t0.1\n1\t0\t0.10000000149011612\n\n0\t1\t10\n1\t1\t11\n\n",
		".csv": "x,y,value\n0,0,0.1\n1,0,0.10000000149011612\n0,1,10\n1,1,11\n",
	} {
		got := string(written(t, extension, f))
		if got != want {
			t.Errorf("%s: got %q, want %q", extension, got, want)
		}
	}
}

func TestVTIHoldsTheBitsTheGridAndTheName(t *testing.T) {
	f := awkwardField()
	f.Name = `<a> & "b" 100%`
	var file struct {
		Image struct {
			Extent  string `xml:"WholeExtent,attr"`
			Origin  string `xml:"Origin,attr"`
			Spacing string `xml:"Spacing,attr"`
			Array   struct {
				Name string `xml:"Name,attr"`
				Data string `xml:",chardata"`
			} `xml:"Piece>PointData>DataArray"`
		} `xml:"ImageData"`
	}
	check.OK(t, xml.Unmarshal(written(t, ".vti", f), &file))
	image := file.Image
	const wantGrid = "0 3 0 1 0 0; 1e+06 -0.5 0; 0.01 0.3333333333333333 0.01"
	grid := image.Extent + "; " + image.Origin + "; " + image.Spacing
	if image.Array.Name != f.Name || grid != wantGrid {
		t.Errorf("got %+v", image)
	}
	data := check.Must(base64.StdEncoding.DecodeString(strings.TrimSpace(image.Array.Data)))(t)
	check.Near(t, "bytes", float64(binary.LittleEndian.Uint64(data)), 64, 0)
	values := make([]float64, f.Len())
	check.Must(binary.Decode(data[8:], binary.LittleEndian, values))(t)
	check.SameBits(t, "values", values, f.Values)
}
