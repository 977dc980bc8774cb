package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/browser/browser/internal/lazy"
)

var unknownField = lazy.Regexp(`field (.+) not found in type \S+`)

func (s *Settings) decode(data []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(s.section(""))
	var mismatch *yaml.TypeError
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.As(err, &mismatch):
		return errors.New(strings.NewReplacer("cannot unmarshal", "cannot use", "into time.Duration", "as a duration such as 30s").Replace(
			unknownField().ReplaceAllString(strings.Join(mismatch.Errors, "; "), `unknown key "$1"`)))
	case err != nil:
		return err
	}
	var rest any
	if err := decoder.Decode(&rest); rest != nil || err != nil && !errors.Is(err, io.EOF) {
		return errors.New("it has more than one YAML document")
	}
	return nil
}

// A section is a map in the file, or the file itself. It decodes into a struct made
// from the table, so that merge keys, unknown keys and line numbers are the library's work.
type section struct {
	prefix  string         // of its keys: "remote.", or none for the file
	targets map[string]any // by name: a pointer to a setting's field, or a *section
	given   map[string]bool
}

func (s *Settings) section(prefix string) *section {
	targets := map[string]any{}
	for _, row := range s.table() {
		rest, inside := strings.CutPrefix(row.key, prefix)
		if !inside {
			continue
		}
		if name, _, nested := strings.Cut(rest, "."); nested {
			targets[name] = s.section(prefix + name + ".")
		} else if list, ok := row.field.(*[]string); ok {
			targets[name] = (*List)(list)
		} else {
			targets[name] = row.field
		}
	}
	return &section{prefix: prefix, targets: targets, given: s.given}
}

// sectionNames are what errors call the sections. Any other goes by its key.
var sectionNames = map[string]string{
	"": "settings.Settings", "remote.": "settings.remote", "budget.": "refs.Budget",
	"basicAuth.": "settings.BasicAuth", "extract.": "settings.Extract",
}

// UnmarshalYAML implements the form of yaml.Unmarshaler that keeps unknown keys an error.
func (s *section) UnmarshalYAML(decode func(any) error) error {
	// A section with a url may be written as just that.
	if url, ok := s.targets["url"]; ok && decode(url) == nil {
		s.given[s.prefix+"url"] = true
		return nil
	}
	target := structOf(s.targets)
	if err := decode(target.Addr().Interface()); err != nil {
		var mismatch *yaml.TypeError
		if errors.As(err, &mismatch) {
			// The struct has no name, so the library has spelled out its fields.
			name := cmp.Or(sectionNames[s.prefix], strings.TrimSuffix(s.prefix, "."))
			for i, text := range mismatch.Errors {
				mismatch.Errors[i] = strings.ReplaceAll(text, target.Type().String(), name)
			}
		}
		return err
	}
	// A key with no value leaves its field alone, but counts as given.
	var present map[string]yaml.Node
	err := decode(&present)
	for name := range present {
		s.given[s.prefix+name] = true
	}
	return err
}

// structOf returns a struct that holds each pointer in a field with its name as the YAML key.
func structOf(pointers map[string]any) reflect.Value {
	var fields []reflect.StructField
	var values []reflect.Value
	for name, pointer := range pointers {
		fields = append(fields, reflect.StructField{
			Name: fmt.Sprint("Field", len(fields)), Type: reflect.TypeOf(pointer), Tag: reflect.StructTag(fmt.Sprintf("yaml:%q", name)),
		})
		values = append(values, reflect.ValueOf(pointer))
	}
	target := reflect.New(reflect.StructOf(fields)).Elem()
	for i, value := range values {
		target.Field(i).Set(value)
	}
	return target
}
