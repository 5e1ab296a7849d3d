package cli

import (
	"fmt"

	"fieldlab/assets"
	"fieldlab/internal/document"
)

type examplesCommand struct {
	Name string `arg:"" optional:"" help:"Print this example's scene file."`
	JSON bool   `name:"json" help:"Print JSON."`
}

func (e *examplesCommand) Run(c *console) error {
	if e.Name == "" {
		return e.list(c)
	}
	return e.show(c)
}

func (e *examplesCommand) list(c *console) error {
	var all []object
	for _, example := range assets.Examples() {
		about, err := exampleSummary(example)
		if err != nil {
			return err
		}
		all = append(all, about)
	}
	if e.JSON {
		return c.printJSON(object{"examples": all})
	}
	for _, about := range all {
		c.printf("%-28s %s: %s\n", about["name"], about["topic"], about["title"])
	}
	return nil
}

func (e *examplesCommand) show(c *console) error {
	example, ok := document.FindExample(e.Name)
	if !ok {
		hint := document.ExampleHint(e.Name)
		return fmt.Errorf(`there is no example %q%s. "fieldlab examples" lists them`, e.Name, hint)
	}
	if !e.JSON {
		c.printf("%s", example.Text)
		return nil
	}
	about, err := exampleSummary(example)
	if err != nil {
		return err
	}
	about["scene"] = example.Text
	return c.printJSON(about)
}

func exampleSummary(e assets.Example) (object, error) {
	d, err := document.OfExample(e)
	if err != nil {
		return nil, err
	}
	return object{
		"name":    e.Name,
		"topic":   e.Topic,
		"title":   d.Scene.Title,
		"physics": d.Scene.Physics,
	}, nil
}
