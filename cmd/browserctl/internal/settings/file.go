package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"
)

// Load reads the file that --config names, if any, under the flags that were given.
func (s *Settings) Load(flags *pflag.FlagSet) error {
	var again []func()
	flags.Visit(func(f *pflag.Flag) {
		s.given[map[string]string{"allowed-domains": "allowedDomains", "max-sessions": "maxSessions", "idle-timeout": "idleTimeout"}[f.Name]] = true
		again = append(again, replay(f.Value))
	})
	if s.file == "" {
		return nil
	}
	data, err := os.ReadFile(s.file)
	if err != nil {
		return err
	}
	if err := s.decode(data); err != nil {
		return fmt.Errorf("%s: %w", s.file, err)
	}
	for _, set := range again {
		set()
	}
	return nil
}

// replay returns a function that gives a flag its present value again. It has
// parsed once, so it cannot fail.
func replay(value pflag.Value) func() {
	switch value := value.(type) {
	case pflag.SliceValue:
		list := slices.Clone(value.GetSlice())
		return func() { _ = value.Replace(list) }
	case *pairs:
		list := slices.Clone(value.given)
		return func() {
			for _, text := range list {
				_ = value.Set(text)
			}
		}
	default:
		text := value.String()
		return func() { _ = value.Set(text) }
	}
}

var unknownField = regexp.MustCompile(`field (.+) not found in type \S+`)

func (s *Settings) decode(data []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(s)
	var mismatch *yaml.TypeError
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.As(err, &mismatch):
		return errors.New(strings.NewReplacer("cannot unmarshal", "cannot use", "into time.Duration", "as a duration such as 30s").Replace(
			unknownField.ReplaceAllString(strings.Join(mismatch.Errors, "; "), `unknown key "$1"`)))
	case err != nil:
		return err
	}
	var rest any
	if err := decoder.Decode(&rest); rest != nil || err != nil && !errors.Is(err, io.EOF) {
		return errors.New("it has more than one YAML document")
	}
	var keys map[string]any
	_ = yaml.Unmarshal(data, &keys) // it has just parsed
	for key := range keys {
		s.given[key] = true
	}
	return nil
}
