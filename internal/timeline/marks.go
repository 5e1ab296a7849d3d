package timeline

import (
	"slices"
	"sort"
	"time"

	"fieldlab/internal/memory"
	"fieldlab/internal/simulation"
)

const (
	// Spacing is the computing between two checkpoints, and so about the longest that a seek takes, until they fill
	// their memory.
	Spacing = 60 * time.Millisecond

	// usualBudget is the memory of all checkpoints, unless two of them take more. They never take more than a quarter
	// of what was free.
	usualBudget   = 384 << 20
	mostEditBytes = 64 << 20

	// quickBytes is the size from which checkpoints are spaced in proportion to it, so that copying a large grid takes
	// only a few percent of the time.
	quickBytes = 6 << 20
)

// mark is a checkpoint of each run.
type mark struct {
	at    position
	waves []*simulation.Checkpoint
	bytes int
	gap   time.Duration // the computing since the one before
}

func takeMark(runs Runs, at position) (mark, error) {
	m := mark{at: at}
	for _, run := range runs {
		wave, err := run.Checkpoint()
		if err != nil {
			return mark{}, err
		}
		m.waves = append(m.waves, wave)
		m.bytes += wave.Bytes()
	}
	return m, nil
}

// marks keeps checkpoints within a budget, spread evenly over the computing.
type marks struct {
	spacing time.Duration // or 0, to keep none
	budget  int           // in bytes; 0 until the first is due
	kept    []mark        // in order
	spent   time.Duration // since the last
}

// lastUpTo returns the index of the last checkpoint that is not after a position, or −1.
func (m *marks) lastUpTo(p position) int {
	return sort.Search(len(m.kept), func(k int) bool { return m.kept[k].at.isAfter(p) }) - 1
}

func (m *marks) dropAfter(p position) {
	m.kept = slices.Delete(m.kept, m.lastUpTo(p)+1, len(m.kept))
	m.spent = m.spacing
}

// spend notes the computing that has brought the runs to a new position, and takes a checkpoint if one is due.
func (m *marks) spend(runs Runs, at position, took time.Duration) {
	m.spent += took
	expected := len(runs) * 2 * 8 * runs[0].Scene().Domain.Grid().Len()
	if m.spacing == 0 || m.spent < m.spacing*time.Duration(max(expected/quickBytes, 1)) {
		return
	}
	if m.budget == 0 {
		m.budget = int(min(uint64(max(usualBudget, 5*expected/2)), memory.Host{}.Available()/4))
	}
	if expected > m.budget {
		return
	}
	m.thin(m.budget - expected)
	next, err := takeMark(runs, at)
	if err != nil { // a seek then starts further back
		return
	}
	next.gap = m.spent
	m.spent = 0
	m.kept = append(m.kept, next)
	m.thin(m.budget)
}

func (m *marks) bytes() int {
	total := 0
	for _, k := range m.kept {
		total += k.bytes
	}
	return total
}

// thin drops checkpoints until the rest fit into some room, each time the one that leaves the shortest gap.
func (m *marks) thin(room int) {
	for len(m.kept) > 0 && m.bytes() > room {
		best := 0
		for k := range len(m.kept) - 1 {
			if m.kept[k].gap+m.kept[k+1].gap < m.kept[best].gap+m.kept[best+1].gap {
				best = k
			}
		}
		if best+1 < len(m.kept) {
			m.kept[best+1].gap += m.kept[best].gap
		}
		m.kept = slices.Delete(m.kept, best, best+1)
	}
}
