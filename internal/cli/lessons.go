package cli

import (
	"cmp"
	"errors"
	"fmt"

	"fieldlab/internal/lessons"
)

type lessonsCommand struct {
	Name   string   `arg:"" optional:"" help:"The lesson to run. Without one, they are listed with their settings."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a parameter; repeatable."`
	Device string   `default:"auto" help:"${device_help}"`
	Output []string `short:"o" sep:"none" placeholder:"FILE" help:"${lesson_output_help}"`
	Field  string   `placeholder:"NAME" help:"${lesson_field_help}"`
	JSON   bool     `name:"json" help:"Print the results as JSON."`
}

func (l *lessonsCommand) Run(c *console) error {
	if l.Name == "" {
		return l.list(c)
	}
	lesson, err := lessons.Find(l.Name)
	if err != nil {
		return err
	}
	if err := checkPaths(l.Output, lessons.Extensions); err != nil {
		return err
	}
	if l.Output == nil {
		c.ignore("-o names no file to write", "field")
	}
	result, err := lesson.Run(c.ctx, l.Device, l.Set)
	if err != nil {
		return err
	}
	for _, path := range l.Output {
		if err := result.Save(c.ctx, path, l.Field); err != nil {
			return err
		}
	}
	if l.JSON {
		fmt.Fprintln(c.Err, result.Hardware)
		return c.printJSON(lessonResults(lesson, result))
	}
	printLesson(c, lesson, result)
	return nil
}

func lessonResults(lesson lessons.Lesson, result *lessons.Result) object {
	numbers := map[string]number{}
	for _, n := range result.Numbers {
		numbers[n.Name] = number(n.Value)
	}
	return object{
		"lesson":   lesson.Name,
		"device":   result.Device,
		"hardware": result.Hardware,
		"results":  numbers,
	}
}

func printLesson(c *console, lesson lessons.Lesson, result *lessons.Result) {
	c.printf("%s\n%s\n\n", lesson.Title, result.Hardware)
	for _, view := range result.Views {
		c.printf("%s\n\n", view.Finding)
	}
	for _, n := range result.Numbers {
		c.printf("%-26s %.12g\n", n.Name, n.Value)
	}
}

func (l *lessonsCommand) list(c *console) error {
	if l.Set != nil || l.Output != nil {
		return errors.New(`--set and -o need the name of a lesson ("fieldlab lessons" lists them)`)
	}
	c.ignore("no lesson is named", "device", "field")
	if l.JSON {
		return c.printJSON(object{"lessons": mapped(lessons.All(), lessonSummary)})
	}
	for _, lesson := range lessons.All() {
		c.printf("%-12s %s\n", lesson.Name, lesson.Title)
		for _, p := range lesson.Parameters {
			c.printf("  %-10s %s (default: %s)\n", p.Key, p.Valid(), cmp.Or(p.Default, "none"))
		}
	}
	return nil
}

func lessonSummary(lesson lessons.Lesson) object {
	parameters := mapped(lesson.Parameters, func(p lessons.Parameter) object {
		return object{"key": p.Key, "default": p.Default, "valid": p.Valid()}
	})
	return object{"name": lesson.Name, "title": lesson.Title, "parameters": parameters}
}
