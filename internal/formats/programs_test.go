package formats

import (
	"fmt"
	"strings"
	"testing"
)

// comsol returns the remarks that COMSOL starts with.
func comsol(dimension int, unit string) string {
	const remarks = "%% Model: plate.mph\n%% Version: COMSOL 6.1.0.252\n%% Date: May 3 2024, 10:15\n" +
		"%% Dimension: %d\n%% Nodes: 12\n%% Expressions: 2\n%% Description: Electric potential\n%% Length unit: %s\n"
	return fmt.Sprintf(remarks, dimension, unit)
}

func asCSV(remarks string) string { return replaced(remarks, ": ", ",") }

const (
	ansysGrid = "Grid Output Min: [0mm 10mm 0mm] Max: [6mm 14mm 0mm] Grid Size: [2mm 2mm 0mm] "
	gwyddion  = "# Channel: %s\n# Width: 8.00 µm\n# Height: 6.00 µm\n# Value units: V\n"
)

var (
	twoTimes    = comsol(2, "mm") + "% x y V (kV) @ t=0 V (kV) @ t=0.5, gap=2\n" + points("X Y W V")
	twoSections = comsol(2, "cm") + "% Grid\n0 2 4 6\n10 12 14\n" +
		"% Data\n% es.normE (V/m)\n" + backwards(rows) + "% Data\n% V (mV) @ t=1\n" + rows
	twoChannels = fmt.Sprintf(gwyddion, "Phase") + "1 2\n3 4\n\n" + fmt.Sprintf(gwyddion, "Potential") + tabs
)

var programSamples = map[string]sample{
	"COMSOL at two times": {
		text:   twoTimes,
		choice: Choice{Column: "V (kV) @ t=0.5, gap=2"},
		want:   times(standard(1e-3), 1000, "V"),
	},
	"COMSOL as CSV": {
		text: asCSV(comsol(2, "µm")) + "% X,Y,V (mV) @ t=1E-3\n" + points("X,Y,V"),
		want: times(standard(1e-6), 1e-3, "V"),
	},
	"COMSOL about an axis": {
		text: comsol(2, "cm") + "% r    z    u\n" + points("X Y V"),
		want: standard(1e-2),
		how:  "(u)",
	},
	"COMSOL in the plane xz": {
		text: comsol(3, "mm") + "% x    y    z    abs(V) (V)\n" + points("X 0.5 Y V"),
		want: times(standard(1e-3), 1, "V"),
	},
	"COMSOL cut short": {
		text:    replaced(comsol(2, "m"), "12", "16") + "% x y u\n" + points("X Y V"),
		want:    standard(1),
		warning: "states 16 samples, and it has 12",
	},
	"COMSOL's second grid": {text: twoSections, choice: Choice{Column: "v"}, want: times(standard(1e-2), 1e-3, "V")},
	"COMSOL's grid as CSV": {
		text: asCSV(comsol(3, "m")) + "% Grid\n0,2,4,6\n0.5\n10,12,14\n% Data\n% u\n" + commas,
		want: standard(1),
	},
	"COMSOL's grid in the plane yz": {
		text: comsol(3, "m") + "% Grid\n0.5\n0 2 4 6\n10 12 14\n% Data\n% u\n" + points("V"),
		want: standard(1),
	},
	"Tecplot over several lines": {
		text: "TITLE = \"plate\"\nVARIABLES = \"phi [kV]\"\n\"Z [mm]\"\n\"Y [mm]\"\n\"X [mm]\"\n" +
			"ZONE T=\"i=7\"\n I=4, J=1, K=3, ZONETYPE=Ordered\n DATAPACKING=POINT\n" +
			" DT=(SINGLE SINGLE SINGLE SINGLE )\n" +
			points(" V Y 0 X"),
		want: times(standard(1e-3), 1000, "V"),
	},
	"Tecplot without quotes": {text: "variables = p, y, x\nzone i= 4, j= 3\n" + points("V Y X"), want: standard(1)},
	"Ansys with its unit": {
		text: ansysGrid + "Unit: \"mm\"\nX, Y, Z, Scalar data \"Mag_E\"\n" +
			replaced(points("X 1 Y  V"), " 12.5", " Nan"),
		want: with(standard(1e-3), 5, nan),
	},
	"a vector of Ansys": {
		text:   ansysGrid + "\nX, Y, Z, Vector data \"<Ex,Ey,Ez>\"\n" + points("Xe-3 Ye-3 0  W V 0"),
		choice: Choice{Column: "<Ex,Ey,Ez> y"},
		want:   standard(1e-3),
	},
	"ParaView's mask": {
		text: `"Time","phi","vtkValidPointMask","Points:0","Points:1","Points:2"` + "\n" +
			replaced(points("0.5,V,1,X,0.25,Y"), ",12.5,1,", ",0,0,"),
		want: with(standard(1), 5, nan),
		how:  "masked by column 3",
	},
	"ParaView's spreadsheet": {
		text: "Point ID,POINTS_0,Points_1,Points_2,Points_Magnitude,phi\n" + points("N,X,Y,We-7,W,V"),
		want: standard(1),
	},
	"ParaView with many arrays": {
		text: strings.Repeat("a,", 70) + "phi,Points:0,Points:1,Points:2\n" +
			points(strings.Repeat("W,", 70)+"V,0,X,Y"),
		choice: Choice{Column: "phi"},
		want:   standard(1),
	},
	"CST as CSV": {
		text:   "#x [mm];y [mm];z [mm];ExRe [V/m];ExIm [V/m]\n" + points("X;Y;-0.7;W;V"),
		choice: Choice{Column: "exim"},
		want:   times(standard(1e-3), 1, "V/m"),
	},
	"a vector of OpenFOAM": {
		text:   "# U  POINT_DATA 12\n#  x  y  z  U_x  U_y  U_z\n" + points("X Y 0 V W 0"),
		choice: Choice{Column: "U_x"},
		want:   standard(1),
	},
	"Gwyddion's second channel": {text: twoChannels, choice: Choice{Column: "Potential"}, want: gwyddionField()},
	"Gwyddion in German": {
		text: "# Kanal: Potential\n# Breite: 8,00 µm\n# Höhe: 6,00 µm\n# Value units: V\n" + replaced(tabs, ".", ","),
		want: gwyddionField(),
	},
	"Gwyddion's list": {
		text: "# Channel: Potential\n# Lateral units: nm\n# Value units: V\n" + points("X\tY\tV"),
		want: times(standard(1e-9), 1, "V"),
	},
}

func TestWhatOtherProgramsWrite(t *testing.T) { wantSamples(t, programSamples) }

var programRefusals = map[string]string{
	"columns 3 (V (kV) @ t=0) and 4 (V (kV) @ t=0.5, gap=2)": twoTimes,
	"columns 1 (es.normE (V/m)) and 2 (V (mV) @ t=1)":        twoSections,
	"columns 1 (Phase) and 2 (Potential)":                    twoChannels,

	"it has 2 of the 3 rows": comsol(2, "m") + "% Grid\n0 2 4 6\n10 12 14\n% Data\n% u\n" + rows[:36],
	"beyond the 2 rows":      comsol(2, "m") + "% Grid\n0 2 4 6\n10 12\n% Data\n% u\n" + rows,
	"but x has 3 positions":  comsol(2, "m") + "% Grid\n0 2 4\n10 12 14\n% Data\n% u\n" + rows,
	"lie in one plane":       comsol(3, "m") + "% Grid\n0 2 4 6\n10 12 14\n0 1\n% Data\n% u\n" + rows + rows,
	"sectionwise":            comsol(2, "m") + "% Coordinates\n" + points("X Y") + "% Elements (triangles)\n1 2 3\n",
	"a curve, not a field":   comsol(1, "m") + "% x u v\n" + points("N V W"),
	`is in "yd"`:             comsol(2, "yd") + "% x y u\n" + points("X Y V"),
	"save the file as UTF-8": comsol(2, "\xb5m") + "% x y u\n" + points("X Y V"),

	"starts a second zone":     "VARIABLES=x,y,p\nZONE I=4, J=3\n" + points("X Y V") + "ZONE T=\"b\", I=4, J=3\n0 0 0",
	"finite elements":          "VARIABLES=x,y,p\nZONE N=12, E=1, F=FEPOINT\n" + points("X Y V") + "1 2 3",
	"4 values for 3 variables": "VARIABLES=x,y,p\nZONE I=4, J=1\n" + rows,

	"on a Cartesian grid":      "Rho, Phi, Z, Scalar data \"V\"\n" + points("X Y 0 V"),
	"include the points":       "Scalar data \"V\"\n" + points("V"),
	"line 14: Points:0 is NaN": "phi,Points:0,Points:1,Points:2\n" + points("V,X,Y,0") + "1,,,",
	"export such a plane":      "phi,Points:0,Points:1,Points:2\n" + points("V,X,Y,W"),
}

func TestWhatOtherProgramsWriteThatIsNoSingleField(t *testing.T) { wantRefusals(t, programRefusals) }
