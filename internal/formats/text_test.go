package formats

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/sim/field"
)

func TestRandomListsAreReadExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := field.New(field.Grid{
			X: field.Axis{Origin: random.NormFloat64(), Step: 0.1 + random.Float64(), N: 2 + random.IntN(12)},
			Y: field.Axis{Origin: random.NormFloat64(), Step: 0.1 + random.Float64(), N: 2 + random.IntN(12)},
		})
		axes := slices.Insert([]string{"X", "Y"}, random.IntN(3), "0.75") // a plane along any two axes
		columns := [][2]string{{"x", axes[0]}, {"y", axes[1]}, {"z", axes[2]}, {"phi", "V"}}
		random.Shuffle(len(columns), func(a, b int) { columns[a], columns[b] = columns[b], columns[a] })
		separator := []string{" ", "\t", ",", ";", ", "}[random.IntN(5)]
		var header, pattern []string
		for _, c := range columns {
			header = append(header, c[0])
			pattern = append(pattern, c[1])
		}
		text := strings.Join(header, separator) + "\n"
		for _, k := range random.Perm(want.Len()) {
			want.Values[k] = random.NormFloat64() * math.Pow(10, 20*random.NormFloat64())
			at := want.At(k%want.X.N, k/want.X.N)
			line := strings.Join(pattern, separator) + "\n"
			text += replaced(line, "X", fmt.Sprint(at.X), "Y", fmt.Sprint(at.Y), "V", fmt.Sprint(want.Values[k]))
		}
		got := check.Must(readString(text, Choice{}))(t).Field
		check.SameBits(t, text, got.Values, want.Values)
		check.Near(t, "the first corner", got.Bounds().Min.Sub(want.Bounds().Min).Norm(), 0, 0)
		check.Near(t, "the last corner", got.Bounds().Max.Sub(want.Bounds().Max).Norm(), 0, 1e-13)
	}
}

func TestListThatIsLongerThanItsSurvey(t *testing.T) {
	const nx, ny = 211, 101
	for start, pattern := range map[string]string{
		"":            "%d %d %d\n",
		"211 101\n":   "%d %d %d\n",
		"# a plane\n": "0.5 %d %d %d\n",
		"v,z,y,x\n":   "%[3]d,%[2]d,%[1]d,0\n",
	} {
		want := allocated(t, nx, ny)
		want.AxisUnit = "m"
		text := bytes.NewBufferString(start)
		for k := range want.Values {
			want.Values[k] = float64(k * k % 1009)
			fmt.Fprintf(text, pattern, k%nx, k/nx, k*k%1009)
		}
		sample{want: want, how: "a list"}.check(t, check.Must(readString(text.String(), Choice{}))(t))
	}
}

func largeTexts(t check.T, n int) map[string][]byte {
	f := allocated(t, n, n)
	for k := range f.Values {
		f.Values[k] = math.Sin(float64(k))
	}
	return map[string][]byte{
		"csv":    written(t, ".csv", f),
		"dat":    written(t, ".dat", f),
		"matrix": []byte(matrixText(f)),
	}
}

func TestReadingTextAllocatesLittleMoreThanTheField(t *testing.T) {
	const n = 700
	for name, text := range largeTexts(t, n) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		check.Must(readText(bytes.NewReader(text), int64(len(text)), Choice{}))(t)
		runtime.ReadMemStats(&after)
		const survey = 4 << 20
		check.Near(t, "bytes for "+name, float64(after.TotalAlloc-before.TotalAlloc), 9*n*n, survey)
	}
}

func BenchmarkReadText(b *testing.B) {
	for name, text := range largeTexts(b, 1000) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				check.Must(readText(bytes.NewReader(text), int64(len(text)), Choice{}))(b)
			}
		})
	}
}

func TestLargestTextThatIsWrittenMayBeRead(t *testing.T) {
	const longest = -2.2250738585072014e-308
	size := int64(3*len(appendNumber(nil, longest, ','))+1) * MaxSamples * MaxSamples
	check.Must(readText(strings.NewReader(rows), size, Choice{}))(t)
	_, err := readText(strings.NewReader(rows), 2*size, Choice{})
	wantError(t, err, "at most 32 GiB")
}

// wantUsable checks that a field which has been read is whole, and that it survives being written.
func wantUsable(t *testing.T, f *field.Field) {
	if checkShape(f.X.N, f.Y.N) != nil || len(f.Values) != f.Len() || !(f.X.Step > 0 && f.Y.Step > 0) {
		t.Fatalf("%d values on the grid %+v", len(f.Values), f.Grid)
	}
	file := written(t, ".npy", f)
	again := check.Must(readNPY(bytes.NewReader(file), int64(len(file))))(t)
	check.SameBits(t, "values", again.Values, f.Values)
}

func FuzzText(f *testing.F) {
	for _, texts := range []map[string]string{messyLists, messyMatrices, programRefusals} {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, samples := range []map[string]sample{positionedMatrices, programSamples} {
		for _, s := range samples {
			f.Add(s.text)
		}
	}
	for name := range readableFiles {
		f.Add(string(check.Must(os.ReadFile(inTestdata(name)))(f)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		offer, err := inspectText(strings.NewReader(text), int64(len(text)), Choice{})
		if err != nil {
			return
		}
		choices := []Choice{{}}
		for _, layout := range Layouts {
			choices = append(choices, Choice{Layout: layout, Column: "1"})
		}
		if len(offer.Columns) > 0 {
			choices = append(choices, Choice{Column: offer.Columns[len(offer.Columns)-1].Key})
		}
		for _, choice := range choices {
			r, err := readString(text, choice)
			if err == nil {
				wantUsable(t, r.Field)
			}
		}
	})
}
