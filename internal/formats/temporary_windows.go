package formats

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

var errHeld = errors.New("it is open in another program: close it there, or choose another name")

// hold has nothing to do, since Windows refuses to remove a file that is open.
func hold(*os.File) {}

func removeIfAbandoned(path string, info fs.FileInfo) {
	if time.Since(info.ModTime()) >= grace { // its writer may have closed it, and be about to move it
		_ = os.Remove(path)
	}
}

// moveAndClose closes first, since Windows refuses to move a file that is open.
func moveAndClose(file *os.File, target string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return whenFree(target, func() error { return os.Rename(file.Name(), target) })
}

// checkNotHeld fails if another program keeps a file open, since Windows then refuses to replace it.
func checkNotHeld(target string) error {
	return whenFree(target, func() error {
		if isHeld(target) {
			return windows.ERROR_SHARING_VIOLATION
		}
		return nil
	})
}

// whenFree tries something again while a file may be in use, for as long as a virus scanner or an indexer would take.
func whenFree(target string, try func() error) error {
	const patience = time.Second
	deadline := time.Now().Add(patience)
	for {
		err := try()
		inUse := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		switch {
		case !inUse:
			return err
		case time.Now().Before(deadline):
			time.Sleep(patience / 50)
		case isHeld(target):
			return errHeld
		default:
			return err
		}
	}
}

// isHeld reports whether a file is open, by asking to have it alone.
func isHeld(path string) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	const unshared = 0
	handle, err := windows.CreateFile(name, windows.DELETE, unshared, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(handle) // nothing was written
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// checkName refuses a name that would fail only when the work is done, or that would hide it in another file's stream.
func checkName(target string) error {
	if strings.ContainsAny(filepath.Base(target), `<>:"|?*`) {
		return errors.New(`on Windows, a file's name cannot hold any of < > : " | ? *`)
	}
	return nil
}
