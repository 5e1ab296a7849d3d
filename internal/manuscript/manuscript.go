// Package manuscript saves a scene in the words of the file that it came from.
//
// Three texts take part: the one that the user wrote, and the plain text ([scene.Scene.Text]) of the scene as it was
// read and as it is now. Only where the two plain texts differ is the written one changed. What a written value means
// is never asked, so any way of writing one is kept.
package manuscript

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"fieldlab/sim/scene"
)

// Manuscript is a scene file as it was read. It never changes, and every save starts from it again,
// so an edit that is undone leaves no trace, even if it was saved in between.
type Manuscript struct {
	File  File
	Scene scene.Scene // what the file says

	places map[scene.ID]int // among the objects of Scene, for them and for those that they stand for
}

// Read decodes a scene file, and keeps its text.
func Read(r io.Reader) (*Manuscript, error) {
	var data bytes.Buffer
	s, err := scene.Decode(io.TeeReader(r, &data))
	if err != nil {
		return nil, err
	}
	m := &Manuscript{File: fileOf(data.String()), Scene: s, places: make(map[scene.ID]int, len(s.Objects))}
	for k := range s.Objects {
		m.places[s.ID(k)] = k
	}
	return m, nil
}

// Load is Read for a path, whose folder becomes the scene's.
func Load(path string) (*Manuscript, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	m, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.Scene.Folder, err = filepath.Abs(filepath.Dir(path))
	return m, err
}

// Rewrite returns the file to write at a path for a scene. It always decodes to that scene: if the manuscript cannot be
// made to, the file is the plain text and lost is true. A nil manuscript gives the plain text, and has nothing to lose.
func (m *Manuscript) Rewrite(s scene.Scene, path string) (file File, lost bool) {
	if folder, err := filepath.Abs(filepath.Dir(path)); err == nil {
		s = s.InFolder(folder)
	}
	if m == nil {
		return File{Text: s.Text()}, false
	}
	s = m.withWrittenPaths(s)
	before := m.Scene.Text()
	after := s.Text()
	if before == after {
		return m.File, false
	}
	text, err := m.merged(s, before, after)
	if err != nil || !says(text, after) {
		return File{Text: after}, true
	}
	return File{Text: text, encoding: m.File.encoding}, false
}

// says reports whether a text decodes to the scene that has a plain text.
func says(text, plain string) bool {
	s, err := scene.Decode(strings.NewReader(text))
	return err == nil && s.Text() == plain
}

// withWrittenPaths returns the scene with each path as the manuscript spells it, if that leads to the same file.
func (m *Manuscript) withWrittenPaths(s scene.Scene) scene.Scene {
	respelt := map[int]scene.Object{}
	for k, o := range s.Objects {
		place := m.placeOf(s, k)
		if len(scene.Files(o)) == 0 || place < 0 {
			continue
		}
		twin := scene.Clone(o)
		written := scene.Files(m.Scene.Objects[place])
		for n, file := range scene.Files(twin) {
			if *file != "" && *written[n] != "" && s.Path(*written[n]) == s.Path(*file) {
				*file = *written[n]
				respelt[k] = twin
			}
		}
	}
	return s.Replace(respelt)
}

// placeOf returns which of the manuscript's objects has become object k of a scene, or −1 if none has.
func (m *Manuscript) placeOf(s scene.Scene, k int) int {
	place, ok := m.places[s.ID(k)]
	if !ok || m.Scene.Objects[place].Kind() != s.Objects[k].Kind() {
		return -1
	}
	return place
}

// Succeeding returns the manuscript as a revision of a file that held the scene last, and was read as earlier, which
// may be nil. Their objects, which the editor and its history still hold, are then known by their likenesses here.
func (m *Manuscript) Succeeding(earlier *Manuscript, last scene.Scene) *Manuscript {
	next := *m
	next.places = maps.Clone(m.places)
	moves := map[int]int{} // from a place in earlier to one here
	now := indicesByKind(m.Scene)
	for kind, indices := range indicesByKind(last) {
		for k, match := range align(likenesses(m.Scene, now[kind]), likenesses(last, indices)) {
			if match < 0 {
				continue
			}
			next.places[last.ID(indices[k])] = now[kind][match]
			if earlier != nil {
				moves[earlier.placeOf(last, indices[k])] = now[kind][match]
			}
		}
	}
	if earlier == nil {
		return &next
	}
	for id, place := range earlier.places {
		if moved, ok := moves[place]; ok {
			next.places[id] = moved
		}
	}
	return &next
}

// likenesses returns a text for each of some objects, which is the same for objects with the same values.
func likenesses(s scene.Scene, indices []int) []string {
	texts := make([]string, len(indices))
	alone := scene.New(s.Physics)
	for k, index := range indices {
		texts[k] = alone.AddEntries(s.Entry(index)).Text()
	}
	return texts
}

func indicesByKind(s scene.Scene) map[string][]int {
	indices := map[string][]int{}
	for k, o := range s.Objects {
		indices[o.Kind()] = append(indices[o.Kind()], k)
	}
	return indices
}
