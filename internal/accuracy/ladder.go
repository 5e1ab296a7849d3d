package accuracy

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/simulation"
	"fieldlab/sim/scene"
)

// fewestGrids is how many it takes to observe an order.
const fewestGrids = 3

// ladder chooses grids that cover exactly the same rectangle. Cells are square, so their number along x must be a
// multiple of a unit.
type ladder struct {
	own, unit    int
	fewest, most int // the limits on the cells along x
	affordable   int // the most that are used without need
}

func newLadder(d scene.Domain, affordable int) ladder {
	rows := d.Grid().Y.Cells()
	shorter, longer := min(d.Cells, rows), max(d.Cells, rows)
	return ladder{
		own:        d.Cells,
		unit:       roundUnit(d),
		fewest:     (scene.MinCells*d.Cells + shorter - 1) / shorter,
		most:       scene.MaxCells * d.Cells / longer,
		affordable: affordable,
	}
}

// roundUnit returns a unit of up to an eighth of the cells that divides them. What lies on a sample at a round share of
// the width then does so on every grid, and converges smoothly.
func roundUnit(d scene.Domain) int {
	least := simulation.CellUnit(d)
	for unit := d.Cells / 8 / least * least; unit > least; unit -= least {
		if d.Cells%unit == 0 {
			return unit
		}
	}
	return least
}

// grids returns the cells along x of up to five grids, ascending, with the scene's own among them. They are a factor
// of about √2 apart and reach to twice the scene's own, if that can be afforded.
func (l ladder) grids() []int {
	finest := min(2*l.own, l.affordable, l.most)
	grids := []int{l.own}
	for rung := range 5 {
		target := float64(finest) / math.Pow(math.Sqrt2, float64(rung))
		cells := l.unit * int(math.Round(target/float64(l.unit)))
		isOwn := math.Abs(math.Log(float64(cells)/float64(l.own))) < 0.1
		if cells >= l.fewest && cells <= l.most && !isOwn {
			grids = append(grids, cells)
		}
	}
	slices.Sort(grids)
	grids = slices.Compact(grids)
	for len(grids) <= fewestGrids {
		last := grids[len(grids)-1]
		next := last + l.unit*max(1, last/4/l.unit)
		if next > l.most || len(grids) == fewestGrids && next > l.affordable {
			break
		}
		grids = append(grids, next)
	}
	return grids
}

// explainShortage says why there are too few grids.
func (l ladder) explainShortage() error {
	const lack = "the error cannot be estimated, since fewer than three grids of this domain can be computed"
	if l.own/l.unit >= fewestGrids {
		return fmt.Errorf("%s: use another number of cells", lack)
	}
	return fmt.Errorf("%s: coarser cells do not fit its height, so choose a height and a number of cells that give "+
		"a multiple of 4 cells each way", lack)
}
