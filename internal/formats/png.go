package formats

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
)

// A PNG file is a signature and then chunks. Each is a length, a type, so many bytes of data, and a checksum
// of the type and the data. The length, the type and the checksum are a word each.
const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngWord      = 4
	pngHeaderEnd = len(pngSignature) + 3*pngWord + 13 // where the first chunk ends
	// sceneKey starts an international text chunk that is not compressed and names no language.
	sceneKey = "iTXtfieldlab-scene\x00\x00\x00\x00\x00"
)

// WritePNG writes a picture with its resolution, if that is not 0, and the text of its scene, if that is not empty.
func WritePNG(w io.Writer, picture image.Image, dpi float64, sceneText string) error {
	var plain bytes.Buffer
	if err := png.Encode(&plain, picture); err != nil {
		return err
	}
	var extra []byte
	if dpi > 0 {
		const inMetres = 1
		perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/0.0254)))
		extra = appendChunk(extra, slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{inMetres}))
	}
	if sceneText != "" {
		extra = appendChunk(extra, []byte(sceneKey+sceneText))
	}
	_, err := w.Write(slices.Insert(plain.Bytes(), pngHeaderEnd, extra...))
	return err
}

func appendChunk(file, typeAndData []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(typeAndData)-pngWord))
	file = append(file, typeAndData...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(typeAndData))
}

// ErrNoScene reports a PNG file that is only a picture.
var ErrNoScene = errors.New("it carries no scene: only figures that Fieldlab made of a scene do")

// SceneInPNG returns a reader of the scene that a PNG file carries.
func SceneInPNG(r io.ReaderAt) (io.Reader, error) {
	head := make([]byte, pngWord+len(sceneKey))
	n, _ := r.ReadAt(head, 0) // a file that is too short lacks the signature
	if !bytes.HasPrefix(head[:n], []byte(pngSignature)) {
		return nil, errors.New("it is not a PNG file")
	}
	at := int64(len(pngSignature))
	for {
		_, err := r.ReadAt(head, at)
		if err != nil || bytes.HasPrefix(head[pngWord:], []byte("IEND")) {
			return nil, ErrNoScene
		}
		dataEnd := at + 2*pngWord + int64(binary.BigEndian.Uint32(head))
		if string(head[pngWord:]) == sceneKey {
			return checkedScene(r, at+pngWord, dataEnd)
		}
		at = dataEnd + pngWord
	}
}

// checkedScene returns the text of the chunk whose type and data are in [start, end).
// Part of a scene is often a valid scene, so only the checksum shows that some is missing.
func checkedScene(r io.ReaderAt, start, end int64) (io.Reader, error) {
	sum := crc32.NewIEEE()
	_, err := io.Copy(sum, io.NewSectionReader(r, start, end-start))
	stored := make([]byte, pngWord)
	n, _ := r.ReadAt(stored, end) // a checksum that is cut short does not match
	if err != nil || !bytes.Equal(stored[:n], sum.Sum(nil)) {
		return nil, errors.New("the scene that it carries is damaged or cut short")
	}
	text := start + int64(len(sceneKey))
	return io.NewSectionReader(r, text, max(0, end-text)), nil
}
