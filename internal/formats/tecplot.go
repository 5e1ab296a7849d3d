package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Tecplot's header is records that may run over several lines: VARIABLES = "X", "Y", "P" and ZONE I=4, J=3, F=POINT.
var (
	tecplotVariables = regexp.MustCompile(`(?i)^(?:[^#%].*\s)?VARIABLES\s*=`)
	tecplotNames     = regexp.MustCompile(`(?i)\bVARIABLES\s*=((?:"[^"]*"|[^"])*?)` +
		`(?:\b(?:ZONE|TITLE|FILETYPE|DATASETAUXDATA|VARAUXDATA)\b|$)`)
	tecplotName  = regexp.MustCompile(`"[^"]*"|'[^']*'|[^\s,"']+(?: *[(\[][^)\]]*[)\]])?`)
	tecplotBlock = regexp.MustCompile(`(?i)\b(?:F|DATAPACKING)\s*=\s*"?BLOCK`)
	tecplotMesh  = regexp.MustCompile(`(?i)\b(?:F|ZONETYPE)\s*=\s*"?FE`)
	tecplotCount = regexp.MustCompile(`(?i)\b[IJK]\s*=\s*(\d{1,6})\b`)
	quotedText   = regexp.MustCompile(`"[^"]*"`)

	errTecplotMesh  = errors.New("it is a Tecplot mesh of finite elements: export an ordered zone on a regular grid")
	errTecplotBlock = errors.New("it is in Tecplot's BLOCK format, which cannot be read: export it as POINT")
)

func openTecplot(t *table) (contents, error) {
	var records []string
	for _, l := range t.preamble {
		if !l.isComment() {
			records = append(records, l.text)
		}
	}
	header := strings.Join(records, "\n")
	if tecplotMesh.MatchString(header) {
		return contents{}, errTecplotMesh
	}
	if tecplotBlock.MatchString(header) {
		return contents{}, errTecplotBlock
	}
	var h titles
	if names := tecplotNames.FindStringSubmatch(header); names != nil {
		h = parseTitles(tecplotName.FindAllString(names[1], -1))
	}
	if len(h) != t.width {
		const fault = "line %d has %d values for %d variables: export it in Tecplot's POINT format, with a line a point"
		return contents{}, fmt.Errorf(fault, t.widest, t.width, len(h))
	}
	titled := *t
	titled.titles = h
	titled.misfit = nil
	titled.stated = tecplotSamples(header)
	return openList(&titled)
}

// tecplotSamples returns I·J·K, or 0 if the header gives none of them.
func tecplotSamples(header string) int {
	samples := 0
	for _, found := range tecplotCount.FindAllStringSubmatch(quotedText.ReplaceAllString(header, ""), 3) {
		count, _ := strconv.Atoi(found[1]) // it is a few digits
		samples = max(samples, 1) * count
	}
	return samples
}
