package tools

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

func TestArgumentsWhoseMeaningIsPlainAreTaken(t *testing.T) {
	for _, c := range [][3]string{
		{"wait", `{"ms": "300"}`, `{"ms": 300}`},
		{"snapshot", `{"interactiveOnly": "True", "maxChars": ""}`, `{"interactiveOnly": true}`},
		{"scroll", `{"direction": "Down", "amount": 300.4}`, `{"direction": "down", "amount": 300}`},
		{"click", `{"ref": "e1", "button": "", "modifiers": "ctrl"}`, `{"ref": "e1", "modifiers": ["Control"]}`},
		{"fill", `{"ref": "e1", "text": 4.50}`, `{"ref": "e1", "text": "4.50"}`},
		{"fill", `{"ref": "e1", "text": 12345678901234567890}`, `{"ref": "e1", "text": "12345678901234567890"}`},
		{"upload", `{"ref": "e1", "paths": "[\"a\", \"b\"]"}`, `{"ref": "e1", "paths": ["a", "b"]}`},
		{"drag", `{"via": [{"x": "1", "y": 2}]}`, `{"via": [{"x": 1, "y": 2}]}`},
		{"batch", `{"steps": "[{\"action\": \"Wait\", \"ms\": \"5\"}]"}`, `{"steps": [{"action": "wait", "ms": 5}]}`},
	} {
		all := slices.Concat(coreTools, moreTools)
		d := all[slices.IndexFunc(all, func(d definition) bool { return d.name == c[0] })]
		got, err := d.decode(json.RawMessage(c[1]))
		if want, _ := d.decode(json.RawMessage(c[2])); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s %s: got %+v, %v", c[0], c[1], got, err)
		}
	}
}
