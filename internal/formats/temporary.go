package formats

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// A process that is killed cannot remove its temporary file, so the next one to write in that folder does.
// The system shows whether a file still has its writer, and lets go of it however that process ends.

const temporaryPrefix = ".fieldlab-"

var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[A-Z2-7]{8}(?:\.[^.]*)?$`)

// grace is how long a file is left alone where it may be between two steps of its writer, and so not held.
const grace = time.Minute

// sweptFolders holds those that this process has swept, since a folder of results can be long to list.
var sweptFolders sync.Map

// createTemporary makes a hidden file beside a target, and holds it for as long as it is open.
func createTemporary(target string, mode fs.FileMode) (*os.File, error) {
	folder := filepath.Dir(target)
	sweepOnce(folder)
	name := filepath.Join(folder, temporaryPrefix+rand.Text()[:8]+filepath.Ext(target))
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, withoutPath(err)
	}
	hold(file)
	return file, nil
}

func sweepOnce(folder string) {
	absolute, _ := filepath.Abs(folder) // at worst, a folder is not swept
	_, done := sweptFolders.LoadOrStore(absolute, true)
	if !done {
		sweep(folder)
	}
}

// sweep removes the temporary files that have lost their writers. What it cannot remove stops no write.
func sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !temporaryName.MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err == nil {
			removeIfAbandoned(filepath.Join(folder, entry.Name()), info)
		}
	}
}
