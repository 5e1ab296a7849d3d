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

const npyMagic = "\x93NUMPY"

func writeNPY(w io.Writer, nx int, values []float64, p field.Precision) error {
	header := fmt.Sprintf("{'descr': '<f%d', 'fortran_order': False, 'shape': (%d, %d), }", p.Bytes(), len(values)/nx, nx)
	header += strings.Repeat(" ", 63-(len(npyMagic)+4+len(header))%64) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header)))
	if _, err := w.Write(append(start, header...)); err != nil {
		return err
	}
	return writeBinary(w, values, p)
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

// npyTypes turns the bits of each real type into its value.
var npyTypes = map[string]func(uint64) float64{
	"f2": func(b uint64) float64 { return float64(float16.Frombits(uint16(b)).Float32()) },
	"f4": func(b uint64) float64 { return float64(math.Float32frombits(uint32(b))) },
	"f8": math.Float64frombits,
	"i1": integer[int8], "i2": integer[int16], "i4": integer[int32], "i8": integer[int64],
	"u1": integer[uint8], "u2": integer[uint16], "u4": integer[uint32], "u8": integer[uint64],
	"b1": integer[uint8],
}

func integer[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](bits uint64) float64 {
	return float64(T(bits))
}

func readNPYHeader(r io.Reader) (header string, bytes int, err error) {
	start := make([]byte, len(npyMagic)+2, 12)
	if _, err := io.ReadFull(r, start); err != nil || string(start[:len(npyMagic)]) != npyMagic {
		return "", 0, errors.New("it is not a NumPy .npy file: save it with numpy.save")
	}
	lengthBytes := make([]byte, 4)
	if start[len(npyMagic)] == 1 {
		lengthBytes = lengthBytes[:2]
	}
	_, err = io.ReadFull(r, lengthBytes)
	text := make([]byte, min(binary.LittleEndian.Uint32(lengthBytes[:4]), math.MaxUint16+1))
	if err == nil {
		_, err = io.ReadFull(r, text)
	}
	if err != nil || len(text) > math.MaxUint16 {
		return "", 0, errors.New("its header is damaged")
	}
	return string(text), len(start) + len(lengthBytes) + len(text), nil
}

func readNPY(r io.Reader, size int64) (*field.Field, error) {
	header, headerBytes, err := readNPYHeader(r)
	if err != nil {
		return nil, err
	}
	kind, shape := npyType.FindStringSubmatch(header), npyShape.FindStringSubmatch(header)
	if kind == nil || shape == nil || npyTypes[kind[2]] == nil {
		return nil, errors.New("it does not hold plain real numbers of up to 64 bits: save a real part, as float64")
	}
	lengths := digits.FindAllString(shape[1], -1)
	if len(lengths) != 2 {
		return nil, fmt.Errorf("it has the shape (%s), and a field needs two dimensions", shape[1])
	}
	ny, _ := strconv.Atoi(lengths[0]) // a length that overflows becomes the largest int
	nx, _ := strconv.Atoi(lengths[1])
	if err := checkShape(nx, ny); err != nil {
		return nil, err
	}
	width := int(kind[2][1] - '0')
	if have, want := size-int64(headerBytes), int64(nx)*int64(ny)*int64(width); have < want {
		return nil, fmt.Errorf("it is cut short: its shape needs %d bytes of data, and it has %d", want, have)
	}

	f, err := allocate(nx, ny)
	if err != nil {
		return nil, err
	}
	value := npyTypes[kind[2]]
	if kind[2] == "f4" || kind[2] == "f2" {
		f.Precision = field.Float32
	}
	lines, length, lineStep, step := ny, nx, nx, 1
	if npyOrder.MatchString(header) {
		lines, length, lineStep, step = nx, ny, 1, nx
	}
	bytes := make([]byte, length*width+8) // with room to read a whole word at the last value
	for line := range lines {
		if _, err := io.ReadFull(r, bytes[:length*width]); err != nil {
			return nil, err
		}
		for k := range length {
			bits := binary.LittleEndian.Uint64(bytes[k*width:])
			if kind[1] == ">" {
				bits = binary.BigEndian.Uint64(bytes[k*width:]) >> (64 - 8*width)
			}
			f.Values[line*lineStep+k*step] = value(bits)
		}
	}
	return f, nil
}
