package formats

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"fieldlab/sim/field"
)

// Reading is a field from a file, and an account of how it was read.
type Reading struct {
	Field    *field.Field // with its indices for positions, and no AxisUnit, if the file holds none
	How      string       // a phrase such as "a matrix of 4 × 3 samples, with no positions"
	Warnings []string     // each names the file
}

// ReadField is [Read] where no choice can be made and nothing can be said.
func ReadField(path string) (*field.Field, error) {
	r, err := Read(path, Choice{})
	if err != nil {
		return nil, err
	}
	return r.Field, nil
}

// Read reads a field file. Where another choice would help, the error is a [*ChoiceError].
func Read(path string, choice Choice) (*Reading, error) {
	choice, err := choice.checked()
	if err != nil {
		return nil, err
	}
	file, size, err := openField(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := readOpened(file, size, choice)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for k, warning := range r.Warnings {
		r.Warnings[k] = path + ": " + warning
	}
	return r, nil
}

func readOpened(file *os.File, size int64, choice Choice) (*Reading, error) {
	if IsText(file.Name()) {
		return readText(file, size, choice)
	}
	f, err := readNPY(bufio.NewReaderSize(file, 1<<16), size)
	if err != nil {
		return nil, err
	}
	r := &Reading{Field: f, How: describe("a NumPy array", f, nil)}
	if choice.Column != "" {
		r.Warnings = append(r.Warnings, choice.idleColumn())
	}
	if choice.Layout != "" && choice.Layout != Matrix {
		r.Warnings = append(r.Warnings, choice.Via.layout(choice.Layout)+" has no effect: it is not text")
	}
	return r, nil
}

// IsText reports whether a path is named like a field file that is read as text.
func IsText(path string) bool { return IsField(path) && Extension(path) != ".npy" }

// Offer is what can be chosen in a field file.
type Offer struct {
	Lines   []string // the start of the file, to be shown
	Layouts []string // those of [Layouts] that it could have
	Layout  string   // the one that is taken
	Columns []Column // the quantities in that layout, if it has titles or several of them
	Column  string   // the key of the one that is taken, or empty if that has to be chosen
}

// Inspect returns what can be chosen in a field file, after some choice. It reads only the start of a long list.
// It fails only if the file holds no rows of numbers: whether the rows make a field is for [Read] to say.
func Inspect(path string, choice Choice) (Offer, error) {
	choice, err := choice.checked()
	if err != nil {
		return Offer{}, err
	}
	file, size, err := openField(path)
	if err != nil {
		return Offer{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if !IsText(path) {
		return Offer{Layouts: []string{Matrix}, Layout: Matrix}, nil
	}
	offer, err := inspectText(file, size, choice)
	if err != nil {
		return Offer{}, fmt.Errorf("%s: %w", path, err)
	}
	return offer, nil
}

func openField(path string) (file *os.File, size int64, err error) {
	if !IsField(path) {
		return nil, 0, fmt.Errorf("%s: a field file must end in one of %s", path, strings.Join(Readable, ", "))
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err = os.Open(path)
	return file, info.Size(), err
}

// describe returns the phrase that says how a field was read.
func describe(layout string, f *field.Field, details []string) string {
	parts := []string{fmt.Sprintf("%s of %d × %d samples", layout, f.X.N, f.Y.N)}
	if f.AxisUnit == "" {
		parts = append(parts, "with no positions")
	}
	return strings.Join(append(parts, details...), ", ")
}
