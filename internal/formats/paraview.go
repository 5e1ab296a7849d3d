package formats

import (
	"regexp"
	"slices"
	"strings"
)

// ParaView titles its positions "Points:0" or "Points_0", and adds columns of its own to the quantities.
var paraViewOwn = regexp.MustCompile(
	`^(?i:vtk\w+|Points_Magnitude|(?:Point|Cell|Process) ID|Structured Coordinates.*|Block \w+|Time(?:Step)?)$`)

// paraViewAxes returns the columns of the positions that there are, in order.
func paraViewAxes(h titles) []int {
	var axes []int
	for _, digit := range []string{"0", "1", "2"} {
		k := slices.IndexFunc(h, func(t title) bool {
			return strings.EqualFold(t.name, "Points:"+digit) || strings.EqualFold(t.name, "Points_"+digit)
		})
		if k >= 0 {
			axes = append(axes, k)
		}
	}
	return axes
}

func isParaView(t *table) bool { return len(paraViewAxes(t.titles)) >= 2 }

func openParaView(t *table) (contents, error) {
	l := newList(t, t.titles)
	l.axes = paraViewAxes(t.titles)
	l.zIsAxis = true
	l.spare = func(column int) bool { return paraViewOwn.MatchString(l.titles[column].name) }
	// Where a resampled point lies outside the mesh, ParaView writes 0 for its values and in this column.
	mask := slices.IndexFunc(t.titles, func(t title) bool { return strings.EqualFold(t.name, "vtkValidPointMask") })
	if mask >= 0 {
		l.mask = &mask
	}
	return l.open()
}
