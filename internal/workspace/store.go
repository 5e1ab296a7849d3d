package workspace

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"

	"fieldlab/internal/formats"
)

// FileStore is a [Store] in a JSON file. The file is replaced whole or not at all, so a full disk cannot empty it.
type FileStore struct {
	path    string
	failed  func(error)
	values  map[string]any // with the types that JSON gives
	unsaved map[string]any // those that the file does not hold yet
}

// OpenStore reads a store, which is empty if its file is missing or damaged.
// It calls failed when the first of a row of writes fails.
func OpenStore(path string, failed func(error)) *FileStore {
	return &FileStore{path: path, failed: failed, values: storedIn(path), unsaved: map[string]any{}}
}

func storedIn(path string) map[string]any {
	var values map[string]any
	text, _ := os.ReadFile(path) // no file, no values
	if json.Unmarshal(text, &values) != nil || values == nil {
		return map[string]any{}
	}
	return values
}

func (s *FileStore) set(key string, value any) {
	if reflect.DeepEqual(s.values[key], value) {
		return
	}
	failedBefore := len(s.unsaved) > 0
	s.values[key] = value
	s.unsaved[key] = value
	err := s.write()
	if err == nil {
		clear(s.unsaved)
	} else if !failedBefore {
		s.failed(fmt.Errorf("the settings are not being stored: %w", err))
	}
}

// write keeps what another window has stored in the meantime.
func (s *FileStore) write() error {
	values := storedIn(s.path)
	maps.Copy(values, s.unsaved)
	text, err := json.Marshal(values)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	return formats.WriteText(s.path, string(text)+"\n")
}

func lookUp[T any](s *FileStore, key string, fallback T) T {
	if value, ok := s.values[key].(T); ok {
		return value
	}
	return fallback
}

func (s *FileStore) Bool(key string) bool { return lookUp(s, key, false) }

func (s *FileStore) SetBool(key string, value bool) { s.set(key, value) }

func (s *FileStore) FloatWithFallback(key string, fallback float64) float64 {
	return lookUp(s, key, fallback)
}

func (s *FileStore) SetFloat(key string, value float64) { s.set(key, value) }

func (s *FileStore) IntWithFallback(key string, fallback int) int {
	return int(lookUp(s, key, float64(fallback)))
}

func (s *FileStore) SetInt(key string, value int) { s.set(key, float64(value)) }

func (s *FileStore) String(key string) string { return lookUp(s, key, "") }

func (s *FileStore) SetString(key, value string) { s.set(key, value) }

func (s *FileStore) StringList(key string) []string {
	var list []string
	for _, item := range lookUp[[]any](s, key, nil) {
		if text, ok := item.(string); ok {
			list = append(list, text)
		}
	}
	return list
}

func (s *FileStore) SetStringList(key string, value []string) {
	items := []any{}
	for _, text := range value {
		items = append(items, text)
	}
	s.set(key, items)
}
