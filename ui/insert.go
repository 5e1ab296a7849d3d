package ui

import (
	"slices"

	"fieldlab/internal/editor"
	"fieldlab/internal/formats"
	"fieldlab/internal/workspace"
	"fieldlab/sim/scene"
)

// insertKinds holds the kind of object that each command adds. These cover the whole domain, so no tool places them.
var insertKinds = map[commandID]string{
	addDensity:          "density",
	addDensityFile:      "density",
	addInitial:          "initial",
	addDisplacementFile: "initial",
	addVelocityFile:     "initial",
}

var insertGroup = []commandID{addDensity, addDensityFile, addInitial, addDisplacementFile, addVelocityFile}

// insertsFor returns the commands whose objects a document can hold.
func insertsFor(draft *workspace.Draft) []commandID {
	return slices.DeleteFunc(slices.Clone(insertGroup), func(id commandID) bool {
		return !draft.Holds(insertKinds[id])
	})
}

// withInserts returns a menu's commands and, below a line, any that add objects.
func withInserts(ids, inserts []commandID) []commandID {
	if len(inserts) == 0 {
		return ids
	}
	return slices.Concat(ids, []commandID{divider}, inserts)
}

func (l *lab) insertCommands() []command {
	add := func(o scene.Object) { l.Draft.Try(func() error { return l.Draft.Editor.Add(o) }) }
	fromFile := func(title string, object func(path string) scene.Object) func() {
		return func() { l.dialogs.askExisting(title, formats.Readable, func(path string) { add(object(path)) }) }
	}
	density := func(path string) scene.Object { return &scene.DensityFile{File: l.Draft.PathTo(path)} }
	displacement := func(path string) scene.Object { return &scene.Initial{DisplacementFile: l.Draft.PathTo(path)} }
	velocity := func(path string) scene.Object { return &scene.Initial{VelocityFile: l.Draft.PathTo(path)} }
	return []command{
		{addDensity, "Add a density formula", "", func() { add(editor.NewDensity(l.Draft.Scene())) }},
		{addDensityFile, "Add a density file…", "", fromFile("Choose a charge density", density)},
		{addInitial, "Add an initial shape", "", func() { add(editor.NewInitial(l.Draft.Scene())) }},
		{addDisplacementFile, "Add a displacement file…", "", fromFile("Choose an initial displacement", displacement)},
		{addVelocityFile, "Add a velocity file…", "", fromFile("Choose an initial velocity", velocity)},
	}
}
