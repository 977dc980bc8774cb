// Package outline reads a few lines of a snapshot as a test writes them, and looks for them in a page. It is pure.
package outline

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/refs"
)

// An Outline is elements in their order.
type Outline []*element

type element struct {
	written  string
	indent   int
	tests    []func(refs.Line) bool
	children Outline
}

const quoted = `"(?:[^"\\]|\\.)*"`

var (
	linePattern     = lazy.Regexp(`^- (\w+)(?: (` + quoted + `|/.*/))?((?: \[(?:` + quoted + `|[^]"])*\])*)(?: -> (\S+)|:)?$`)
	propertyPattern = lazy.Regexp(`([^][\s,=]+)(?:=(` + quoted + `|[^],]*))?`)
)

// Parse reads one element a line. One that is indented further is within the one above.
func Parse(text string) (Outline, error) {
	root := &element{indent: -1}
	open := []*element{root}
	for written := range strings.Lines(text) {
		e := &element{written: strings.TrimSpace(written), indent: strings.Index(written, "-")}
		if e.written == "" {
			continue
		}
		if err := e.parse(); err != nil {
			return nil, fmt.Errorf("the outline's line %#q: %w", e.written, err)
		}
		open = slices.DeleteFunc(open, func(outer *element) bool { return outer.indent >= e.indent })
		outer := open[len(open)-1]
		outer.children, open = append(outer.children, e), append(open, e)
	}
	if root.children == nil {
		return nil, errors.New("the outline is empty")
	}
	return root.children, nil
}

func (e *element) parse() error {
	parts := linePattern().FindStringSubmatch(e.written)
	if parts == nil {
		return errors.New(`write it as a snapshot does, such as - checkbox "Gift wrap" [checked]`)
	}
	role, name, properties, url := parts[1], parts[2], parts[3], parts[4]
	e.tests = append(e.tests, func(l refs.Line) bool {
		return l.Role == role && (url == "" || strings.HasSuffix(l.String(), " -> "+url))
	})
	errs := []error{e.wantText(name, func(l refs.Line) string { return l.Name })}
	for _, property := range propertyPattern().FindAllStringSubmatch(properties, -1) {
		errs = append(errs, e.wantProperty(property[1], property[2]))
	}
	return errors.Join(errs...)
}

func (e *element) wantText(written string, of func(refs.Line) string) error {
	if written == "" {
		return nil
	}
	if len(written) > 1 && written[0] == '/' && written[len(written)-1] == '/' {
		expression, err := regexp.Compile(written[1 : len(written)-1])
		e.tests = append(e.tests, func(l refs.Line) bool { return expression.MatchString(of(l)) })
		return err
	}
	text, err := strconv.Unquote(written)
	if err != nil {
		return fmt.Errorf("%s is not quoted as in Go", written)
	}
	e.tests = append(e.tests, func(l refs.Line) bool { return line.Flatten(of(l)) == line.Flatten(text) })
	return nil
}

// texts are the properties that are no states.
var texts = map[string]func(refs.Line) string{
	"value":       func(l refs.Line) string { return l.Value },
	"placeholder": func(l refs.Line) string { return l.Placeholder },
	"hint":        func(l refs.Line) string { return l.Hint },
}

func (e *element) wantProperty(name, value string) error {
	switch of := texts[name]; {
	case name == "ref": // it came along from a failure's output, and is no part of the page
		return nil
	case of != nil && value == "":
		return fmt.Errorf(`%s needs a text, such as %[1]s=""`, name)
	case of != nil:
		return e.wantText(value, of)
	}
	if value != "" && value != "true" && value != "false" {
		name += "=" + value
	}
	e.tests = append(e.tests, func(l refs.Line) bool { return slices.Contains(l.States, name) == (value != "false") })
	if slices.Contains(viewStates, name) {
		return nil
	}
	return CheckState(name)
}

// viewStates are those that only a snapshot gives.
var viewStates = strings.Fields("covered inert modal scrollable struck truncated")

var states = strings.Fields("busy checked collapsed current disabled expanded filled invalid level= mixed multiline opens= password pressed readonly required selected sort= type=")

// CheckState refuses a state that no element can have, and that would so pass for absent.
func CheckState(state string) error {
	if name, _, hasValue := strings.Cut(state, "="); slices.Contains(states, name) || hasValue && slices.Contains(states, name+"=") {
		return nil
	}
	return fmt.Errorf("the state %q is none of %s", state, strings.Join(states, ", "))
}

// Find returns nil if some lines have the outline among others, and else names the furthest element that it came to.
func (o Outline) Find(lines []refs.Line) error {
	var missing *element
	seen := map[*element]bool{}
	if !o.isIn(lines, func(e *element) {
		if !seen[e] {
			seen[e], missing = true, e
		}
	}) {
		return fmt.Errorf("it lacks the line %#q at its place in the outline", missing.written)
	}
	return nil
}

// isIn tells of each element that it comes to.
func (o Outline) isIn(lines []refs.Line, comesTo func(*element)) bool {
	taken := 0
	for _, e := range o {
		comesTo(e)
		best := len(lines) + 1
		// A match within another ends first, and leaves more for the elements that follow.
		for at := taken; at < min(best, len(lines)); at++ {
			if slices.ContainsFunc(e.tests, func(test func(refs.Line) bool) bool { return !test(lines[at]) }) {
				continue
			}
			end := at + 1
			for end < len(lines) && lines[end].Depth > lines[at].Depth {
				end++
			}
			if e.children.isIn(lines[at+1:end], comesTo) {
				best = end
			}
		}
		if taken = best; taken > len(lines) {
			return false
		}
	}
	return true
}
