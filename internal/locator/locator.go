// Package locator describes elements as tests and targets do, finds those that fit
// such a description, and writes one as Go. It is pure: a [Page] is given as data.
package locator

import (
	"fmt"
	"strings"
)

// A Kind is a kind of [Step]. Each is named as its method in package browsertest.
type Kind string

// These find elements inside those found so far.
const (
	Role        Kind = "Role"
	Label       Kind = "Label"
	Text        Kind = "Text"
	Placeholder Kind = "Placeholder"
	TestID      Kind = "TestID"
	CSS         Kind = "CSS"
)

// These keep some of those found so far.
const (
	HasText Kind = "HasText"
	Has     Kind = "Has"
	Nth     Kind = "Nth"
	Last    Kind = "Last"
)

// A Step narrows a search.
type Step struct {
	Kind  Kind
	Role  string
	Text  Pattern // the name, text, ID or selector
	Inner Path    // of Has
	Index int     // of Nth
	// Absent makes a Has keep those that lack its element.
	Absent bool
}

// A Path is the steps from a page to some of its elements.
type Path []Step

// Then returns a longer path, and leaves p as it is.
func (p Path) Then(step Step) Path { return append(p[:len(p):len(p)], step) }

// String returns the calls that make the path, without the "page." in front.
func (p Path) String() string {
	calls := make([]string, len(p))
	for i, step := range p {
		arguments := step.Text.GoString()
		switch step.Kind {
		case Role:
			arguments = fmt.Sprintf("%q, %s", step.Role, arguments)
		case Has:
			if arguments = "page." + step.Inner.String(); step.Absent {
				arguments += ".Not()"
			}
		case Nth:
			arguments = fmt.Sprint(step.Index)
		case Last:
			arguments = ""
		}
		calls[i] = fmt.Sprintf("%s(%s)", step.Kind, arguments)
	}
	return strings.Join(calls, ".")
}
