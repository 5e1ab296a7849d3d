package notebook

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"fieldlab/internal/formats"
)

// Load reads a table that [Table.Store] has written. Where there is no file, the table is empty.
func Load(path string) (Table, error) {
	var t Table
	_, err := toml.DecodeFile(path, &t)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Table{}, nil
	case err != nil || len(t.Columns) == 0:
		return Table{}, err
	}
	return t, nil
}

// Store writes all of the table, to the bit. An empty one leaves no file.
func (t Table) Store(path string) error {
	if len(t.Rows) == 0 {
		return os.RemoveAll(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return formats.Write(context.Background(), path, func(w io.Writer) error { return toml.NewEncoder(w).Encode(t) })
}
