// Package replay reads and writes the file of an errand: {"version": 1, "steps": […]}, with the steps of a batch.
package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
)

const (
	version   = 1
	sizeLimit = 16 << 20
)

// zeros are the arguments whose zero means something, so that a step must state them.
var zeros = map[string]map[string]any{
	"fill": {"text": ""}, "click_at": {"x": 0, "y": 0}, "dialog": {"accept": false}, "switch_tab": {"index": 0}, "close_tab": {"index": 0},
}

// Encode returns a file with one step a line.
func Encode(steps []action.Step) []byte {
	lines := make([]string, len(steps))
	for i, step := range steps {
		stated := map[string]any{}
		if maps.Copy(stated, zeros[step.Action]); step.Point() != nil {
			stated["x"], stated["y"] = 0, 0
		}
		step.Corner = false
		written := encode(step)
		var present map[string]any
		_ = json.Unmarshal([]byte(written), &present) // our own
		if maps.DeleteFunc(stated, func(name string, _ any) bool { return present[name] != nil }); len(stated) > 0 {
			written = strings.TrimSuffix(written, "}") + "," + strings.TrimPrefix(encode(stated), "{")
		}
		lines[i] = "\n    " + written
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"steps\": [%s\n  ]\n}\n", version, strings.Join(lines, ","))
}

func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a target has ">"
	_ = encoder.Encode(value)    // plain data
	return strings.TrimSpace(text.String())
}

// Read returns the steps of a file, each of which has been checked.
func Read[L, D ~string](r io.Reader) ([]action.Wire[L, D], error) {
	data, err := io.ReadAll(io.LimitReader(files.Text(r), sizeLimit+1))
	if err != nil {
		return nil, err
	}
	if len(data) > sizeLimit {
		return nil, fmt.Errorf("it is longer than %d bytes", sizeLimit)
	}
	var file struct {
		Version json.Number
		Steps   []json.RawMessage
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(data, &file); {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("%s: %w", placeOf(syntax, data), err)
	case err != nil || file.Version == "" || file.Steps == nil:
		return nil, fmt.Errorf(`it is not of the form {"version": %d, "steps": […]}`, version)
	case file.Version.String() != fmt.Sprint(version):
		return nil, fmt.Errorf("it has version %.20s, and this release reads version %d", file.Version, version)
	case len(file.Steps) > action.BatchLimit:
		return nil, fmt.Errorf("it has %d steps, and the limit is %d", len(file.Steps), action.BatchLimit)
	}
	steps := make([]action.Wire[L, D], len(file.Steps))
	for i, raw := range file.Steps {
		if steps[i], err = decode[L, D](raw); err != nil {
			return nil, fmt.Errorf("step %d: %s", i+1, fault.Reason(err))
		}
	}
	return steps, nil
}

// placeOf names the line of a syntax error, and the step if it is among them.
func placeOf(syntax *json.SyntaxError, data []byte) string {
	place := fmt.Sprint("line ", 1+bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n")))
	decoder := json.NewDecoder(bytes.NewReader(data))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if token != json.Delim('[') {
			continue
		}
		for step := 1; decoder.More(); step++ {
			if decoder.Decode(new(json.RawMessage)) != nil {
				return fmt.Sprintf("step %d, %s", step, place)
			}
		}
	}
	return place
}

func decode[L, D ~string](raw json.RawMessage) (step action.Wire[L, D], err error) {
	var given map[string]any
	if json.Unmarshal(raw, &given) != nil {
		return step, errors.New(`it is no object, as {"action": "click", "ref": "Save"} is`)
	}
	if !utf8.Valid(raw) {
		return step, errors.New("it is not UTF-8, nor UTF-16 with a byte order mark")
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&step); err != nil {
		if mistyped := new(*json.UnmarshalTypeError); errors.As(err, mistyped) {
			return step, fmt.Errorf("%s cannot be a %s", (*mistyped).Field, (*mistyped).Value)
		}
		return step, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	for _, name := range slices.Sorted(maps.Keys(zeros[step.Action])) {
		if given[name] == nil {
			return step, fmt.Errorf("%s needs %s", step.Action, name)
		}
	}
	if step.Ref == "" && slices.Contains([]string{"click", "fill", "select_text", "upload"}, step.Action) {
		return step, fmt.Errorf("%s needs ref", step.Action)
	}
	if (given["x"] == nil) != (given["y"] == nil) {
		return step, errors.New("give both x and y, or neither")
	}
	step.Corner = given["x"] != nil
	return step, step.CheckStored()
}
