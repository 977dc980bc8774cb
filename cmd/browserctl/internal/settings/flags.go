package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/pflag"
)

// BrowserFlags adds the flags that say which browser to use.
func (s *Settings) BrowserFlags(f *pflag.FlagSet) {
	f.StringVar(&s.file, "config", "", "YAML `file` of settings; flags override it")
	s.addFlags(f, browserGroup)
}

// PageFlags adds the flags of the commands that load pages.
func (s *Settings) PageFlags(f *pflag.FlagSet) { s.addFlags(f, pageGroup, outGroup) }

// OutFlag adds the flag for the artifact folder.
func (s *Settings) OutFlag(f *pflag.FlagSet) { s.addFlags(f, outGroup) }

// BudgetFlags adds the flags that bound a snapshot.
func (s *Settings) BudgetFlags(f *pflag.FlagSet) { s.addFlags(f, budgetGroup) }

// ToolFlags adds the flags of the MCP server.
func (s *Settings) ToolFlags(f *pflag.FlagSet) { s.addFlags(f, toolGroup, mcpGroup) }

// ShellFlags adds the flags of a shell session.
func (s *Settings) ShellFlags(f *pflag.FlagSet) {
	s.addFlags(f, pageGroup, outGroup, budgetGroup, toolGroup)
}

// Choices returns the values of the flags that have a fixed few, by flag, for completion.
func (s *Settings) Choices() map[string][]string {
	choices := map[string][]string{}
	for _, row := range s.table() {
		if row.choices != nil {
			choices[row.flagName()] = row.choices
		}
	}
	return choices
}

func (s *Settings) addFlags(f *pflag.FlagSet, groups ...group) {
	for _, row := range s.table() {
		if slices.Contains(groups, row.group) {
			row.addFlag(f)
		}
	}
}

// keyAnnotation holds a flag's key, which tells a setting from a command's own flag of the same name.
const keyAnnotation = "setting"

// addFlag takes the field's present value as the flag's default.
func (row setting) addFlag(f *pflag.FlagSet) {
	name := row.flagName()
	switch field := row.field.(type) {
	case *string:
		f.StringVar(field, name, *field, row.help)
	case *bool:
		f.BoolVar(field, name, *field, row.help)
	case *int:
		f.IntVar(field, name, *field, row.help)
	case *int64:
		f.Int64Var(field, name, *field, row.help)
	case *float64:
		f.Float64Var(field, name, *field, row.help)
	case *time.Duration:
		f.DurationVar(field, name, *field, row.help)
	case *[]string:
		if row.repeated {
			f.StringArrayVar(field, name, *field, row.help)
		} else {
			f.StringSliceVar(field, name, *field, row.help)
		}
	case *map[string]string:
		f.Var(headerPairs(field), name, row.help)
	case *map[string]Secret:
		f.Var(secretPairs(field), name, row.help)
	case pflag.Value:
		f.Var(field, name, row.help)
	default:
		panic(fmt.Sprintf("the setting %s is a %T, which no flag can set", row.key, field))
	}
	f.Lookup(name).Annotations = map[string][]string{keyAnnotation: {row.key}}
}

func (row setting) flagName() string { return cmp.Or(row.flag, Hyphenated(row.key)) }

// Hyphenated returns a key as a flag is named. A word starts at a capital, and an initialism is one word: ignore-https-errors.
func Hyphenated(key string) string {
	isLower := func(i int) bool { return i < len(key) && key[i] >= 'a' && key[i] <= 'z' }
	var name strings.Builder
	for i, r := range key {
		if i > 0 && unicode.IsUpper(r) && (isLower(i-1) || isLower(i+1)) {
			name.WriteByte('-')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return strings.ReplaceAll(name.String(), ".", "-")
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

// WithoutCredentials takes the value out of the error about a flag for a remote browser, which may hold a key.
func WithoutCredentials(err error) error {
	var invalid *pflag.InvalidValueError
	if errors.As(err, &invalid) && strings.HasPrefix(invalid.GetFlag().Name, "remote-") {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	return err
}
