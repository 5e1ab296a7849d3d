package formats

import (
	"io/fs"
	"os"
	"time"
)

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
	return os.Rename(file.Name(), target)
}
