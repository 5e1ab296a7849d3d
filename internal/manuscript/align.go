package manuscript

import "slices"

// align returns for each text of after which of before it stems from, or −1.
// That is an equal one or else, for a text that was changed, the one after its neighbour's.
func align(before, after []string) []int {
	waiting := map[string][]int{}
	for k, text := range before {
		waiting[text] = append(waiting[text], k)
	}
	taken := make([]bool, len(before))
	matches := make([]int, len(after))
	for k, text := range after {
		matches[k] = -1
		equal := waiting[text]
		if len(equal) > 0 {
			matches[k] = equal[0]
			taken[equal[0]] = true
			waiting[text] = equal[1:]
		}
	}
	next := 0
	for k := range matches {
		if matches[k] < 0 && next < len(before) && !taken[next] {
			matches[k] = next
			taken[next] = true
		}
		if matches[k] >= 0 {
			next = matches[k] + 1
		}
	}
	return matches
}

// inOrder returns the longest rising run of some matches, with −1 in place of the others.
func inOrder(matches []int) []int {
	var ends []int // for each length, where the run of that length with the lowest last match ends
	previous := make([]int, len(matches))
	for k, match := range matches {
		if match < 0 {
			continue
		}
		length, _ := slices.BinarySearchFunc(ends, match, func(end, match int) int { return matches[end] - match })
		previous[k] = -1
		if length > 0 {
			previous[k] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, k)
		}
		ends[length] = k
	}
	rising := slices.Repeat([]int{-1}, len(matches))
	if len(ends) == 0 {
		return rising
	}
	for k := ends[len(ends)-1]; k >= 0; k = previous[k] {
		rising[k] = matches[k]
	}
	return rising
}
