package formats

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace has fill write a temporary file, which takes the place of path only once it is whole and on the disk.
func Replace(path string, fill func(temporary *os.File) error) error {
	file, target, err := createBeside(path)
	if err != nil {
		return err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		return cannotWrite(path, errors.Join(withoutPath(err), os.Remove(file.Name())))
	}
	return nil
}

// Write is [Replace] for a stream. It stops soon after ctx ends.
func Write(ctx context.Context, path string, write func(io.Writer) error) error {
	return Replace(path, func(file *os.File) error {
		buffered := bufio.NewWriterSize(cancellable{ctx.Err, file}, 1<<20)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// WriteText replaces a file with some text.
func WriteText(path, text string) error {
	return Replace(path, func(file *os.File) error {
		_, err := file.WriteString(text)
		return err
	})
}

// CheckWritable reports at once whether path could be written, and leaves it as it is.
func CheckWritable(path string) error {
	file, _, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// createBeside makes an empty file next to the one that path leads to, with the same permissions.
func createBeside(path string) (file *os.File, target string, err error) {
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	mode := fs.FileMode(0o666)
	old, missing := os.Stat(target)
	if missing == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return nil, "", cannotWrite(path, errors.New("it is not an ordinary file"))
		}
		if mode&0o200 == 0 {
			return nil, "", cannotWrite(path, errors.New("it is read-only"))
		}
	}
	name := filepath.Join(filepath.Dir(target), ".fieldlab-"+rand.Text()[:8]+filepath.Ext(target))
	if file, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return nil, "", cannotWrite(path, withoutPath(err))
	}
	if missing == nil {
		_ = file.Chmod(mode) // to undo the umask; some file systems have no permissions to set
	}
	return file, target, nil
}

func cannotWrite(path string, err error) error { return fmt.Errorf("cannot write %s: %w", path, err) }

// withoutPath drops the file's name, which may be a temporary one, from an error.
func withoutPath(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		return onPath.Err
	}
	return err
}

type cancellable struct {
	cancelled func() error
	io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.cancelled(); err != nil {
		return 0, err
	}
	return c.Writer.Write(p)
}
