package canvas

import (
	"encoding/xml"
	"image"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// inkedColumns returns the first column of pixels that has been painted, and the one after the last.
func inkedColumns(r *Raster) (first, end float64) {
	first = float64(r.Rect.Dx())
	for k := range len(r.Pix) / 4 {
		if r.Pix[4*k+3] > 0 {
			first = min(first, float64(k%r.Rect.Dx()))
			end = max(end, float64(k%r.Rect.Dx()+1))
		}
	}
	return first, end
}

// Where a script has no font, its boxes must fill the width too.
func TestTextFillsTheWidthThatIsMeasured(t *testing.T) {
	const size, left = 40, 20
	for _, text := range []string{"Field", "电场 E", "विद्युत क्षेत्र", "สนามไฟฟ้า", "المجال E(x)", "E שדה 12"} {
		r := NewRaster(image.Pt(500, 100), 1)
		r.Text(pt(left, 60), text, TextStyle{Colour: black, Size: size})
		first, end := inkedColumns(r)
		check.Near(t, "start of "+text, first, left, 0.15*size)
		check.Near(t, "end of "+text, end, left+TextWidth(text, size), 0.15*size)
	}
}

func TestOutlinesHaveTheInkOfPlainText(t *testing.T) {
	ink := func(text string) float64 {
		r := NewRaster(image.Pt(500, 100), 1)
		r.Text(pt(20, 60), text, TextStyle{Colour: black, Size: 40})
		return inked(r)
	}
	const mark = "\u200e" // which is unseen, but has the line shaped
	check.Within(t, "ink", ink("Bog 8φ"+mark), ink("Bog 8φ"), 0.01)
}

func TestOnlyWhatNeedsItIsShaped(t *testing.T) {
	for text, want := range map[string]bool{
		"":                 true,
		"φ = −2×10⁻⁷ V, ∞": true,
		"Поле, e\u0301":    true,
		"שדה":              false,
		"١٢":               false,
		"E 电场":             false,
	} {
		if plain(text) != want {
			t.Errorf("plain(%q) is not %v", text, want)
		}
	}
}

func TestShapedTextStaysTextInSVG(t *testing.T) {
	const text = "שדה <E> 电场"
	svg := NewSVG(pt(100, 100), 1)
	svg.Text(pt(0, 50), text, TextStyle{Colour: black, Size: 10})
	var read struct {
		Text struct {
			Content   string  `xml:",chardata"`
			Middle    float64 `xml:"x,attr"`
			Anchor    string  `xml:"text-anchor,attr"`
			Direction string  `xml:"direction,attr"`
		} `xml:"text"`
	}
	check.OK(t, xml.Unmarshal(written(t, svg), &read))
	if read.Text.Content != text || read.Text.Anchor != "middle" || read.Text.Direction != "rtl" {
		t.Errorf("got %+v", read.Text)
	}
	check.Near(t, "middle", read.Text.Middle, TextWidth(text, 10)/2, 0.005)
}

func TestShapedTextInPDFIsOutlinesThatCanBeSearched(t *testing.T) {
	for text, actual := range map[string]string{"שדה": "<FEFF05E905D305D4>", "😀": "<FEFFD83DDE00>"} {
		pdf := NewPDF(pt(100, 100), 1)
		pdf.Text(pt(0, 50), text, TextStyle{Colour: black, Size: 10})
		page := pageOf(t, pdf)
		if strings.Count(page, " c\n") < 20 || !strings.Contains(page, "/ActualText "+actual) {
			t.Errorf("the page of %q is %q", text, page)
		}
	}
}
