package scene

import "strings"

// The TOML parser spends time and memory on the whole path to each value: its table, keys and brackets.
// These limits are beyond any scene, and keep that cost in proportion to the file.
const (
	maxDepth     = 12
	maxPathBytes = 400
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

// firstTooDeep returns the offset in an outline at which a path first passes the limits, or −1 if none does.
func firstTooDeep(outline string) int {
	levels := []nesting{{}} // of the table, and within each open bracket
	var value nesting
	keyStart := 0
	for k := 0; k < len(outline); k++ {
		inner := levels[len(levels)-1]
		switch outline[k] {
		case '=':
			value = inner.under(outline[keyStart:k])
		case '[', '{':
			startsLine := len(levels) == 1 && value == inner
			if startsLine {
				header := outline[k:lineEnd(outline, k)]
				value = nesting{}.under(header)
				levels[0] = value
				k += len(header) - 1
				break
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
			return k
		}
		keyStart = k + 1
	}
	return -1
}
