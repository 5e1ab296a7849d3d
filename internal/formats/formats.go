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

	"fieldlab/sim/field"
)

const (
	// MaxSamples is the most samples along an axis of a field that is read: as many as a scene can have.
	MaxSamples = 16385
	// MaxTextBytes is the size of the largest text file that is read.
	MaxTextBytes int64 = 4 << 30
)

// Readable lists the extensions of the field files that can be read.
var Readable = []string{".npy", ".dat", ".xyz", ".txt", ".tsv", ".csv"}

// Writable lists the extensions of the field files that can be written.
var Writable = append(slices.Clone(Readable), ".vti")

// Extension returns the extension of a path, in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsField reports whether a path is named like a field file that can be read.
func IsField(path string) bool { return slices.Contains(Readable, Extension(path)) }

// ReadField reads a field file. If the file holds no coordinates, the field has its indices and no AxisUnit.
func ReadField(path string) (*field.Field, error) {
	if !IsField(path) {
		return nil, fmt.Errorf("%s: a field file must end in one of %s", path, strings.Join(Readable, ", "))
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	read := readText
	if Extension(path) == ".npy" {
		read = readNPY
	}
	f, err := read(bufio.NewReaderSize(file, 1<<16), info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Name = "value"
	return f, nil
}

func checkShape(nx, ny int) error {
	if min(nx, ny) < 2 || max(nx, ny) > MaxSamples {
		return fmt.Errorf("it holds %d rows of %d values, and a field needs from 2 to %d each way", ny, nx, MaxSamples)
	}
	return nil
}

func indexed(nx, ny int, values []float64) *field.Field {
	return &field.Field{Grid: field.Grid{X: field.Axis{Step: 1, N: nx}, Y: field.Axis{Step: 1, N: ny}}, Values: values}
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
