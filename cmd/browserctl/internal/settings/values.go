package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A List is a YAML list, or one text with commas as in a flag.
type List []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return node.Decode((*[]string)(l))
	}
	*l = nil
	for entry := range strings.SplitSeq(node.Value, ",") {
		*l = append(*l, strings.TrimSpace(entry))
	}
	return nil
}

// A Viewport is written 1280x800, or in a file as width and height.
type Viewport struct {
	Width, Height int
}

// Set implements pflag.Value.
func (v *Viewport) Set(text string) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
	var errWidth, errHeight error
	v.Width, errWidth = strconv.Atoi(width)
	v.Height, errHeight = strconv.Atoi(height)
	if errWidth != nil || errHeight != nil || min(v.Width, v.Height) < 1 {
		return errors.New("write a viewport as 1280x800")
	}
	return nil
}

func (v *Viewport) String() string {
	if *v == (Viewport{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", v.Width, v.Height)
}

// Type implements pflag.Value.
func (v *Viewport) Type() string { return "WxH" }

// UnmarshalYAML implements the form of yaml.Unmarshaler that keeps unknown keys an error.
func (v *Viewport) UnmarshalYAML(decode func(any) error) error {
	var text string
	if decode(&text) == nil {
		return v.Set(text)
	}
	type viewport Viewport
	return decode((*viewport)(v))
}

// capabilities are an object in a file, and JSON in a flag.
type capabilities map[string]any

func (c *capabilities) Set(text string) error {
	if json.Unmarshal([]byte(text), c) != nil {
		return errors.New(`write capabilities as a JSON object, such as {"platformName":"linux"}`)
	}
	return nil
}

// UnmarshalYAML keeps the inner objects from taking this type too.
func (c *capabilities) UnmarshalYAML(node *yaml.Node) error { return node.Decode((*map[string]any)(c)) }

func (*capabilities) String() string { return "" }

func (*capabilities) Type() string { return "JSON" }

// A Secret is an entry of the key secrets. Its value is never in the file.
type Secret struct {
	Env     string `yaml:"env"`
	Domains List   `yaml:"domains"`
	TOTP    bool   `yaml:"totp"`
}

func secretPairs(into *map[string]Secret) *pairs {
	return &pairs{form: "NAME=VARIABLE[@HOST,...]", separator: "=", add: func(name, value string) {
		variable, hosts, tied := strings.Cut(value, "@")
		secret := Secret{Env: variable}
		if tied {
			secret.Domains = strings.Split(hosts, ",")
		}
		put(into, name, secret)
	}}
}

func headerPairs(into *map[string]string) *pairs {
	return &pairs{form: "NAME:VALUE", separator: ":", add: func(name, value string) { put(into, name, value) }}
}

// pairs is a flag that may be repeated, and adds an entry to a map each time.
type pairs struct {
	form, separator string
	add             func(name, value string)
	given           []string
}

func (p *pairs) Set(text string) error {
	name, value, found := strings.Cut(text, p.separator)
	if !found || strings.TrimSpace(name) == "" {
		return fmt.Errorf("write it as %s", p.form)
	}
	p.given = append(p.given, text)
	p.add(strings.TrimSpace(name), strings.TrimSpace(value))
	return nil
}

func (p *pairs) String() string { return "" }

func (p *pairs) Type() string { return p.form }

func put[V any](into *map[string]V, name string, value V) {
	if *into == nil {
		*into = map[string]V{}
	}
	(*into)[name] = value
}
