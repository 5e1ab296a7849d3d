package scene

import (
	"math"
	"strconv"
	"strings"

	"fieldlab/internal/spelling"
	"fieldlab/sim/field"
)

// withoutTexts returns a TOML value with 0 wherever a text stands for a number, and those texts by that number's index.
func (p Property) withoutTexts(value any) (plain any, texts map[int]string) {
	if !p.TakesFormulas() {
		return value, nil
	}
	if _, isText := p.Value.(*string); isText {
		if v, ok := asNumber(value); ok {
			value = number(v)
		}
		text, _ := value.(string)
		return value, map[int]string{0: text}
	}
	texts = map[int]string{}
	index := 0
	var replace func(item any) any
	replace = func(item any) any {
		switch v := item.(type) {
		case []any:
			for k := range v {
				v[k] = replace(v[k])
			}
			return v
		case string:
			texts[index] = v
			item = 0.0
		}
		index++
		return item
	}
	return replace(value), texts
}

// set stores a TOML value, and reports whether it had the right type.
func (p Property) set(value any) (ok bool) {
	switch target := p.Value.(type) {
	case *float64:
		*target, ok = asNumber(value)
	case *int:
		*target, ok = asWholeNumber(value)
	case *bool:
		*target, ok = value.(bool)
	case *string:
		if number, ok := value.(int64); ok && p.Key == "column" {
			value = strconv.FormatInt(number, 10)
		}
		*target, ok = value.(string)
		if p.Choices != nil {
			*target = spelling.Standard(strings.TrimSpace(*target))
		}
	case *[]field.Point:
		*target, ok = asListOf(value, asPoint)
	case *[][]field.Point:
		*target, ok = asListOf(value, func(item any) ([]field.Point, bool) { return asListOf(item, asPoint) })
	default:
		var pair field.Point
		pair, ok = asPoint(value)
		numbers := p.Numbers()
		*numbers[0] = pair.X
		*numbers[1] = pair.Y
	}
	return ok
}

// typeInWords describes the values that set accepts.
func (p Property) typeInWords() string {
	switch p.Value.(type) {
	case *float64:
		return "a number, or a formula in quotes"
	case *int:
		return "a whole number"
	case *bool:
		return "true or false"
	case *string:
		return "text in quotes"
	case *[]field.Point:
		return "a list of points, such as [[0, 0], [1, 0], [0, 1]]"
	case *[][]field.Point:
		return "a list of outlines, each a list of points, such as [[[0, 0], [1, 0], [0, 1]]]"
	default:
		return "two numbers, such as [0, 0.5]"
	}
}

func asNumber(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	v, ok := value.(float64)
	return v, ok
}

func asWholeNumber(value any) (int, bool) {
	v, ok := asNumber(value)
	return int(v), ok && v == math.Trunc(v) && math.Abs(v) < 1<<53
}

func asPoint(value any) (field.Point, bool) {
	pair, _ := value.([]any)
	if len(pair) != 2 {
		return field.Point{}, false
	}
	x, okX := asNumber(pair[0])
	y, okY := asNumber(pair[1])
	return field.Point{X: x, Y: y}, okX && okY
}

func asListOf[T any](value any, asItem func(any) (T, bool)) ([]T, bool) {
	list, ok := value.([]any)
	if !ok {
		return nil, false
	}
	items := make([]T, len(list))
	for k, item := range list {
		items[k], ok = asItem(item)
		if !ok {
			return nil, false
		}
	}
	return items, true
}

// asList accepts an array of tables, however it was written. One that is not there is empty.
func asList(value any) ([]any, bool) {
	switch v := value.(type) {
	case nil:
		return nil, true
	case []any:
		return v, true
	case []map[string]any:
		list := make([]any, len(v))
		for k, t := range v {
			list[k] = t
		}
		return list, true
	default:
		return nil, false
	}
}
