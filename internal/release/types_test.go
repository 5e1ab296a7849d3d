package release

import (
	"fieldlab/assets"
	"fieldlab/gpu"
)

// The files types*_test.go use every field and method of every released type, and are only compiled. A change that
// stops them compiling would break users' programs too. They see through an alias, which apidiff does not.

// is compiles if a field has exactly the type T.
func is[T any](*T) {}

// has compiles if a function or a method has the signature F.
func has[F any](F) {}

// value returns a copy that has no address, and so has no methods that need a pointer.
func value[T any](v T) T { return v }

// comparesEqual compiles if == applies to a type.
func comparesEqual[T comparable](T) {}

// These compile if a type has the underlying type that they name.
func madeOfInt[T ~int](T)          {}
func madeOfString[T ~string](T)    {}
func madeOfPair[T ~[2]*float64](T) {}

func _(v assets.Example) {
	is[string](&v.Name)
	is[string](&v.Topic)
	is[string](&v.Text)
	_ = assets.Example{Name: v.Name, Topic: v.Topic, Text: v.Text}
	comparesEqual(v)
}

func _(v gpu.Info) {
	is[string](&v.Name)
	is[int](&v.ClockMHz)
	is[uint64](&v.MemoryBytes)
	is[int](&v.Major)
	is[int](&v.Minor)
	_ = gpu.Info{
		Name:        v.Name,
		ClockMHz:    v.ClockMHz,
		MemoryBytes: v.MemoryBytes,
		Major:       v.Major,
		Minor:       v.Minor,
	}
	comparesEqual(v)
}
