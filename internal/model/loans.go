package model

import "fieldlab/internal/backend"

// borrowMass raises each mass at a free wall to what stability needs, and takes what it added from the spare mass
// of the samples round it. The total then stays right, and with it the order of the error.
func (p *painter) borrowMass() {
	for _, k := range p.near {
		n := p.nodeOf(k)
		if n.spare >= 0 || p.membrane.isOnFixedSide(p.placeOf(k)) {
			continue
		}
		offered := 0.0
		for _, step := range aroundSteps {
			if p.mayLend(k+step, k) {
				offered += p.nodeOf(k+step).spare * p.sizeOf(k+step)
			}
		}
		if offered > 0 {
			n.asks = -n.spare * p.sizeOf(k) / offered
		}
		n.mass -= n.spare
	}
	for _, k := range p.near {
		asked := 0.0
		for _, step := range aroundSteps {
			asks := p.nodeOf(k + step).asks
			if asks > 0 && p.mayLend(k, k+step) {
				asked += asks
			}
		}
		if asked > 0 {
			n := p.nodeOf(k)
			n.mass -= n.spare * min(asked, 1)
		}
	}
}

// sizeOf returns the area of a site's whole cell.
func (p *painter) sizeOf(k int) float64 {
	at := p.placeOf(k)
	return p.membrane.width(0, at) * p.membrane.width(1, at)
}

// mayLend reports whether a site has mass to spare, and is joined to a borrower by one link or round a corner.
func (p *painter) mayLend(lender, borrower int) bool {
	if p.nodeOf(lender).spare <= 0 || p.membrane.isOnFixedSide(p.placeOf(lender)) {
		return false
	}
	linkX, linkY := backend.West, backend.South
	dx, dy := lender%span-borrower%span, lender/span-borrower/span
	if dx > 0 {
		linkX = backend.East
	}
	if dy > 0 {
		linkY = backend.North
	}
	from, to := &p.nodeOf(borrower).weights, &p.nodeOf(lender).weights
	switch {
	case dy == 0:
		return from[linkX] > 0
	case dx == 0:
		return from[linkY] > 0
	}
	return from[linkX]*to[linkY^1] > 0 || from[linkY]*to[linkX^1] > 0
}
