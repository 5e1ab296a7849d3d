package formats

import (
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func curveOf(text string) (Curve, error) { return readCurve(strings.NewReader(text), int64(len(text))) }

func TestCurveIsReadAsPeopleSaveIt(t *testing.T) {
	for text, along := range map[string]string{
		"0.1 2.5\n0.2 -3\n": "s",
		"\ufeffMonday's run\r\nx (cm);V (mV)\r\n10;2500\r\n\r\n20;-3000\r\n": "x",
		"Y [mm]\tU\n100\t2,5\n200\t-3\n":                                     "y",
		"x,potential\ncm,mV\n10,2500\n20,-3000\n":                            "x",
		"depth\tU\n[mm]\t[V]\n100\t2.5\n200\t-3\n":                           "s",
		"potential (V),y (cm)\n2.5,10\n-3,20\n":                              "y",
		"phi,x\n2.5,0.1\n-3,0.2\n":                                           "x",
		"x,y\n0.1,2.5\n0.2,-3\n":                                             "x",
		"s,x,y,value\n0.1,7,7,2.5\n0.2,8,8,-3\n":                             "s",
		",distance,volts\n,0.1,2.5\n,,\n,0.2,-3\n":                           "s",
	} {
		c, err := curveOf(text)
		if err != nil || c.Along != along {
			t.Errorf("%q is along %q, with the error %v", text, c.Along, err)
			continue
		}
		check.SameBits(t, text, c.Places, []float64{0.1, 0.2})
		check.SameBits(t, text, c.Values, []float64{2.5, -3})
	}
}

func TestCurveThatIsInDoubtIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 3\n4 5 6\n":         "this has 3",
		"x,V\nabout 1,2\n3,4\n":  "line 2",
		"1\n2\n":                 "this has 1",
		"1 2\n3 four\n5 6\n":     "four",
		"s (kg),V\n1,2\n3,4\n":   "not a unit of length",
		"nothing but some words": "no rows of numbers",
	} {
		if _, err := curveOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzCurve(f *testing.F) {
	f.Add("x (cm);V\n1;2,5\n;\n3;4\n")
	f.Add("# s x y value\ns,x,y,value\n1,2,3,4\n1,2\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := curveOf(text)
		if err == nil && (len(c.Places) == 0 || len(c.Places) != len(c.Values)) {
			t.Errorf("got %d places and %d values", len(c.Places), len(c.Values))
		}
	})
}
