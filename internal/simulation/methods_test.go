package simulation

import (
	"reflect"
	"testing"

	"fieldlab/internal/physics"
)

func TestEveryPhysicsHasEveryMethod(t *testing.T) {
	for _, p := range physics.All {
		for method, value := range reflect.ValueOf(methods[p]).Fields() {
			if value.IsNil() {
				t.Errorf("%s lacks %s", p.Name, method.Name)
			}
		}
	}
}
