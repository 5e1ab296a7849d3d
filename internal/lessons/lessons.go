// Package lessons teaches five traps of GPU programming, each by running the wrong program beside the right one.
package lessons

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"fieldlab/gpu"
	"fieldlab/internal/backend"
	"fieldlab/internal/devices"
	"fieldlab/internal/formats"
	"fieldlab/internal/lessons/kit"
	"fieldlab/internal/memory"
	"fieldlab/internal/units"
	"fieldlab/sim/field"
)

// Lesson is a trap, its cure, and the experiment that shows both.
type Lesson struct {
	Name        string // on the command line
	Title       string
	Explanation string // in Markdown
	Wrong       Listing
	Right       Listing
	Parameters  []Parameter

	run func(b bench, v values, r *Result) error
}

// Listing is the few lines in which a program differs from its rival.
type Listing struct{ Caption, Code string }

// All returns the lessons in teaching order.
func All() []Lesson { return []Lesson{roundTrip, race, quotient, butterfly, power} }

// Find returns the lesson with a name, in any letter case.
func Find(name string) (Lesson, error) {
	var names []string
	for _, l := range All() {
		if strings.EqualFold(name, l.Name) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Lesson{}, fmt.Errorf("there is no lesson %q: use one of %s", name, strings.Join(names, ", "))
}

// Result is what a run of a lesson measured.
type Result struct {
	Device   string // its name in package devices
	Hardware string // a sentence on what ran the kernels
	Numbers  []Number
	Views    []View
	Table    formats.Table
	Fields   []*field.Field // those that can be exported; the first is the main result
}

// Number is a named measurement. It is not finite where a wrong program overflowed.
type Number struct {
	Name  string
	Value float64
}

// View is pictures that belong side by side, and what they show.
type View struct {
	Title   string
	Finding string
	Panels  []Panel
	Film    []View // if not nil, stills that the window steps through, in place of Panels
}

func (r *Result) add(name string, value float64) { r.Numbers = append(r.Numbers, Number{name, value}) }

func (r *Result) show(title, finding string, panels ...Panel) {
	r.Views = append(r.Views, View{Title: title, Finding: finding, Panels: panels})
}

// Run does the experiment on a device, with settings of the form KEY=VALUE. It stops soon after ctx ends.
func (l Lesson) Run(ctx context.Context, device string, settings []string) (*Result, error) {
	v, err := l.parse(settings)
	if err != nil {
		return nil, err
	}
	d, chosen, whyCPU, err := devices.Choose(device, field.Float64)
	if err != nil {
		return nil, err
	}
	defer d.Close()

	b := bench{Machine: kit.CPU(ctx), device: d, cancelled: ctx.Err}
	r := &Result{Device: chosen, Hardware: describeCPU(whyCPU)}
	if card, ok := d.(interface{ LessonKit() (kit.Machine, int) }); ok {
		infos, err := gpu.Devices()
		if err != nil {
			return nil, err
		}
		machine, ordinal := card.LessonKit()
		b.Machine, b.card = machine, &infos[ordinal]
		r.Hardware = fmt.Sprintf("Ran on the GPU: %s, %d MHz, %s, compute capability %d.%d.",
			b.card.Name, b.card.ClockMHz, humanize.IBytes(b.card.MemoryBytes), b.card.Major, b.card.Minor)
	}
	if err := cmp.Or(l.run(b, v, r), b.Err()); err != nil {
		return nil, err
	}
	return r, nil
}

func describeCPU(why error) string {
	text := fmt.Sprintf("Ran on the CPU (%s, %d threads), with the schedule that a GPU would follow", runtime.GOARCH, runtime.GOMAXPROCS(0))
	if why != nil {
		text += ", since " + why.Error()
	}
	return text + "."
}

// bench is the machine that a lesson runs on. Once cancelled, it launches nothing more.
type bench struct {
	kit.Machine
	device    backend.Device
	card      *gpu.Info // nil on the CPU
	cancelled func() error
}

func (b bench) Launch(l kit.Launch) {
	if b.cancelled() == nil {
		b.Machine.Launch(l)
	}
}

func (b bench) Err() error { return cmp.Or(b.cancelled(), b.Machine.Err()) }

// fits reports whether the device has room for so many bytes, and the host for its own.
func (b bench) fits(onDevice, onHost int) bool {
	if b.card == nil {
		onHost += onDevice
	}
	return memory.Reserve(b.device, onDevice) == nil && memory.ReserveHost(onHost) == nil
}

// reserve is fits as an error, which names the parameter to lower.
func (b bench) reserve(onDevice, onHost int, key string) error {
	if b.fits(onDevice, onHost) {
		return nil
	}
	return cmp.Or(b.Err(), fmt.Errorf("this needs %s of memory, which is not free: lower %s", humanize.IBytes(uint64(onDevice+onHost)), key))
}

// seconds returns how long some launches take to finish, or NaN after a failure.
func (b bench) seconds(work func()) float64 {
	if b.Err() != nil {
		return math.NaN()
	}
	start := time.Now()
	work()
	if b.Err() != nil {
		return math.NaN()
	}
	return time.Since(start).Seconds()
}

// best returns the time that work takes once warm: the least of a few batches, each long enough for any clock.
func (b bench) best(work func()) float64 {
	const shortest, batches = 0.004, 3
	repeats := 1
	batch := func() {
		for range repeats {
			work()
		}
	}
	b.seconds(work)
	least := b.seconds(batch)
	for ; least < shortest; least = b.seconds(batch) {
		repeats *= 4
	}
	for range batches - 1 {
		least = min(least, b.seconds(batch))
	}
	return least / float64(repeats)
}

// ladder returns first, first·factor and so on, and ends with last.
func ladder(first, last int, factor float64) []int {
	var rungs []int
	for n := first; n < last; n = max(n+1, int(float64(n)*factor)) {
		rungs = append(rungs, n)
	}
	return append(rungs, last)
}

func convert[From, To any](values []From, f func(From) To) []To {
	converted := make([]To, len(values))
	for k, v := range values {
		converted[k] = f(v)
	}
	return converted
}

func floats[T int | float32](values []T) []float64 {
	return convert(values, func(v T) float64 { return float64(v) })
}

func difference(a, b []float64) []float64 {
	d := slices.Clone(a)
	for k := range d {
		d[k] -= b[k]
	}
	return d
}

// peak returns the value of the largest magnitude, with its sign. NaN counts as infinite.
func peak(values []float64) float64 {
	largest := 0.0
	for _, v := range values {
		if math.IsNaN(v) {
			return math.Inf(1)
		}
		if math.Abs(v) > math.Abs(largest) {
			largest = v
		}
	}
	return largest
}

// distance returns the largest difference between two lists.
func distance(a, b []float64) float64 { return math.Abs(peak(difference(a, b))) }

func duration(seconds float64) string { return units.Format(seconds, "s", 3) }
