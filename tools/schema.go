package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

// A definition is a tool before it has a prefix and a browser.
type definition struct {
	name, description string
	example           string // of arguments, as JSON
	required          []parameter
	optional          []parameter
	readOnly          bool
	sessionless       bool
	// isStep says that a batch can run it, though it has a run of its own.
	isStep bool
	// run is nil for an action, whose arguments are a browser.Step.
	run func(*call, context.Context) (Result, error)
}

// A parameter's schema is written out: an inferred one has type lists with
// null, which some vendors reject.
type parameter struct {
	name   string
	schema jsonschema.Schema
}

func typed(kind string) func(name, description string) parameter {
	return func(name, description string) parameter {
		return parameter{name, jsonschema.Schema{Type: kind, Description: description}}
	}
}

var text, integer, number, boolean = typed("string"), typed("integer"), typed("number"), typed("boolean")

func listOf(kind string) func(name, description string) parameter {
	return func(name, description string) parameter {
		return parameter{name, jsonschema.Schema{Type: "array", Description: description, Items: &jsonschema.Schema{Type: kind}}}
	}
}

var texts, integers = listOf("string"), listOf("integer")

func oneOf(name, description string, values ...string) parameter {
	p := text(name, description)
	for _, value := range values {
		p.schema.Enum = append(p.schema.Enum, value)
	}
	return p
}

func (d definition) schema() *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range slices.Concat(d.required, d.optional) {
		schema.Properties[p.name] = p.schema.CloneSchemas()
		schema.PropertyOrder = append(schema.PropertyOrder, p.name)
	}
	for _, p := range d.required {
		schema.Required = append(schema.Required, p.name)
	}
	return schema
}

// arguments has a field for every parameter of every tool.
type arguments struct {
	browser.Step
	InteractiveOnly, FullPage, Labels bool
	MaxChars, Offset                  int
	Role, Instruction, Schema         string
	Filter, Reason                    string
	HandedBack, TakeBack              bool
	ID                                *int
	Targets, Styles                   []string
	Region                            []int
	Steps                             []map[string]any
}

func (d definition) decode(raw json.RawMessage) (args arguments, err error) {
	var given map[string]any
	if len(bytes.TrimSpace(raw)) > 0 {
		if err := unmarshal(raw, &given); err != nil {
			return args, fault.InvalidArgument.Errorf("the arguments are not a JSON object; %s", d.usage())
		}
	}
	return d.check(given)
}

func (d definition) check(given map[string]any) (args arguments, err error) {
	wrong := func(reason string) error {
		return fault.InvalidArgument.Errorf("%s; %s", line.Clip(line.Flatten(reason), 300), d.usage())
	}
	schema := d.schema()
	tidyObject(given, schema)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if schema.Properties[name] == nil {
			return args, wrong("there is no argument " + name)
		}
	}
	if err := checkActions(given, schema); err != nil {
		return args, err
	}
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = resolved.Validate(given)
	}
	if err != nil {
		return args, wrong(plainer.Replace(err.Error()))
	}
	if (given["x"] == nil) != (given["y"] == nil) {
		return args, wrong("give both x and y, or neither")
	}
	args.Corner = given["x"] != nil
	encoded, _ := json.Marshal(given) // it came from JSON
	if err := json.Unmarshal(encoded, &args); err != nil {
		return args, wrong("a number is out of range")
	}
	return args, nil
}

// checkActions names the step of a batch that is no action, which validation would not.
func checkActions(given map[string]any, schema *jsonschema.Schema) error {
	list, isList := given["steps"].([]any)
	if !isList {
		return nil
	}
	actions := schema.Properties["steps"].Items.Properties["action"].Enum
	for i, item := range list {
		step, _ := item.(map[string]any)
		if name, ok := step["action"].(string); ok && !slices.Contains(actions, any(name)) {
			return fault.InvalidArgument.Errorf("step %d: a batch cannot %.40q, so no step was run; its actions are %v", i+1, name, actions)
		}
	}
	return nil
}

var plainer = strings.NewReplacer("validating root: ", "", "validating /properties/", "", "required: missing properties:", "missing", "type: ", "", "enum: ", "")

func (d definition) usage() string {
	var names []string
	for _, p := range d.required {
		names = append(names, p.name)
	}
	for _, p := range d.optional {
		names = append(names, p.name+" (optional)")
	}
	if names == nil {
		return d.name + " takes no arguments"
	}
	return d.name + " takes " + strings.Join(names, ", ")
}
