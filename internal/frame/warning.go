package frame

import (
	"fmt"

	"fieldlab/sim/scene"
)

// Warning is a reason why a result may mislead, with its remedy. It becomes text only when it is shown.
type Warning struct {
	Format string // as for fmt; warnings of one kind share it
	Values []any
	More   bool // whether it also stands for others of its kind, which are left out

	Meanwhile string // what is said instead while the run goes on, if that alone will cure it
}

// String returns the warning as a sentence.
func (w Warning) String() string {
	text := fmt.Sprintf(w.Format, w.Values...)
	if w.More {
		text += " (and so on, for more objects)"
	}
	return text
}

// Texts returns warnings as sentences.
func Texts(warnings []Warning) []string {
	var texts []string
	for _, w := range warnings {
		texts = append(texts, w.String())
	}
	return texts
}

// Warnings collects warnings, in order.
type Warnings []Warning

// maxAlike keeps a scene of a thousand narrow charges from giving a thousand warnings.
const maxAlike = 5

// Add records a warning.
func (list *Warnings) Add(format string, values ...any) {
	alike := 0
	for k, w := range *list {
		if w.Format == format {
			alike++
		}
		if alike == maxAlike {
			(*list)[k].More = true
			return
		}
	}
	*list = append(*list, Warning{Format: format, Values: values})
}

// Name stands for an object in a warning. Its number is looked up only if the warning is shown.
type Name struct {
	Scene  *scene.Scene
	Object scene.Object
}

// String returns a name such as "charge 2".
func (n Name) String() string { return n.Scene.Name(n.Object) }
