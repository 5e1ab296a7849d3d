package scene

import (
	"fmt"
	"strings"
)

// The TOML parser spends time and memory on the whole path to each value: its table, keys and brackets.
// These limits are beyond any scene, and keep that cost in proportion to the file.
const (
	maxDepth     = 12
	maxPathBytes = 400

	// These are for the whole file. Each dot of a key makes a table, as each heading and each pair of braces does.
	maxTables       = 10 * MaxObjects
	maxAllPathBytes = 1000 * MaxObjects
)

var (
	tooDeep = fmt.Sprintf("brackets or dotted keys go more than %d deep, or a key is far too long", maxDepth)
	tooMany = fmt.Sprintf("this is not a scene: it has more tables and keys than %d objects would", MaxObjects)
)

// nesting is the size of the path to a value.
type nesting struct{ depth, bytes int }

func (n nesting) isBeyondLimits() bool { return n.depth > maxDepth || n.bytes > maxPathBytes }

// under returns the nesting of the value of a key, which may be dotted.
func (n nesting) under(key string) nesting {
	spaces := strings.Count(key, " ") + strings.Count(key, "\t")
	return nesting{
		depth: n.depth + 1 + strings.Count(key, "."),
		bytes: n.bytes + len(key) - spaces,
	}
}

// firstExcess returns where an outline first passes a limit, or nil if it never does.
func firstExcess(outline string) *fault {
	levels := []nesting{{}} // of the table, and within each open bracket
	var value nesting
	keyStart := 0
	var tables, pathBytes int
	for k := 0; k < len(outline); k++ {
		inner := levels[len(levels)-1]
		switch outline[k] {
		case '=':
			key := outline[keyStart:k]
			value = inner.under(key)
			tables += strings.Count(key, ".")
			pathBytes += value.bytes
		case '[', '{':
			startsLine := len(levels) == 1 && value == inner
			if startsLine {
				header := outline[k:lineEnd(outline, k)]
				value = nesting{}.under(header)
				tables += value.depth
				levels[0] = value
				k += len(header) - 1
				break
			}
			if outline[k] == '{' {
				tables++
			}
			value.depth++
			levels = append(levels, value)
		case ']', '}':
			levels = levels[:max(len(levels)-1, 1)]
		case ',', '\n':
			value = inner
		default:
			continue
		}
		if value.isBeyondLimits() {
			return &fault{offset: k, excess: tooDeep}
		}
		if tables > maxTables || pathBytes > maxAllPathBytes {
			return &fault{offset: k, excess: tooMany}
		}
		keyStart = k + 1
	}
	return nil
}
