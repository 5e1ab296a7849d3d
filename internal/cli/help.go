package cli

import "github.com/alecthomas/kong"

// longHelp holds the help that several flags share, or that is too long to read in a tag, where it is named as ${key}.
var longHelp = kong.Vars{
	"window_help": `Open the window. This is the default, so "fieldlab FILE" does it too.`,
	"device_help": "auto, cpu, gpu, gpu:N, opencl or opencl:N. Only auto falls back to the CPU, and says why.",

	"field_help": "potential (default), density, ex, ey or strength; " +
		"displacement (default), velocity, intensity, amplitude or phase.",
	"time_help": "Seconds that a membrane runs. By default, half the domain's width over the speed or, " +
		"for amplitude and phase, until those have settled. Particles fly for so long, or else until they stop.",

	"extent_help": "The first and last sample positions of a field file that holds none.",
	"column_help": "The title or the number of the column to read, in text that lists several quantities.",

	"output_help": "Write the result; repeatable. The extension picks the format: " +
		".npy .dat .xyz .txt .tsv .csv .vti .png .svg .pdf .gif .mp4",
	"divisor_help": "What the spectrum is divided by. By default (samples)², so that it sums to the mean square.",
	"colours_help": "blue-red, purple-orange, night, ocean, ember or grey.",

	"size_help": "Size in pixels (1200x1000), or with a unit: 8x6in, 16x12cm. " +
		"A width alone, such as 8.6cm, sets the figure for a journal.",
	"panels_help":    "Lettered panels of fields, times or both: potential,strength or 0.2,0.4 or velocity@0.4.",
	"reference_help": "Lay a formula of s, x, y, theta and t, or a data file, over the plot of a cut; repeatable.",

	"probes_help":         "Write what a membrane's probes record: a table, a plot, or a .wav to listen to.",
	"surface_charge_help": "Write the charge density along each conductor's outline: a table or a plot.",
	"error_help":          "Give each reading an error bar, from the same scene on up to four other grids.",
	"a_help":              "cpu/float64, gpu/float32, gpu:1/float64, exact, or a field file. cpu@512 has 512 cells.",
	"b_help":              "The side that is subtracted, and that the difference is relative to.",
	"show_help":           "How a figure shows the difference: alone,overlay,side-by-side.",
	"modes_output_help":   "Write the frequencies as a table or a .wav, or the shapes as a picture; repeatable.",
	"case_help": "wave, poisson, walls, open, tank, multigrid, wires, modes or frame; repeatable. " +
		"By default wave and poisson.",

	"vary_help": "Values of a parameter, ends included, such as gap=1cm:20cm:10. Add :log for equal ratios. " +
		"Two make a grid. By default, those of the scene's [experiment].",
	"read_help": "A column for the table or the plot, such as capacitance, top.charge or probe2.value, " +
		"or a formula of them; repeatable.",
	"x_help": "What is along the x axis: a column, or a formula such as 1/gap. By default, what is varied.",

	"lesson_output_help": "Write the pictures (.png .svg .pdf), the table (.csv) " +
		"or the main field (.dat .npy .vti); repeatable.",
	"lesson_field_help": "Write this field instead: result, wrong, difference, density or transform; " +
		"of the race, difference, racy or safe.",
}
