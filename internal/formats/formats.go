// Package formats reads and writes fields and tables of numbers. Every write is atomic.
package formats

import (
	"bufio"
	"fmt"
	"io"
	"os"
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
	// MaxTextBytes is the size of the largest text file that is read. The largest that is written has 75 bytes a sample, or 19 GiB.
	MaxTextBytes int64 = 32 << 30
)

// Readable lists the extensions of the field files that can be read.
var Readable = []string{".npy", ".dat", ".xyz", ".txt", ".tsv", ".csv"}

// Writable lists the extensions of the field files that can be written.
var Writable = append(slices.Clone(Readable), ".vti")

// Extension returns the extension of a path, in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsField reports whether a path is named like a field file that can be read.
func IsField(path string) bool {
	isScene := strings.HasSuffix(strings.ToLower(path), ".toml.txt") // as Notepad saves one
	return !isScene && slices.Contains(Readable, Extension(path))
}

// ReadField reads a field file. If the file holds no coordinates, the field has its indices and no AxisUnit.
func ReadField(path string) (*field.Field, error) { return ReadColumn(path, "") }

// ReadColumn is [ReadField] for text that may list several quantities. It takes the column of a title, or of a number from 1.
func ReadColumn(path, column string) (*field.Field, error) {
	if !IsField(path) {
		return nil, fmt.Errorf("%s: a field file must end in one of %s", path, strings.Join(Readable, ", "))
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	var f *field.Field
	switch {
	case Extension(path) != ".npy":
		f, err = readText(file, info.Size(), column)
	case column != "":
		err = ErrOneQuantity
	default:
		f, err = readNPY(bufio.NewReaderSize(file, 1<<16), info.Size())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func checkShape(nx, ny int) error {
	if min(nx, ny) < 2 || max(nx, ny) > MaxSamples {
		return fmt.Errorf("it holds %d rows of %d values, and a field needs from 2 to %d each way", ny, nx, MaxSamples)
	}
	return nil
}

// allocate returns a field of zeros, with its indices for coordinates.
func allocate(nx, ny int) (*field.Field, error) {
	if memory.ReserveHost(8*nx*ny) != nil {
		return nil, fmt.Errorf("%w for its %d × %d samples, which need %s", memory.ErrFull, nx, ny, humanize.IBytes(uint64(8*nx*ny)))
	}
	g := field.Grid{X: field.Axis{Step: 1, N: nx}, Y: field.Axis{Step: 1, N: ny}}
	return &field.Field{Grid: g, Values: make([]float64, g.Len()), Name: "value"}, nil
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
