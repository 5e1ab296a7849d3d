package formats

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace has fill write a temporary file, which takes the place of path only once it is whole and on the disk.
// If path is a symbolic link, it is the file that it leads to that is replaced, or made.
func Replace(path string, fill func(temporary *os.File) error) error {
	file, target, err := createBeside(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	err = fillAndMove(file, target, fill)
	if err != nil {
		_ = file.Close() // it may be closed already
		return cannotWrite(path, errors.Join(withoutPath(err), os.Remove(file.Name())))
	}
	return nil
}

func fillAndMove(file *os.File, target string, fill func(*os.File) error) error {
	if err := fill(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return moveAndClose(file, target)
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
	file, target, err := createBeside(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err := errors.Join(file.Close(), os.Remove(file.Name())); err != nil {
		return err
	}
	if err := checkNotHeld(target); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// createBeside makes an empty file next to the one that path leads to, with the same permissions.
func createBeside(path string) (file *os.File, target string, err error) {
	target, err = followLinks(path)
	if err != nil {
		return nil, "", err
	}
	if err := checkName(target); err != nil {
		return nil, "", err
	}
	old, err := os.Stat(target)
	if err != nil {
		file, err = createTemporary(target, 0o666)
		return file, target, err
	}
	if !old.Mode().IsRegular() {
		return nil, "", errors.New("it is not an ordinary file")
	}
	if old.Mode()&0o200 == 0 {
		return nil, "", errors.New("it is read-only")
	}
	file, err = createTemporary(target, old.Mode())
	if err != nil {
		return nil, "", err
	}
	_ = file.Chmod(old.Mode()) // to undo the umask; some file systems have no permissions to set
	return file, target, nil
}

// followLinks returns the file that a path leads to, which need not exist.
func followLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		// Cleaning a path before its folder is resolved would give ".." the wrong meaning after a link.
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(folder + ".")
		if err == nil {
			path = filepath.Join(resolved, name)
		}
		next, isLink := linkAt(path)
		if !isLink {
			return path, nil
		}
		if !filepath.IsAbs(next) {
			next = filepath.Dir(path) + string(filepath.Separator) + next
		}
		path = next
	}
	return "", errors.New("its symbolic links form a loop")
}

func linkAt(path string) (next string, isLink bool) {
	next, err := os.Readlink(path)
	return next, err == nil
}

func cannotWrite(path string, err error) error { return fmt.Errorf("cannot write %s: %w", path, err) }

// withoutPath drops the file's name, which may be a temporary one, from an error.
func withoutPath(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		return onPath.Err
	}
	if onMove, ok := errors.AsType[*os.LinkError](err); ok {
		return onMove.Err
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
