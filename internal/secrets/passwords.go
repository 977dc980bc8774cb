package secrets

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// shortestSought is the length from which a password is looked for inside other text. A shorter one would turn up by chance.
const shortestSought = 4

// Passwords names those that a session has entered: PASSWORD, PASSWORD_2 and so on.
// The zero value has none. It is not safe for concurrent use.
type Passwords struct {
	values []string
	// The last of the values may be growing key by key, in the field of that ref.
	growing bool
	field   string
	grew    bool // in the action under way
}

func (p *Passwords) placeholder(index int) string {
	if index == 0 {
		return Placeholder("PASSWORD")
	}
	return Placeholder(fmt.Sprintf("PASSWORD_%d", index+1))
}

// Add takes in a password, and returns its placeholder.
func (p *Passwords) Add(password string) string {
	if !slices.Contains(p.values, password) {
		p.values = append(p.values, password)
	}
	return p.placeholder(slices.Index(p.values, password))
}

// AddText returns what went to a password field with a placeholder for each part
// of it. Line breaks, which are the Enter key, and the placeholders of secrets stay.
func (p *Passwords) AddText(text string) string {
	var written strings.Builder
	for i, part := range Split(text) {
		if i%2 == 1 {
			written.WriteString(Placeholder(part))
			continue
		}
		for line := range strings.Lines(part) {
			password := strings.TrimRight(line, "\r\n")
			if password != "" {
				written.WriteString(p.Add(password))
			}
			written.WriteString(line[len(password):])
		}
	}
	return written.String()
}

// AddKey takes in one character of a password, and returns the placeholder of the whole, which
// is the same until another action or another field. An empty ref is the field that has the focus.
func (p *Passwords) AddKey(ref, char string) string {
	if !p.growing || ref != "" && ref != p.field {
		p.values, p.growing, p.field = append(p.values, ""), true, ref
	}
	p.values[len(p.values)-1] += char
	p.grew = true
	return p.placeholder(len(p.values) - 1)
}

// EndAction is called after each action. One that was no key of a password ends that.
func (p *Passwords) EndAction() { p.growing, p.grew = p.grew, false }

// Mask returns text with a placeholder for each password.
func (p *Passwords) Mask(text string) string {
	for i, password := range p.values {
		if len(password) >= shortestSought || text == password {
			text = strings.NewReplacer(password, p.placeholder(i), url.QueryEscape(password), p.placeholder(i)).Replace(text)
		}
	}
	return text
}
