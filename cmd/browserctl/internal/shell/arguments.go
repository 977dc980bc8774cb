package shell

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/browser/browser/cmd/browserctl/internal/settings"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/tools"
)

// inputLimit is above what any tool takes, so that the tool has the last word.
const inputLimit = 8 << 20

// A schema is the part of JSON Schema that the tools use.
type schema struct {
	Type, Description string
	Enum, Required    []string
	Items             *schema
	Properties        map[string]*schema
}

// A Syntax is a tool as a command: required arguments in order, and the rest as flags.
type Syntax struct {
	tool tools.Tool
	schema
}

// SyntaxOf returns the syntax of a tool without a prefix.
func SyntaxOf(tool tools.Tool) *Syntax {
	s := &Syntax{tool: tool}
	_ = json.Unmarshal(tool.Schema, &s.schema) // our own
	return s
}

// Name returns the command's name.
func (s *Syntax) Name() string { return strings.ReplaceAll(s.tool.Name, "_", "-") }

// bare returns the optional argument that may stand alone, since it cannot be taken for anything else, or "".
func (s *Syntax) bare() string {
	for _, name := range []string{"ref", "reason"} {
		if len(s.Required) == 0 && s.Properties[name] != nil {
			return name
		}
	}
	return ""
}

// Usage returns the command's name with its arguments.
func (s *Syntax) Usage() string {
	words := []string{s.Name()}
	for _, name := range s.Required {
		word := strings.ToUpper(name)
		switch p := s.Properties[name]; {
		case p.Enum != nil:
			word = strings.Join(p.Enum, "|")
		case p.Type == "boolean":
			word = "true|false"
		case p.isListOfWords():
			word += "..."
		}
		words = append(words, word)
	}
	if name := s.bare(); name != "" {
		words = append(words, "["+strings.ToUpper(name)+"]")
	}
	return strings.Join(words, " ")
}

func (p *schema) isListOfWords() bool { return p.Type == "array" && p.Items.Type != "object" }

// AddFlags adds a flag for each optional argument, unless there is one of that name.
func (s *Syntax) AddFlags(flags *pflag.FlagSet) {
	for name, p := range s.Properties {
		flag := settings.Hyphenated(name)
		if slices.Contains(s.Required, name) || flags.Lookup(flag) != nil {
			continue
		}
		help := p.Description
		if choices := slices.Concat(p.Enum, p.itemChoices()); choices != nil {
			help = strings.TrimSuffix(strings.Join(choices, ", ")+". "+help, ". ")
		}
		switch {
		case p.Type == "boolean":
			flags.Bool(flag, false, help)
		case p.Type == "integer":
			flags.Int(flag, 0, help)
		case p.Type == "number":
			flags.Float64(flag, 0, help)
		case p.isListOfWords():
			flags.StringSlice(flag, nil, help)
		case p.Type == "array":
			flags.StringArray(flag, nil, help+", each as `"+strings.ToUpper(strings.Join(p.Items.Required, ","))+"`; may be repeated")
		default:
			flags.String(flag, "", help)
		}
	}
}

func (p *schema) itemChoices() []string {
	if p.Items == nil {
		return nil
	}
	return p.Items.Enum
}

// Arguments returns the tool's arguments as JSON. A text of "-" is read from stdin, unless it comes after "--".
func (s *Syntax) Arguments(flags *pflag.FlagSet, stdin io.Reader) (json.RawMessage, error) {
	words, names, given := unshielded(flags.Args()), s.Required, map[string]any{}
	if name := s.bare(); name != "" && len(words) == 1 && !flags.Changed(name) {
		names = []string{name}
	}
	variadic := len(names) > 0 && s.Properties[names[len(names)-1]].isListOfWords()
	if len(words) < len(names) || len(words) > len(names) && !variadic {
		return nil, fmt.Errorf("write: browserctl %s (got %d arguments; quote one that has spaces)", s.Usage(), len(words))
	}
	var err error
	for i, name := range names {
		word, p := words[i], s.Properties[name]
		if p.isListOfWords() {
			given[name] = words[i:]
			continue
		}
		if word == "-" && (flags.ArgsLenAtDash() < 0 || i < flags.ArgsLenAtDash()) {
			if word, err = readText(stdin); err != nil {
				return nil, err
			}
		}
		if given[name], err = p.parse(word); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for name, p := range s.Properties {
		if flag := flags.Lookup(settings.Hyphenated(name)); flag != nil && flag.Changed {
			if given[name], err = p.parseFlag(flag.Value); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
		}
	}
	return json.Marshal(given)
}

func readText(stdin io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(files.Text(stdin), inputLimit+1))
	if len(data) > inputLimit {
		return "", fmt.Errorf("the input is longer than %d bytes", inputLimit)
	}
	// The end of a single line is echo's, and not the user's.
	if line, rest, _ := strings.Cut(string(data), "\n"); rest == "" {
		return strings.TrimSuffix(line, "\r"), err
	}
	return string(data), err
}

func (p *schema) parse(word string) (value any, err error) {
	if !utf8.ValidString(word) {
		return nil, errors.New("it is not UTF-8, nor UTF-16 with a byte order mark")
	}
	switch p.Type {
	case "string":
		return word, nil
	case "boolean":
		value, err = strconv.ParseBool(word)
	case "integer":
		value, err = strconv.Atoi(word)
	case "number":
		value, err = strconv.ParseFloat(word, 64)
	default:
		if err := json.Unmarshal([]byte(word), &value); err != nil {
			return nil, fmt.Errorf("it is not JSON: %w", err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%.60q is no %s", word, p.Type)
	}
	return value, nil
}

func (p *schema) parseFlag(value pflag.Value) (any, error) {
	list, isList := value.(pflag.SliceValue)
	if !isList {
		return p.parse(value.String())
	}
	if p.isListOfWords() {
		return list.GetSlice(), nil
	}
	var items []map[string]any
	for _, entry := range list.GetSlice() {
		parts, item := strings.Split(entry, ","), map[string]any{}
		if len(parts) != len(p.Items.Required) {
			return nil, fmt.Errorf("write %.60q as %s", entry, strings.ToUpper(strings.Join(p.Items.Required, ",")))
		}
		for i, name := range p.Items.Required {
			var err error
			if item[name], err = p.Items.Properties[name].parse(strings.TrimSpace(parts[i])); err != nil {
				return nil, err
			}
		}
		items = append(items, item)
	}
	return items, nil
}

// Example returns the words of a command that uses the tool's example.
func (s *Syntax) Example() []string {
	var example map[string]json.RawMessage
	_ = json.Unmarshal(s.tool.Example, &example) // our own
	words := []string{s.Name()}
	for _, name := range s.Required {
		words = append(words, wordsOf(example[name])...)
		delete(example, name)
	}
	for _, name := range slices.Sorted(maps.Keys(example)) {
		if words = append(words, "--"+settings.Hyphenated(name)); s.Properties[name].Type != "boolean" {
			words = append(words, strings.Join(wordsOf(example[name]), ","))
		}
	}
	return words
}

func wordsOf(value json.RawMessage) (words []string) {
	var word string
	if json.Unmarshal(value, &words) == nil {
		return words
	}
	if json.Unmarshal(value, &word) != nil {
		word = string(value)
	}
	return []string{word}
}
