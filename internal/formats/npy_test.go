package formats

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

// npyFile is written as the format's description says, without the package's writer.
func npyFile(t check.T, kind, fortran, shape string, order binary.ByteOrder, data any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", kind, fortran, shape)
	start := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
	start = append(start, header...)
	return string(check.Must(binary.Append(start, order, data))(t))
}

func npyVariants(t check.T) map[string]string {
	little, big := binary.LittleEndian, binary.BigEndian
	plain := npyFile(t, "<f8", "False", "2, 3", little, []float64{0, -1, 2, 10, 11, 12})
	return map[string]string{
		"plain":      plain,
		"version 2":  plain[:6] + "\x02\x00" + plain[8:10] + "\x00\x00" + plain[10:],
		"Fortran":    npyFile(t, "<f8", "True", "2, 3", little, []float64{0, 10, -1, 11, 2, 12}),
		"big-endian": npyFile(t, ">f8", "False", "2, 3", big, []float64{0, -1, 2, 10, 11, 12}),
		"both":       npyFile(t, ">f4", "True", "2L, 3L", big, []float32{0, 10, -1, 11, 2, 12}),
		"half":       npyFile(t, "<f2", "False", "2, 3", little, []uint16{0, 0xbc00, 0x4000, 0x4900, 0x4980, 0x4a00}),
		"short":      npyFile(t, ">i2", "False", "2, 3", big, []int16{0, -1, 2, 10, 11, 12}),
		"byte":       npyFile(t, "|i1", "False", "2, 3", little, []int8{0, -1, 2, 10, 11, 12}),
	}
}

func TestNPYInAnyOrderAndType(t *testing.T) {
	for name, content := range npyVariants(t) {
		f := check.Must(readFile(t, "f.npy", content))(t)
		check.SameBits(t, name, f.Values, []float64{0, -1, 2, 10, 11, 12})
		check.Near(t, name+": columns", float64(f.X.N), 3, 0)
	}
}

func TestBadNPYIsRefusedByItsHeader(t *testing.T) {
	header := func(kind, shape string) string {
		return npyFile(t, kind, "False", shape, binary.LittleEndian, []byte{})
	}
	for content, want := range map[string]string{
		"PK\x03\x04 an archive":       "numpy.save",
		header("<f8", "2, 3")[:20]:    "header is damaged",
		header("<f8", "16000, 16000"): "cut short",
		header("<f8", "99999, 99999"): "from 2 to 16385",
		header("<f8", "2, 3, 4"):      "two dimensions",
		header("<c16", "2, 3"):        "save a real part",
		header("|O", "2, 3"):          "plain real numbers",
	} {
		_, err := readFile(t, "mine.npy", content)
		wantError(t, err, "mine.npy", want)
	}
}

func FuzzNPY(f *testing.F) {
	for _, content := range npyVariants(f) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		data, err := readNPY(strings.NewReader(content), int64(len(content)))
		if err == nil {
			wantUsable(t, data)
		}
	})
}
