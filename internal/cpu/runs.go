package cpu

// run is a stretch of a row, up to the sample end, that one loop can step.
type run struct {
	end      int32
	material int32 // or mixed
}

const (
	mixed  = -1 // samples that must be looked at one by one
	minRun = 4  // shorter runs are not worth a vector loop
)

// findRuns splits a row where its material changes, and where an absorber begins.
// The first and the last sample are always mixed, since their neighbours depend on the ends.
func (m *membrane[T]) findRuns(j int) {
	nx := m.X.Samples
	runs := m.runs[j][:0]
	runs = append(runs, run{1, mixed})
	start := 1
	for _, stop := range []int{m.X.LowPad, min(nx-m.X.HighPad, nx-1), nx - 1} {
		for start < stop {
			end := m.materialEnd(j, start, stop)
			last := &runs[len(runs)-1]
			switch {
			case end-start >= minRun:
				runs = append(runs, run{int32(end), int32(m.indexAt(start, j))})
			case last.material == mixed:
				last.end = int32(end)
			default:
				runs = append(runs, run{int32(end), mixed})
			}
			start = end
		}
	}
	m.runs[j] = append(runs, run{int32(nx), mixed})
}

// materialEnd returns the first sample of row j with another material than sample start, or else stop.
func (m *membrane[T]) materialEnd(j, start, stop int) int {
	if m.index == nil {
		return stop
	}
	row := m.index[j*m.X.Samples:]
	end := start + 1
	for end < stop && row[end] == row[start] {
		end++
	}
	return end
}
