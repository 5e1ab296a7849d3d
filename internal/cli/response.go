package cli

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"fieldlab/internal/clock"
	"fieldlab/internal/export"
	"fieldlab/internal/frame"
	"fieldlab/internal/render"
	"fieldlab/internal/simulation"
)

type responseCommand struct {
	Scene  string  `arg:"" help:"A scene file or an example, with a source and a probe."`
	From   float64 `required:"" placeholder:"F0" help:"The lowest frequency, in Hz."`
	To     float64 `required:"" placeholder:"F1" help:"The highest."`
	Points int     `default:"200" help:"How many, evenly spaced, with both ends."`
	deviceFlags
	openFlags
	Output []string `short:"o" sep:"none" placeholder:"FILE" help:"Write a table or a plot; repeatable."`
	JSON   bool     `name:"json" help:"Print the response as JSON."`
	pageFlags
}

func (r *responseCommand) Run(c *console) error {
	d, err := r.open(c, r.Scene)
	if err != nil {
		return err
	}
	page, err := r.page()
	if err != nil {
		return err
	}
	if err := checkPaths(r.Output, export.TableExtensions); err != nil {
		return err
	}
	r.warnIdle(c, r.Output)

	bar := c.startProgress("ringing")
	band := simulation.Band{From: r.From, To: r.To, Points: r.Points}
	found, err := simulation.Response(c.ctx, d.Scene, r.engine(), band, bar.update)
	bar.finish()
	if err != nil {
		return err
	}
	c.explainCPU(found.WhyCPU)
	c.warn(frame.Texts(found.Warnings)...)

	began := clock.Now()
	figure := render.ResponseFigure{Response: found.Response, Title: d.Scene.Title}
	for _, path := range r.Output {
		if err := export.SaveResponse(c.ctx, path, figure, page); err != nil {
			return err
		}
	}
	took := secondsOf(clock.Since(began))
	took.addTimings(found.Timings)
	if r.JSON {
		return c.printSummary(responseSummary(found, took))
	}
	r.print(c, found)
	c.printf("%s\n", took)
	return nil
}

func responseSummary(found simulation.Survey, took seconds) object {
	probes := make([]object, len(found.Probes))
	for k := range probes {
		probes[k] = object{"amplitude": numbers(found.Amplitudes(k)), "phase": numbers(found.Phases(k))}
	}
	return object{
		"device":      found.Engine.Device,
		"precision":   found.Engine.Precision.String(),
		"frequencies": numbers(found.Frequencies),
		"probes":      probes,
		"peaks":       numbers(render.ResponsePeaks(found.Response)),
		"broadband":   found.Broadband,
		"steps":       found.Steps,
		"seconds":     took,
	}
}

// print lists the response, unless it has gone to a file, and then its peaks.
func (r *responseCommand) print(c *console, found simulation.Survey) {
	for _, path := range r.Output {
		c.printf("wrote %s\n", path)
	}
	if r.Output == nil {
		printResponse(c, found.Response)
	}
	runs := "a run for each"
	if found.Broadband {
		runs = "one run with a pulse"
	}
	points := english.Plural(len(found.Frequencies), "frequency", "frequencies")
	c.printf("%s from %s, %d steps on %s\n", points, runs, found.Steps, found.Engine)
	for _, frequency := range render.ResponsePeaks(found.Response) {
		c.printf("peak at %.5g Hz\n", frequency)
	}
}

func printResponse(c *console, r *frame.Response) {
	c.printf("%12s", "Hz")
	for k := range r.Probes {
		c.printf("  %12s %8s", fmt.Sprintf("probe %d, m", k+1), "degrees")
	}
	for n, frequency := range r.Frequencies {
		c.printf("\n%12.7g", frequency)
		for _, phasors := range r.Probes {
			c.printf("  %12.5g %8.2f", phasors[n].Amplitude, phasors[n].Phase)
		}
	}
	c.printf("\n")
}
