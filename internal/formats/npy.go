package formats

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"fieldlab/sim/field"
)

// A .npy file is this mark, two bytes of version, the length of a header, the header, and the values.
const npyMagic = "\x93NUMPY"

func writeNPY(w io.Writer, nx int, values []float64, p field.Precision) error {
	if err := writeNPYHeader(w, fmt.Sprintf("%d, %d", len(values)/nx, nx), p); err != nil {
		return err
	}
	return writeBinary(w, values, p)
}

// WriteStack writes one or more fields of one grid and precision as a .npy array of the shape (count, ny, nx).
func WriteStack(w io.Writer, fields []*field.Field) error {
	first := fields[0]
	shape := fmt.Sprintf("%d, %d, %d", len(fields), first.Y.N, first.X.N)
	if err := writeNPYHeader(w, shape, first.Precision); err != nil {
		return err
	}
	for _, f := range fields {
		if err := writeBinary(w, f.Values, first.Precision); err != nil {
			return err
		}
	}
	return nil
}

func writeNPYHeader(w io.Writer, shape string, p field.Precision) error {
	const (
		form      = "{'descr': '<f%d', 'fortran_order': False, 'shape': (%s), }"
		alignment = 64 // of the values
	)
	header := fmt.Sprintf(form, p.Bytes(), shape)
	used := len(npyMagic) + 4 + len(header)
	header += strings.Repeat(" ", alignment-1-used%alignment) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header)))
	_, err := w.Write(append(start, header...))
	return err
}

// writeBinary streams values in little-endian order.
func writeBinary(w io.Writer, values []float64, p field.Precision) error {
	var bytes []byte
	for chunk := range slices.Chunk(values, 1<<14) {
		bytes = bytes[:0]
		for _, v := range chunk {
			if p == field.Float32 {
				bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(float32(v)))
			} else {
				bytes = binary.LittleEndian.AppendUint64(bytes, math.Float64bits(v))
			}
		}
		if _, err := w.Write(bytes); err != nil {
			return err
		}
	}
	return nil
}

var (
	npyType  = regexp.MustCompile(`['"]descr['"]\s*:\s*['"]([<>|=]?)(\w+)['"]`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*True`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([^)]*)\)`)
	digits   = regexp.MustCompile(`-?\d+`)
)

// npyTypes turns the bits of each real type into its value. The digit in its name is its size in bytes.
var npyTypes = map[string]func(uint64) float64{
	"f2": func(b uint64) float64 { return float64(float16.Frombits(uint16(b)).Float32()) },
	"f4": func(b uint64) float64 { return float64(math.Float32frombits(uint32(b))) },
	"f8": math.Float64frombits,
	"i1": integer[int8],
	"i2": integer[int16],
	"i4": integer[int32],
	"i8": integer[int64],
	"u1": integer[uint8],
	"u2": integer[uint16],
	"u4": integer[uint32],
	"u8": integer[uint64],
	"b1": integer[uint8],
}

func integer[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](bits uint64) float64 {
	return float64(T(bits))
}

// npyArray is what a header says of the values after it.
type npyArray struct {
	kind      string // a key of npyTypes
	bigEndian bool
	byColumns bool // Fortran's order
	nx, ny    int
}

func (a npyArray) valueBytes() int { return int(a.kind[1] - '0') }

func readNPY(r io.Reader, size int64) (*field.Field, error) {
	header, headerBytes, err := readNPYHeader(r)
	if err != nil {
		return nil, err
	}
	a, err := parseNPYHeader(header)
	if err != nil {
		return nil, err
	}
	have := size - int64(headerBytes)
	want := int64(a.nx) * int64(a.ny) * int64(a.valueBytes())
	if have < want {
		return nil, fmt.Errorf("it is cut short: its shape needs %d bytes of data, and it has %d", want, have)
	}
	f, err := allocate(indices(a.nx, a.ny))
	if err != nil {
		return nil, err
	}
	if a.kind == "f4" || a.kind == "f2" {
		f.Precision = field.Float32
	}
	if err := a.read(r, f.Values); err != nil {
		return nil, err
	}
	return f, nil
}

// readNPYHeader returns the header, and how many bytes precede the values.
func readNPYHeader(r io.Reader) (header string, bytes int, err error) {
	damaged := errors.New("its header is damaged")
	start := make([]byte, len(npyMagic)+2)
	if _, err := io.ReadFull(r, start); err != nil || string(start[:len(npyMagic)]) != npyMagic {
		return "", 0, errors.New("it is not a NumPy .npy file: save it with numpy.save")
	}
	lengthBytes := 4
	if start[len(npyMagic)] == 1 { // the first version
		lengthBytes = 2
	}
	var word [4]byte
	if _, err := io.ReadFull(r, word[:lengthBytes]); err != nil {
		return "", 0, damaged
	}
	length := binary.LittleEndian.Uint32(word[:])
	if length > math.MaxUint16 {
		return "", 0, damaged
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(r, text); err != nil {
		return "", 0, damaged
	}
	return string(text), len(start) + lengthBytes + len(text), nil
}

func parseNPYHeader(header string) (npyArray, error) {
	kind := npyType.FindStringSubmatch(header)
	shape := npyShape.FindStringSubmatch(header)
	if kind == nil || shape == nil || npyTypes[kind[2]] == nil {
		const fault = "it does not hold plain real numbers of up to 64 bits: save a real part, as float64"
		return npyArray{}, errors.New(fault)
	}
	lengths := digits.FindAllString(shape[1], -1)
	if len(lengths) != 2 {
		return npyArray{}, fmt.Errorf("it has the shape (%s), and a field needs two dimensions", shape[1])
	}
	a := npyArray{
		kind:      kind[2],
		bigEndian: kind[1] == ">",
		byColumns: npyOrder.MatchString(header),
	}
	a.ny, _ = strconv.Atoi(lengths[0]) // a length that overflows becomes the largest int
	a.nx, _ = strconv.Atoi(lengths[1])
	return a, checkShape(a.nx, a.ny)
}

// read fills values, row by row, from the runs in which they are stored.
func (a npyArray) read(r io.Reader, values []float64) error {
	runs, length := a.ny, a.nx
	runStride, stride := a.nx, 1
	if a.byColumns {
		runs, length = a.nx, a.ny
		runStride, stride = 1, a.nx
	}
	value := npyTypes[a.kind]
	width := a.valueBytes()
	bytes := make([]byte, length*width+8) // with room to read a whole word at the last value
	for run := range runs {
		if _, err := io.ReadFull(r, bytes[:length*width]); err != nil {
			return err
		}
		for k := range length {
			bits := binary.LittleEndian.Uint64(bytes[k*width:])
			if a.bigEndian {
				bits = binary.BigEndian.Uint64(bytes[k*width:]) >> (64 - 8*width)
			}
			values[run*runStride+k*stride] = value(bits)
		}
	}
	return nil
}
