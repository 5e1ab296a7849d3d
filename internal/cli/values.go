package cli

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// decodeWhole reads a whole number as people mean it: 064 is not octal, and 1e6 is allowed.
func decodeWhole(d *kong.DecodeContext, target reflect.Value) error {
	token, err := d.Scan.PopValue("number")
	if err != nil {
		return err
	}
	v, err := strconv.ParseFloat(token.String(), 64)
	if err != nil || v != math.Trunc(v) || math.Abs(v) > 1e15 {
		return fmt.Errorf("%q is not a whole number of up to 15 digits", token)
	}
	target.SetInt(int64(v))
	return nil
}

// list is numbers with commas between them.
type list []float64

func (l *list) UnmarshalText(text []byte) error {
	if len(*l) > 0 {
		return errors.New("it may be given only once")
	}
	for word := range strings.SplitSeq(string(text), ",") {
		v, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil || !(math.Abs(v) < 1e300) {
			return fmt.Errorf("%q is not a finite number", word)
		}
		*l = append(*l, v)
	}
	return nil
}

// check reports a list that was given, but not with as many numbers as a form such as "min,max" has.
func (l list) check(flag, form string) error {
	if l != nil && len(l) != 1+strings.Count(form, ",") {
		return fmt.Errorf("%s needs the form %s=%s", flag, flag, form)
	}
	return nil
}

// texts is the values of a flag that may be repeated. Each is taken whole, and may start with a minus sign.
type texts []string

func (t *texts) UnmarshalText(text []byte) error {
	*t = append(*t, string(text))
	return nil
}
