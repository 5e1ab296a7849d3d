package formats

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"fieldlab/internal/check"
)

func namesIn(t *testing.T, folder string) []string {
	var names []string
	for _, entry := range check.Must(os.ReadDir(folder))(t) {
		names = append(names, entry.Name())
	}
	return names
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	names := namesIn(t, filepath.Dir(path))
	got := string(check.Must(os.ReadFile(path))(t))
	if got != content || len(names) != 1 {
		t.Errorf("the file holds %.20q, among %v; want %q alone", got, names, content)
	}
}

func TestFailedOrCancelledWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.dat")
	check.OK(t, WriteText(path, "old"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	full := errors.New("the disk is full")
	for _, want := range []error{full, context.Canceled} {
		err := Write(ctx, path, func(w io.Writer) error {
			check.Must(w.Write(make([]byte, 3<<20)))(t)
			if errors.Is(want, full) {
				return full
			}
			cancel()
			_, err := w.Write([]byte("more"))
			return err
		})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		wantOnly(t, path, "old")
	}
}

func needLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither links nor permissions by default")
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	needLinks(t)
	path := filepath.Join(t.TempDir(), "f.dat")
	link := filepath.Join(t.TempDir(), "link.dat")
	check.OK(t, WriteText(path, "old"))
	check.OK(t, os.Chmod(path, 0o662))
	check.OK(t, os.Symlink(path, link))

	check.OK(t, CheckWritable(link))
	check.OK(t, WriteText(link, "new"))
	wantOnly(t, path, "new")
	if check.Must(os.Stat(path))(t).Mode() != 0o662 {
		t.Error("the permissions have changed")
	}

	check.OK(t, os.Chmod(path, 0o444))
	wantError(t, WriteText(path, "newer"), path, "read-only")
	wantError(t, CheckWritable(filepath.Dir(path)), "not an ordinary file")
	wantOnly(t, path, "new")
}

func TestDanglingLinkIsKeptAndGetsItsFile(t *testing.T) {
	needLinks(t)
	t.Chdir(t.TempDir())
	check.OK(t, os.MkdirAll("runs/latest", 0o700))
	check.OK(t, os.Mkdir("runs/results", 0o700))
	links := map[string]string{
		"here":              "runs/latest",
		"first.dat":         "here/f.dat",
		"runs/latest/f.dat": "../results/f.dat",
		"astray.dat":        "absent/f.dat",
		"loop.dat":          "loop.dat",
	}
	for link, target := range links {
		check.OK(t, os.Symlink(target, link))
	}
	check.OK(t, WriteText("first.dat", "new"))
	wantOnly(t, "runs/results/f.dat", "new")
	wantError(t, WriteText("astray.dat", "new"), "cannot write astray.dat", "no such file")
	wantError(t, WriteText("loop.dat", "new"), "cannot write loop.dat", "form a loop")
	for link, target := range links {
		if check.Must(os.Readlink(link))(t) != target {
			t.Errorf("%s has changed", link)
		}
	}
}

const stalledPath = "FIELDLAB_TEST_STALLED_WRITE"

// startStalledWrite runs the test again in a process that writes half of a file, and then waits to be killed.
func startStalledWrite(t *testing.T, path string) *exec.Cmd {
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), stalledPath+"="+path)
	check.Must(writer.StdinPipe())(t)
	said := bufio.NewReader(check.Must(writer.StdoutPipe())(t))
	check.OK(t, writer.Start())
	check.Must(said.ReadString('\n'))(t)
	return writer
}

func stall(file *os.File) error {
	_, err := file.WriteString("half")
	fmt.Println("stalled")
	_, waiting := io.Copy(io.Discard, os.Stdin)
	return errors.Join(err, waiting, errors.New("the test has ended"))
}

func TestKilledWriteIsClearedAwayButARunningOneIsNot(t *testing.T) {
	if os.Getenv(stalledPath) != "" {
		t.Fatal(Replace(os.Getenv(stalledPath), stall))
	}
	folder := t.TempDir()
	path := filepath.Join(folder, "f.dat")
	writer := startStalledWrite(t, path)
	temporary := filepath.Join(folder, namesIn(t, folder)[0])
	check.OK(t, os.Chtimes(temporary, time.Time{}, time.Now().Add(-2*grace)))
	sweep(folder)
	check.Must(os.Stat(temporary))(t)

	check.OK(t, writer.Process.Kill())
	if writer.Wait() == nil {
		t.Fatal("the writer was not killed")
	}
	check.OK(t, WriteText(path, "new"))
	wantOnly(t, path, "new")
}

func TestSweepLeavesOtherFilesAndOneThatIsJustMade(t *testing.T) {
	folder := t.TempDir()
	old := []string{".fieldlab-settings.toml", ".fieldlab-ABCDEFGH.toml.bak", "fieldlab-ABCDEFGH.dat"}
	for _, name := range old {
		path := filepath.Join(folder, name)
		check.OK(t, os.WriteFile(path, []byte("mine"), 0o600))
		check.OK(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*grace)))
	}
	check.OK(t, os.WriteFile(filepath.Join(folder, ".fieldlab-ABCDEFGH.dat"), nil, 0o600))
	sweep(folder)
	left := namesIn(t, folder)
	if len(left) != len(old)+1 {
		t.Errorf("only %v are left", left)
	}
}
