package lessons

import (
	"fmt"

	"github.com/dustin/go-humanize"
)

const (
	unfusedName    = "three kernels"
	fusedName      = "fused"
	reciprocalName = "fused, × 1/D"
)

func (p powerReadings) addNumbers(r *Result) {
	r.add("fused_seconds", p.seconds.fused.least)
	r.add("unfused_seconds", p.seconds.unfused.least)
	r.add("reciprocal_seconds", p.seconds.reciprocal.least)
	r.add("max_difference", p.gap)
	r.add("peak_power", peak(p.fused))
	r.add("fused_bytes", float64(fusedBytes*p.seconds.bins))
	r.add("unfused_bytes", float64(unfusedBytes*p.seconds.bins))
	r.add("reciprocal_changed", p.own.share)
	r.add("reciprocal_error", p.own.largest)
	r.add("reciprocal_changed_1000", p.round.share)
	r.add("reciprocal_error_1000", p.round.largest)
}

func (p powerReadings) showFusing(r *Result) {
	t := p.seconds
	finding := fmt.Sprintf("Three kernels move %s in %s. One moves %s in %s, which is %s as fast. "+
		"Their results differ by %.2g.",
		humanize.Bytes(uint64(unfusedBytes*t.bins)), t.unfused,
		humanize.Bytes(uint64(fusedBytes*t.bins)), t.fused,
		t.unfused.over(t.fused), p.gap)
	if t.fused.least < 2*p.sweep[0].fused.least { // hardly longer than the smallest size takes
		finding += " So few points mostly measure the cost of starting a kernel, which fusing also saves: try more."
	}
	names := []string{unfusedName, fusedName, reciprocalName}
	millions := float64(t.bins) / 1e6
	r.show("Three against one", finding,
		timeBars("Time", names, t.unfused, t.fused, t.reciprocal),
		newBars("Bytes moved", "MB", names, unfusedBytes*millions, fusedBytes*millions, fusedBytes*millions))
}

// showSweep makes the table of the sweep, and plots it as times and as rates.
func (p powerReadings) showSweep(r *Result, onCPU bool) {
	sizes := convert(p.sweep, func(t timing) float64 { return float64(t.bins) })
	unfused := curve{unfusedName, convert(p.sweep, func(t timing) float64 { return t.unfused.least })}
	fused := curve{fusedName, convert(p.sweep, func(t timing) float64 { return t.fused.least })}
	reciprocal := curve{reciprocalName, convert(p.sweep, func(t timing) float64 { return t.reciprocal.least })}
	r.tabulate("bins", sizes)
	r.tabulate("unfused_seconds", unfused.y)
	r.tabulate("fused_seconds", fused.y)
	r.tabulate("reciprocal_seconds", reciprocal.y)

	rate := func(seconds curve, bytes float64) curve {
		gigabytes := func(k int) float64 { return bytes * sizes[k] / seconds.y[k] / 1e9 }
		return curve{seconds.name, tabulated(len(sizes), gigabytes)}
	}
	fusedRate := rate(fused, fusedBytes)
	unfusedRate := rate(unfused, unfusedBytes)
	last := len(sizes) - 1
	r.add("fused_gb_per_second", fusedRate.y[last])
	r.add("unfused_gb_per_second", unfusedRate.y[last])

	caveat := "Small sizes pay mostly for starting a kernel."
	if onCPU {
		caveat = "On a few CPU cores the arithmetic counts too, so the cache shows less than on a GPU."
	}
	finding := fmt.Sprintf("At %s bins, three kernels move %.0f GB/s and the fused one %.0f GB/s. "+
		"Where the rates come together despite different arithmetic, memory is the limit. %s",
		humanize.Comma(int64(sizes[last])), unfusedRate.y[last], fusedRate.y[last], caveat)
	times := chart{x: axis{Name: "bins", Log: true}, y: axis{Name: "time", Unit: "s", Log: true}, at: sizes}
	rates := chart{x: times.x, y: axis{Name: "rate", Unit: "GB/s"}, at: sizes}
	r.show("Past the cache", finding,
		times.with("Time", fused, unfused, reciprocal),
		rates.with("Bytes moved a second", fusedRate, unfusedRate, rate(reciprocal, fusedBytes)))
}

func (p powerReadings) showAgreement(r *Result) {
	frequencies := tabulated(len(p.fused), func(k int) float64 { return float64(k) / float64(p.points) })
	powers := chart{x: axis{Name: "cycles a sample"}, y: axis{Name: "power", Log: true}, at: frequencies}
	gaps := chart{x: powers.x, y: axis{Name: "difference"}, at: frequencies}
	finding := fmt.Sprintf("The signal is a tone in noise. "+
		"Both programs round the same operations in the same order, and differ by %.2g.", p.gap)
	r.show("The results agree", finding,
		powers.with("Three kernels", curve{y: p.unfused}),
		powers.with("Fused", curve{y: p.fused}),
		gaps.with("Their difference", curve{y: difference(p.unfused, p.fused)}))
}

func (p powerReadings) showReciprocal(r *Result) {
	finding := fmt.Sprintf("Multiplying by 1/%g changes %.3g%% of the bins. "+
		"1/%d has no exact binary form, and changes %.3g%%, by up to %.2g of their value.",
		p.divisor, 100*p.own.share, roundDivisor, 100*p.round.share, p.round.largest)
	divisors := []string{fmt.Sprintf("D = %g", p.divisor), fmt.Sprint("D = ", roundDivisor)}
	r.show("The reciprocal", finding,
		newBars("Bins that the reciprocal changes", "%", divisors, 100*p.own.share, 100*p.round.share),
		timeBars("Time", []string{"divide", "multiply"}, p.seconds.fused, p.seconds.reciprocal))
}
