package opencl

import (
	"embed"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"fieldlab/internal/backend"
	"fieldlab/sim/field"
)

//go:embed kernels/*.cl
var sources embed.FS

// program is some files of kernels, which are compiled together on first use.
type program struct {
	files        string
	anyPrecision bool // whether it is the same for both
}

var (
	arrayProgram     = program{files: "common wide array"}
	ballProgram      = program{files: "common balls"}
	membraneProgram  = program{files: "common wide membrane patches tiles"}
	spectralProgram  = program{files: "common fft spectral"}
	speedProgram     = program{files: "common speed"}
	multigridProgram = program{files: "common wide level multigrid", anyPrecision: true}
	basisProgram     = program{files: "common level basis", anyPrecision: true}
)

// hardware is what all who open a device share. Its context and programs are slow to make, so they are kept for the
// life of the process.
type hardware struct {
	platform, id uintptr
	info         Info
	allocated    atomic.Int64 // bytes

	launched sync.Map // the launchName of each kernel that has run
	measured sync.Once
	speed    backend.Speed

	lock     sync.Mutex
	context  uintptr
	programs map[build]uintptr
}

type build struct{ files, options string }

// options returns what the compiler is told of the device, and the sizes that the kernels share with the host.
func (d *device) options(p program) string {
	number := "float"
	if d.precision == field.Float64 || p.anyPrecision {
		number = "double"
	}
	options := "-cl-std=CL1.2 -w -DREAL=" + number
	for _, c := range []struct {
		name  string
		value int32
	}{
		{"FLOAT64", flag(d.info.Float64)},
		{"GROUP", int32(d.group)},
		{"DEPTH", depth},
		{"TILE", tileSize},
		{"ENERGY_BANDS", backend.EnergyBands},
		{"TRANSPOSED_BINS", transposedBins},
		{"LANES", lanes},
		{"MAX_VECTORS", backend.MaxVectors},
		{"CORE_END", backend.CoreEnd},
		{"BOYS_ROWS", backend.BoysRows},
		{"BOYS_TERMS", backend.BoysTerms},
	} {
		options += fmt.Sprintf(" -D%s=%d", c.name, c.value)
	}
	if d.info.Quotients {
		options += " -cl-fp32-correctly-rounded-divide-sqrt"
	}
	if d.Flushes() {
		options += " -cl-denorms-are-zero" // which only a capped device has to be told
	}
	return options
}

// newQueue returns a queue in the device's context.
func (h *hardware) newQueue() (uintptr, error) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.context == 0 {
		defer backend.Preparing()()
		defer keepSignals()()
		properties := [3]uintptr{contextPlatform, h.platform, 0}
		id := h.id
		context, err := createContext.create(
			uintptr(unsafe.Pointer(&properties)), 1, uintptr(unsafe.Pointer(&id)), 0, 0)
		if err != nil {
			return 0, err
		}
		h.context = context
		h.programs = map[build]uintptr{}
	}
	return createCommandQueue.create(h.context, h.id, 0)
}

// compiled returns a program, which it builds if no one has before.
func (h *hardware) compiled(b build) (uintptr, error) {
	h.lock.Lock()
	defer h.lock.Unlock()
	if built, ok := h.programs[b]; ok {
		return built, nil
	}
	defer backend.Preparing()()
	defer keepSignals()()
	built, err := h.load(b.files)
	if err != nil {
		return 0, err
	}
	options := []byte(b.options + "\x00")
	if err := buildProgram.call(built, 0, 0, uintptr(unsafe.Pointer(&options[0])), 0, 0); err != nil {
		log := askText(getProgramBuildInfo, built, h.id, programBuildLog)
		_ = releaseProgram.call(built) // the first failure says more
		return 0, fmt.Errorf("%w, as it compiled the kernels: %.2000s", err, log)
	}
	h.programs[b] = built
	return built, nil
}

// load hands the driver the text of some files.
func (h *hardware) load(files string) (uintptr, error) {
	var text []byte
	for name := range strings.FieldsSeq(files) {
		source, err := sources.ReadFile("kernels/" + name + ".cl")
		if err != nil {
			return 0, err
		}
		// Some compilers stumble over anything but ASCII, which only the comments hold.
		ascii := strings.Map(func(r rune) rune { return min(r, '~') }, string(source))
		text = fmt.Appendf(text, "#line 1 \"%s.cl\"\n%s", name, ascii)
	}
	text = append(text, 0)
	start := &text[0]
	return createProgramWithSource.create(h.context, 1, uintptr(unsafe.Pointer(&start)), 0)
}
