package notebook

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/units"
)

// group is the rows that share the parameters which are not along the x axis, in the order of that axis.
type group struct {
	name     string // those parameters in print, or nothing if there is only one group
	rows     []Row
	unplaced int // further rows, which have no x
}

// groups splits the table into one series of points for each setting of the other parameters.
// Rows that were taken at all sorts of settings stay together.
func (p Plot) groups() []group {
	changing := p.Table.changing(Free)
	others := slices.DeleteFunc(slices.Clone(changing), func(c Column) bool { return p.X.uses(c.Name) })
	if len(others) == len(changing) && len(others) > 0 { // x follows from the one that was changed most
		others = others[1:]
	}
	groups := p.groupsBy(others)
	if 2*len(groups) > len(p.Table.Rows)+1 {
		return p.groupsBy(nil)
	}
	return groups
}

func (p Plot) groupsBy(columns []Column) []group {
	var groups []group
	places := map[string]int{}
	for _, r := range p.Table.Rows {
		var parts []string
		for _, c := range columns {
			parts = append(parts, c.Name+" = "+units.Format(r.value(c.Name), c.Unit, 4))
		}
		name := strings.Join(parts, ", ")
		if _, ok := places[name]; !ok {
			places[name] = len(groups)
			groups = append(groups, group{name: name})
		}
		g := &groups[places[name]]
		if isFinite(p.X.Of(r)) {
			g.rows = append(g.rows, r)
		} else {
			g.unplaced++
		}
	}
	for _, g := range groups {
		slices.SortStableFunc(g.rows, func(a, b Row) int { return cmp.Compare(p.X.Of(a), p.X.Of(b)) })
	}
	return groups
}

// path returns the rows, and places between them at which every column is interpolated. A formula of
// parameters is exact all along it, and one of readings is exact at the rows.
func (g group) path() []func(column string) float64 {
	const fineness = 300
	var path []func(string) float64
	for k, to := range g.rows {
		steps := 1
		if k > 0 {
			steps += fineness / len(g.rows)
		}
		for step := 1; step < steps; step++ {
			share := float64(step) / float64(steps)
			from := g.rows[k-1]
			path = append(path, func(column string) float64 {
				return from.value(column) + share*(to.value(column)-from.value(column))
			})
		}
		path = append(path, to.value)
	}
	return path
}

// derivations holds the formulas of derived parameters, by their names.
type derivations map[string]Quantity

// derivations returns those that hold in every row. One that was edited between two rows does not.
func (t Table) derivations() derivations {
	all := derivations{}
	for _, c := range t.Columns {
		if c.Source != Derived {
			continue
		}
		q, err := t.Quantity(c.Formula)
		if err == nil && !slices.ContainsFunc(t.Rows, func(r Row) bool { return q.Of(r) != r.value(c.Name) }) {
			all[c.Name] = q
		}
	}
	return all
}

// over returns some values with the derived ones worked out afresh, each once.
func (d derivations) over(others func(column string) float64) func(column string) float64 {
	found := map[string]float64{}
	var valueOf func(string) float64
	valueOf = func(column string) float64 {
		q, isDerived := d[column]
		if !isDerived {
			return others(column)
		}
		if _, ok := found[column]; !ok {
			found[column] = math.NaN() // which ends any cycle
			found[column] = q.from(valueOf)
		}
		return found[column]
	}
	return valueOf
}
