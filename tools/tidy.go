package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/browser/browser/internal/keys"
)

// This file gives arguments the type that their schema asks for, where their
// meaning is plain. What it cannot convert it leaves for validation to refuse.

// measures are the integers that may be rounded. A fraction of an index or a count means nothing.
var measures = []string{"amount", "ms", "width", "height", "maxChars"}

// unmarshal keeps numbers as they are written, since one may be meant as text: 4.50.
func unmarshal(data []byte, value any) error {
	if !json.Valid(data) {
		return errors.New("not JSON")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(value)
}

func tidyObject(given map[string]any, schema *jsonschema.Schema) {
	for name, value := range given {
		property := schema.Properties[name]
		// Some vendors make a model send null, or an empty string, for what it leaves out.
		leftOut := value == "" && property != nil && (property.Type != "string" || property.Enum != nil)
		switch {
		case value == nil || leftOut:
			delete(given, name)
		case property != nil && name == "steps":
			given[name] = tidySteps(value)
		case property != nil:
			given[name] = tidy(name, value, property)
		}
	}
}

// tidySteps tidies each step as the tool that it names would.
func tidySteps(value any) any {
	list, ok := asList(value).([]any)
	if !ok {
		return value
	}
	for _, item := range list {
		step, _ := item.(map[string]any)
		name, _ := step["action"].(string)
		// As the shell's commands are named.
		if name = strings.ReplaceAll(name, "-", "_"); name == "open" {
			name = "navigate"
		}
		if at := slices.IndexFunc(steps, func(d definition) bool { return strings.EqualFold(d.name, name) }); at >= 0 {
			step["action"] = steps[at].name
			tidyObject(step, steps[at].schema())
		}
	}
	return list
}

func tidy(name string, value any, schema *jsonschema.Schema) any {
	switch schema.Type {
	case "string":
		return asText(name, value, schema)
	case "integer", "number":
		return asNumber(name, value)
	case "boolean":
		if text, ok := value.(string); ok && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
			return strings.EqualFold(text, "true")
		}
	case "object":
		if object, ok := value.(map[string]any); ok {
			tidyObject(object, schema)
		}
	case "array":
		value = asList(value)
		list, _ := value.([]any)
		for i, item := range list {
			list[i] = tidy(name, item, schema.Items)
		}
	}
	return value
}

func asText(name string, value any, schema *jsonschema.Schema) any {
	switch value := value.(type) {
	case json.Number:
		// A bare number is no ref: it may be another tool's, or a line's.
		if name == "ref" || name == "to" {
			return asNumber(name, value)
		}
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	case map[string]any:
		if encoded, err := json.Marshal(value); err == nil && name == "schema" {
			return string(encoded)
		}
	case string:
		if name == "modifiers" {
			return cmp.Or(keys.Modifier(value), value)
		}
		for _, choice := range schema.Enum {
			if text, _ := choice.(string); strings.EqualFold(text, strings.TrimSpace(value)) {
				return choice
			}
		}
	}
	return value
}

func asNumber(name string, value any) any {
	var number float64
	switch value := value.(type) {
	case float64:
		return value
	case json.Number:
		number, _ = value.Float64()
	case string:
		if json.Unmarshal([]byte(value), &number) != nil {
			return value
		}
	default:
		return value
	}
	if slices.Contains(measures, name) {
		return math.Round(number)
	}
	return number
}

// asList takes a list that is written as a string, and one item for a list of one.
func asList(value any) any {
	text, isText := value.(string)
	if !isText {
		return value
	}
	var list []any
	if unmarshal([]byte(text), &list) == nil {
		return list
	}
	return []any{text}
}
