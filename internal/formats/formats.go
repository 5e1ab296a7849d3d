// Package formats reads and writes fields and tables of numbers. Every write is atomic.
//
// Text is read in three steps. A [table] holds the lines above the rows, and a survey of the first rows.
// The first entry of [layouts] that fits it says what its columns mean. Then a [list] or a [matrix] reads the values.
package formats

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"fieldlab/internal/memory"
	"fieldlab/sim/field"
)

const (
	// MaxSamples is the most samples along an axis of a field that is read: as many as a scene can have.
	MaxSamples = 16385
	// MaxTextBytes is the size of the largest text file that is read.
	// The largest that is written has 75 bytes a sample, or 19 GiB.
	MaxTextBytes int64 = 32 << 30
)

// The extensions of files.
var (
	// Tables lists those that columns of numbers can be written as. Fields are both read and written as these.
	Tables = []string{".npy", ".dat", ".xyz", ".txt", ".tsv", ".csv"}
	// Readable lists those that a field can be read from.
	Readable = slices.Concat(Tables, []string{".fld", ".raw", ".tec"})
	// Writable lists those that a field can be written as.
	Writable = slices.Concat(Tables, []string{".vti"})
)

// Extension returns the extension of a path, in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsField reports whether a path is named like a field file that can be read.
func IsField(path string) bool {
	isScene := strings.HasSuffix(strings.ToLower(path), ".toml.txt") // as Notepad saves one
	return !isScene && slices.Contains(Readable, Extension(path))
}

// WriteField writes a field in the format that has an extension in [Writable].
func WriteField(w io.Writer, extension string, f *field.Field) error {
	switch extension {
	case ".npy":
		return writeNPY(w, f.X.N, f.Values, f.Precision)
	case ".vti":
		return writeVTI(w, f)
	default:
		return writeText(w, f, extension == ".csv")
	}
}

func checkShape(nx, ny int) error {
	if min(nx, ny) < 2 || max(nx, ny) > MaxSamples {
		return fmt.Errorf("it holds %d rows of %d values, and a field needs from 2 to %d each way", ny, nx, MaxSamples)
	}
	return nil
}

// indices returns the grid of a file that holds no positions.
func indices(nx, ny int) field.Grid {
	return field.Grid{X: field.Axis{Step: 1, N: nx}, Y: field.Axis{Step: 1, N: ny}}
}

// allocate returns a field of zeros, whose positions have no unit.
func allocate(g field.Grid) (*field.Field, error) {
	bytes := 8 * g.Len()
	if memory.ReserveHost(bytes) != nil {
		size := humanize.IBytes(uint64(bytes))
		return nil, fmt.Errorf("%w for its %d × %d samples, which need %s", memory.ErrFull, g.X.N, g.Y.N, size)
	}
	return &field.Field{Grid: g, Values: make([]float64, g.Len()), Name: "value"}, nil
}
