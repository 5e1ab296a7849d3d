package scene_test

import (
	"fmt"
	"log"
	"strings"

	"fieldlab/sim/field"
	"fieldlab/sim/scene"
)

func ExampleDecode() {
	s, err := scene.Decode(strings.NewReader(`
physics = "electrostatics"

[[charge]]
at = [0.25, 0]
q = 1e-9
sigma = 0.02
`))
	if err != nil {
		log.Fatal(err)
	}
	for _, charge := range scene.All[*scene.Charge](s) {
		fmt.Println(s.Name(charge), "has", charge.Q, "C/m at", charge.At)
	}
	// Output: charge 1 has 1e-09 C/m at (0.25, 0)
}

func ExampleScene_Text() {
	rim := scene.Region{Shape: &scene.Circle{Radius: 0.45}, Outside: true}
	drum := scene.New(scene.Membrane).Add(&scene.Wall{Region: rim, Side: scene.Fixed})
	drum.Domain.Cells = 128
	fmt.Print(drum.Text())
	// Output:
	// version = 1
	// physics = "membrane"
	//
	// [domain]
	// x = [-0.5, 0.5]
	// y = [-0.5, 0.5]
	// cells = 128
	// boundary = "fixed"
	//
	// [[wall]]
	// circle = { at = [0, 0], radius = 0.45 }
	// outside = true
}

func ExampleScene_Edit() {
	before := scene.New(scene.Membrane).Add(&scene.Probe{})
	after := before.Edit(0, func(o scene.Object) { scene.Move(o, field.Point{X: 0.25}) })
	fmt.Println(scene.All[*scene.Probe](before)[0].At, scene.All[*scene.Probe](after)[0].At)
	// Output: (0, 0) (0.25, 0)
}

func ExampleScene_Validate() {
	s := scene.New(scene.Electrostatics).Add(&scene.Charge{Q: 1e-9})
	fmt.Println(s.Validate())
	// Output: charge 1: sigma is 0, and must be greater than 0
}
