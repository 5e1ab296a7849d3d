//go:build !race

package memory_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/check"
	"fieldlab/internal/cli"
	"fieldlab/internal/memory"
)

const (
	mebibyte = 1 << 20
	// childMark, in the environment, makes the test binary run a command in place of the tests.
	childMark = "FIELDLAB_MEMORY_TEST"
	// unreserved is what a command may take beyond its reservations. It is half of the headroom, and of a test's array.
	unreserved = 16 * mebibyte
)

func TestMain(m *testing.M) {
	if os.Getenv(childMark) != "" {
		os.Exit(runAsChild(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// runAsChild runs a command as if no more were free than it has reserved. It prints the most that it had reserved,
// the most that it took, and the addresses that it had mapped before it began.
func runAsChild(arguments []string) int {
	debug.FreeOSMemory()
	mapped := memory.MappedBytes()
	var reserved uint64
	memory.WatchReservations(func(total uint64) {
		reserved = max(reserved, total)
		debug.SetMemoryLimit(int64(reserved))
	})
	status := cli.Main(context.Background(), arguments, cli.Environment{Out: io.Discard, Err: os.Stderr})
	taken := statusBytes("VmHWM") - statusBytes("RssFile")
	fmt.Println(reserved, taken, mapped)
	return status
}

func statusBytes(name string) uint64 {
	text, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(text), name+":")
	var kibibytes uint64
	_, _ = fmt.Sscan(rest, &kibibytes) // a 0 fails the test
	return kibibytes << 10
}

// outcome is how a command has ended.
type outcome struct {
	err                     error
	messages                string
	reserved, taken, mapped uint64
}

// runLimited runs a command in a process of its own, under ulimit -v. It finds its scenes in testdata.
func runLimited(t *testing.T, limit uint64, line string) outcome {
	arguments := []string{"-c", `ulimit -v "$0" && exec "$@"`, strconv.FormatUint(limit>>10, 10), os.Args[0]}
	folder := t.TempDir()
	for word := range strings.FieldsSeq(line + " --device cpu") {
		if strings.HasPrefix(word, "out.") {
			word = filepath.Join(folder, word)
		}
		if strings.HasSuffix(word, ".toml") {
			word = filepath.Join("testdata", word)
		}
		arguments = append(arguments, word)
	}
	command := exec.CommandContext(t.Context(), "sh", arguments...)
	command.Env = append(os.Environ(), childMark+"=1", "GOMAXPROCS=2", "GOMEMLIMIT=off")
	var messages bytes.Buffer
	command.Stderr = &messages
	figures, err := command.Output()
	o := outcome{err: err, messages: messages.String()}
	_, _ = fmt.Sscan(string(figures), &o.reserved, &o.taken, &o.mapped) // a crash prints none
	return o
}

const ample = 64 << 30

func TestCommandsTakeNoMoreThanTheyReserve(t *testing.T) {
	for _, line := range []string{
		"run dipole --cells 2048",
		"run dipole --cells 2003 --precision float32 --field strength -o out.npy",
		"run grounded.toml",
		"run insulating.toml",
		"run periodic.toml --spectrum -o out.npy",
		"run density.toml",
		"run conductor.toml --capacitance",
		"run turned.toml",
		"run superposition --cells 2400 --field strength -o out.npy",
		"diff superposition --cells 1600 --a exact --b cpu",
		"run beam.toml --time 2e-6",
		"run beam.toml --set count=400 --time 1e-8 --tracks out.npy",
		"run walls.toml --steps 30 --field intensity -o out.npy",
		"run walls.toml --steps 30 --field velocity --precision float32 --spectrum",
		"run walls.toml --cells 8 --steps 200000 --probes out.npy --probe-spectra out.npy",
		"modes pinhole.toml --count 1 -o out.png",
		"diff walls.toml --steps 2 --a cpu/float32 --b cpu/float64 -o out.vti",
		"diff dipole --cells 1024 --a exact --b cpu",
		"run grounded.toml --bare -o out.png",
		"run dipole --size 2400x2000 -o out.png",
		"run dipole --size 2400x2000 --surface -o out.png",
		"run dipole --size 2400x2000 -o out.pdf",
		"run dipole --size 2400x2000 -o out.svg",
		"run pluck --cells 64 --frames 12 -o out.gif",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			o := runLimited(t, ample, line)
			if o.err != nil {
				t.Fatalf("%v: %s", o.err, o.messages)
			}
			t.Logf("it reserved %d MiB, and took %d", o.reserved/mebibyte, o.taken/mebibyte)
			if o.taken > o.reserved+unreserved {
				t.Error("it took more than it had reserved")
			}
			if o.reserved > 2*(o.taken+unreserved) {
				t.Error("it reserved far more than it took")
			}
		})
	}
}

func TestCommandsRunOrAreRefusedUnderAnyLimit(t *testing.T) {
	idle := runLimited(t, ample, "run dipole --cells 8")
	check.OK(t, idle.err)
	for _, line := range []string{"run dipole --cells 2048", "run walls.toml --steps 30 --field intensity -o out.npy"} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			refusals := 0
			// With much less room than this, Go itself may fail to start.
			for room := uint64(160 * mebibyte); room < 1<<30; room += 32 * mebibyte {
				o := runLimited(t, idle.mapped+room, line)
				if o.err == nil {
					break
				}
				if !strings.Contains(o.messages, "fieldlab: there is not enough memory") {
					t.Fatalf("with %d MiB to spare: %v: %.300s", room/mebibyte, o.err, o.messages)
				}
				refusals++
			}
			if refusals == 0 || refusals > 16 {
				t.Errorf("it was refused %d times before it ran", refusals)
			}
		})
	}
}
