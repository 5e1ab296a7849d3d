package manuscript

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// File is a text, and the way in which it is stored.
type File struct {
	Text     string            // in UTF-8, without a byte order mark
	encoding encoding.Encoding // nil if the text is stored as it is
}

// marks holds the encodings that a scene file may have, by the bytes that it then starts with.
var marks = map[string]encoding.Encoding{
	"\xEF\xBB\xBF": unicode.UTF8BOM,
	"\xFF\xFE":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xFE\xFF":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func fileOf(stored string) File {
	for mark, e := range marks {
		if strings.HasPrefix(stored, mark) {
			text, _ := e.NewDecoder().String(stored) // these replace what they cannot read, and do not fail
			return File{Text: text, encoding: e}
		}
	}
	return File{Text: stored}
}

// Stored returns the bytes of the file.
func (f File) Stored() string {
	if f.encoding == nil {
		return f.Text
	}
	stored, _ := f.encoding.NewEncoder().String(f.Text) // these can hold any text
	return stored
}
