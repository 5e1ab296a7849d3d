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

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngHeaderEnd = len(pngSignature) + 25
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
	add := func(chunk []byte) {
		extra = append(binary.BigEndian.AppendUint32(extra, uint32(len(chunk)-4)), chunk...)
		extra = binary.BigEndian.AppendUint32(extra, crc32.ChecksumIEEE(chunk))
	}
	if dpi > 0 {
		perMetre := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/0.0254)))
		add(slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{1}))
	}
	if sceneText != "" {
		add([]byte(sceneKey + sceneText))
	}
	_, err := w.Write(slices.Insert(plain.Bytes(), pngHeaderEnd, extra...))
	return err
}

// SceneInPNG returns a reader of the scene that a PNG file carries.
func SceneInPNG(r io.ReaderAt) (io.Reader, error) {
	head := make([]byte, 4+len(sceneKey))
	if n, _ := r.ReadAt(head, 0); !bytes.HasPrefix(head[:n], []byte(pngSignature)) {
		return nil, errors.New("it is not a PNG file")
	}
	for at := int64(len(pngSignature)); ; {
		if _, err := r.ReadAt(head, at); err != nil || string(head[4:8]) == "IEND" {
			return nil, errors.New("it carries no scene: only figures that Fieldlab made of a scene do")
		}
		length := int64(binary.BigEndian.Uint32(head))
		if string(head[4:]) == sceneKey {
			// Part of a scene is often a valid scene, so only the checksum shows that some is missing.
			sum, stored := crc32.NewIEEE(), make([]byte, 4)
			_, err := io.Copy(sum, io.NewSectionReader(r, at+4, length+4))
			if n, _ := r.ReadAt(stored, at+8+length); err != nil || !bytes.Equal(stored[:n], sum.Sum(nil)) {
				return nil, errors.New("the scene that it carries is damaged or cut short")
			}
			return io.NewSectionReader(r, at+int64(len(head)), max(0, length+8-int64(len(head)))), nil
		}
		at += length + 12
	}
}
