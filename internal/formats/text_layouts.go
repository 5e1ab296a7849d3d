package formats

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// layout is one way in which text holds a field.
type layout struct {
	name    string
	kind    string // the one of Layouts that asks for it
	fits    func(*table) bool
	open    func(*table) (contents, error)
	guessed bool               // nothing in the file says that it is no plain matrix
	doubt   func(*table) doubt // may be nil
}

// layouts is in the order in which they are tried: what a file says of itself comes before what its numbers suggest.
// CST, OpenFOAM, gnuplot, pandas, R, Excel and Fortran need no entries, since they write plain lists and matrices.
var layouts = []layout{
	{name: "a COMSOL grid", kind: Labelled, fits: says(comsolGridSign), open: openCOMSOLGrid},
	{name: "a COMSOL mesh", kind: List, fits: says(comsolMeshSign), open: refuse(errCOMSOLMesh)},
	{name: "a COMSOL list", kind: List, fits: says(comsolDimension, comsolSign), open: openCOMSOLList},
	{name: "a Tecplot list", kind: List, fits: says(tecplotVariables), open: openTecplot},
	{name: "an Ansys list", kind: List, fits: says(ansysData), open: openAnsys},
	{name: "a ParaView list", kind: List, fits: isParaView, open: openParaView},
	{name: "a Gwyddion matrix", kind: Matrix, fits: isGwyddion, open: openGwyddion},
	{name: "an Esri raster", kind: Labelled, fits: says(esriSign), open: refuse(errEsri), guessed: true},
	{name: "a list", kind: List, fits: namesAxes, open: openList},
	{name: "a list", kind: List, fits: fillsGrid, open: openList, guessed: true},
	{name: "a labelled matrix", kind: Labelled, fits: hasLabels, open: openLabelled, guessed: true, doubt: doubtLabels},
	{name: "a list", kind: List, fits: hasRowsOfPoints, open: openList, guessed: true},
	{name: "a matrix", kind: Matrix, fits: func(*table) bool { return true }, open: openMatrix, doubt: doubtMatrix},
}

// layoutOf returns the first layout that fits. If a kind is asked for and none of that kind fits, it is the last one.
func layoutOf(t *table, kind string) layout {
	var last layout
	for _, l := range layouts {
		if kind != "" && kind != l.kind {
			continue
		}
		if l.fits(t) {
			return l
		}
		last = l
	}
	return last
}

// says returns a test of whether each of some patterns matches a line above the rows.
func says(patterns ...*regexp.Regexp) func(*table) bool {
	return func(t *table) bool {
		return !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return find(t.preamble, p) == nil })
	}
}

func refuse(reason error) func(*table) (contents, error) {
	return func(*table) (contents, error) { return contents{}, reason }
}

var (
	esriSign = regexp.MustCompile(`(?i)^[xy]ll(corner|center)\s`)
	errEsri  = errors.New("it is an Esri raster, which has its top row first: export it as x, y and the value")
)

// doubt is a reason to think that a file may have another layout. The zero value is no doubt.
type doubt struct {
	reason string
	layout string
	effect string // of asking for that layout
}

func (d doubt) warnings(via Via) []string {
	if d.reason == "" {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s %s", d.reason, via.layout(d.layout), d.effect)}
}
