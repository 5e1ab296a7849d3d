package timeline

import (
	"testing"
	"time"
)

func TestThinningKeepsTheNewestAndSpreadsTheRest(t *testing.T) {
	const room, count = 20, 1000
	var m marks
	for step := range count {
		m.kept = append(m.kept, mark{at: position{1, step}, bytes: 1, gap: time.Second})
		m.thin(room)
		if m.bytes() > room || m.kept[len(m.kept)-1].at.step != step {
			t.Fatalf("after step %d it keeps %v", step, m.kept)
		}
	}
	for _, k := range m.kept {
		if k.gap > 2*count/room*time.Second {
			t.Errorf("the gap before step %d is %v", k.at.step, k.gap)
		}
	}
}
