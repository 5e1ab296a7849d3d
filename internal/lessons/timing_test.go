package lessons

import "testing"

func TestSpreadGivesTheFastestRunAndTheRange(t *testing.T) {
	slow := spreadOf(0.008, 0.006, 0.009)
	fast := spreadOf(0.003, 0.002)
	got := slow.String() + ", " + slow.over(fast)
	want := duration(0.006) + " (at worst " + duration(0.009) + "), 3 times (2 to 4.5)"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
