package cli

import (
	"encoding/json"
	"testing"
)

func TestDiffMeasuresTheDifference(t *testing.T) {
	amongSamples(t)
	ask(t, "diff charge.toml --a cpu/float64 --b exact --field ex --tolerance 1e-10").has("identical=false")

	r := ask(t, "diff --a gap.txt --b ramp.txt")
	r.has("max_abs=<nil>", "rms=<nil>", "relative=<nil>", "differing=1", "identical=false")

	create(t, "more.txt", "0 1 2\n10 11 16")
	r = ask(t, "diff --a ramp.txt --b more.txt --tolerance 0.25 --extent=-1,1,0,4 -o d.csv")
	r.has("max_abs=4", "relative=0.25", "differing=1", "at=[1 4]")
	wantIn(t, contentOf(t, "d.csv"), "\n1,4,-4\n")
}

func TestDiffBeyondItsToleranceFailsButPrintsItsSummary(t *testing.T) {
	amongSamples(t)
	create(t, "more.txt", "0 1 2\n10 11 16")
	for _, line := range []string{
		"diff --json --a ramp.txt --b more.txt --tolerance 0.24",
		"diff --json --a gap.txt --b ramp.txt --tolerance 1",
	} {
		out, errs, status := execute(t.Context(), line)
		wantIn(t, errs, "exceeds the tolerance")
		if status == 0 || !json.Valid([]byte(out)) {
			t.Errorf("%s: status %d, and the output %q", line, status, out)
		}
	}
}

func TestZerosOfOppositeSignDiffer(t *testing.T) {
	amongSamples(t)
	create(t, "zeros.txt", "0 0\n0 0")
	const line = "diff --a both.csv --b zeros.txt --column ey --tolerance 0"
	ask(t, line).has("identical=false", "differing=1", "max_abs=0", "rms=0", "relative=0", "at=[0.002 0.002]")
	wantIn(t, succeed(t, line), "1 sample differs, only in the sign of zero")
}

func TestFlagsFillInWhatASideLeavesOpen(t *testing.T) {
	amongSamples(t)
	ask(t, "diff drum.toml --a auto --b exact --device cpu --precision float32").has("a=cpu/float32")
}

func TestBadDiffsAreExplainedAndChangeNothing(t *testing.T) {
	wantRefusals(t, map[string]string{
		"diff --a cpu --b ramp.txt":                     "needs a scene",
		"diff drum.toml --a cpu --b fast":               "not a side",
		"diff drum.toml --a cpu --b ramp.txt":           "different shapes",
		"diff plates.toml --a cpu --b exact":            "exact solution only",
		"diff drum.toml --a cpu --b cpu --tolerance=-1": "0 or more",
	})
}
