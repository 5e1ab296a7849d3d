//go:build unix

package formats

import (
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func tryLock(file *os.File) error { return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) }

// hold locks a file. On a file system without locks that fails, and so does every attempt to sweep it away.
func hold(file *os.File) { _ = tryLock(file) }

func removeIfAbandoned(path string, info fs.FileInfo) {
	if info.Size() == 0 && time.Since(info.ModTime()) < grace { // its writer may be about to lock it
		return
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return
	}
	if tryLock(file) == nil {
		_ = os.Remove(path)
	}
	_ = file.Close() // nothing was written
}

// moveAndClose keeps the lock until the file has its name. The file must be on the disk already.
func moveAndClose(file *os.File, target string) error {
	if err := os.Rename(file.Name(), target); err != nil {
		return err
	}
	_ = file.Close() // any failure to write has been reported by Sync
	return nil
}

// checkNotHeld has nothing to find, since a file can be replaced while it is open.
func checkNotHeld(string) error { return nil }

func checkName(string) error { return nil }
