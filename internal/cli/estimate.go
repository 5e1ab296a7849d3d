package cli

import (
	"strconv"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/accuracy"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
)

type errorFlag struct {
	Error bool `help:"${error_help}"`
}

// estimate returns the errors of a job's readings, or nil if they are not asked for.
func (f errorFlag) estimate(c *console, job accuracy.Job) (*frame.Estimate, error) {
	if !f.Error {
		return nil, nil
	}
	bar := c.startProgress("other grids")
	job.Progress = bar.update
	estimate, err := accuracy.Estimate(c.ctx, job)
	bar.finish()
	if err != nil {
		return nil, err
	}
	c.warn(frame.Texts(estimate.Warnings)...)
	return estimate, nil
}

// addEstimate repeats the readings of a summary as errors and as extrapolations, unless the estimate is nil.
func addEstimate(summary object, e *frame.Estimate, readings func(frame.Results) object) {
	if e == nil {
		return
	}
	summary["error"] = readings(e.Error)
	summary["extrapolated"] = readings(e.Extrapolated)
	summary["error_cells"] = e.Cells
}

// printReadings also says where the errors come from, unless the estimate is nil.
func (c *console) printReadings(readings []render.Reading, digits int, e *frame.Estimate) {
	for _, line := range render.ReadingLines(readings, digits) {
		c.printf("%s\n", line)
	}
	if e != nil {
		c.printf("the errors are estimated from %s cells\n", english.WordSeries(mapped(e.Cells, strconv.Itoa), "and"))
	}
}
