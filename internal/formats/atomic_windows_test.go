package formats

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/check"
)

func TestFileThatIsHeldOpenIsKeptAndSaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.csv")
	check.OK(t, WriteText(path, "old"))
	holder := check.Must(os.Open(path))(t)
	for _, err := range []error{CheckWritable(path), WriteText(path, "new")} {
		wantError(t, err, path, "open in another program")
		if err != nil && strings.Contains(err.Error(), temporaryPrefix) {
			t.Errorf("the temporary file is named in %q", err)
		}
	}
	wantOnly(t, path, "old")

	check.OK(t, holder.Close())
	check.OK(t, CheckWritable(path))
	check.OK(t, WriteText(path, "new"))
	wantOnly(t, path, "new")
}

func TestWriteWaitsForAFileThatIsHeldForAMoment(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.csv")
	check.OK(t, WriteText(path, "old"))
	holder := check.Must(os.Open(path))(t)
	tries := 0
	check.OK(t, whenFree(path, func() error {
		tries++
		if tries == 2 {
			check.OK(t, holder.Close())
		}
		return os.Rename(path, path+".moved")
	}))
	if tries < 2 {
		t.Error("the file was moved while it was held")
	}
}

func TestNameThatWindowsForbidsIsRefusedAtOnce(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"why?.png", "run 12:30.png", `"quoted".png`} {
		wantError(t, CheckWritable(filepath.Join(folder, name)), name, "cannot hold")
	}
	if names := namesIn(t, folder); len(names) > 0 {
		t.Errorf("%v are left", names)
	}
}
