//go:build !ci

package ui

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"fieldlab/internal/check"
	"fieldlab/internal/document"
	"fieldlab/sim"
)

const asProgram = "FIELDLAB_TEST_AS_PROGRAM"

// TestMain lets a test start this binary as the real window, which needs the main goroutine.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	if err := Run(context.Background(), "test", document.Document{}, sim.Side{Device: "cpu"}); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// displayWithoutOpenGL starts a virtual one, and returns its name.
func displayWithoutOpenGL(t *testing.T) string {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		t.Skip(err)
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-extension", "GLX")
	output := check.Must(server.StdoutPipe())(t)
	check.OK(t, server.Start())
	t.Cleanup(func() {
		check.OK(t, server.Process.Signal(syscall.SIGTERM))
		check.OK(t, server.Wait())
	})
	number := check.Must(bufio.NewReader(output).ReadString('\n'))(t)
	return ":" + strings.TrimSpace(number)
}

func TestRealWindowWithoutOpenGLSaysWhyAndEnds(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	display := displayWithoutOpenGL(t)
	shown := check.InstallMessageBox(t, "xmessage")
	program := exec.CommandContext(ctx, check.Must(os.Executable())(t))
	program.Env = append(os.Environ(), asProgram+"=1", "DISPLAY="+display, "XDG_CONFIG_HOME="+t.TempDir())
	printed, _ := program.Output() // its status is looked at below
	if program.ProcessState.ExitCode() != 1 || !strings.Contains(string(printed), "OpenGL") {
		t.Fatalf("it ended with %v, and printed %q", program.ProcessState, printed)
	}
	message := shown()
	if !strings.Contains(message, "OpenGL") {
		t.Errorf("the message box says %q", message)
	}
}
