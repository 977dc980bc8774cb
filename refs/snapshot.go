package refs

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

// A Snapshot is a view of a page. Its String method gives the text for a model.
type Snapshot struct {
	URL, Title string
	// Status is the HTTP status of the page's document, or 0 if it has none.
	Status int
	// Notes are what else the reader must know: a dialog, a new tab, a blocked request.
	Notes []string
	Effects
	Lines []Line
	// Truncated says that the page has more than Lines shows.
	Truncated bool

	footer  string // how to get the rest
	changes string // set by Since, Find and the compact form: stands in for the lines
	// shownAs has, for each line that Since has left out, the ref with which it was last written.
	shownAs map[int]string
	looks   []look
	// aside counts the refs that the text has and Lines lacks.
	aside int

	// The origins of Lines, and of what the budget has left out of the text.
	origins, unshown []origin

	isCompact bool
	compact   []unit
	inert     map[Target]bool // what it leaves out for that reason
	// A compact diff does not repeat these.
	sameURL, sameTitle bool
}

// A look is that of a node, and the index of its line.
type look struct {
	of   Target
	is   string
	line int
}

// A Line is one element of a snapshot.
type Line struct {
	Element
	Ref   string // empty for plain content
	Depth int
}

// Ref returns the ref of the first line with exactly that role and name, or "".
func (s *Snapshot) Ref(role, name string) string {
	for _, l := range s.Lines {
		if l.Role == role && l.Name == name && l.Ref != "" {
			return l.Ref
		}
	}
	return ""
}

// Lookup is like [Snapshot.Ref], and fails with REF_NOT_FOUND unless exactly one
// line fits. An empty ref would stand for whatever has the focus.
func (s *Snapshot) Lookup(role, name string) (string, error) {
	var found []string
	for _, l := range s.Lines {
		if l.Role == role && l.Name == name && l.Ref != "" {
			found = append(found, l.Ref)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", fault.RefNotFound.Errorf("%d lines are %s %q; pick one of them from Lines", len(found), role, name)
	case s.Truncated:
		return "", fault.RefNotFound.Errorf("the view has no %s %q, and is truncated; use Find", role, name)
	}
	return "", fault.RefNotFound.Errorf("the view has no %s %q", role, name)
}

// String returns the text form: a header, an empty line, and one element a line.
func (s *Snapshot) String() string {
	text := s.appendHeader(nil)
	switch {
	case s.changes != "":
		text = append(append(text, "\n\n"...), s.changes...)
	case len(s.Lines) > 0 && !s.isCompact:
		text = append(text, '\n')
		for i := range s.Lines {
			text = s.Lines[i].appendTo(append(text, '\n'))
		}
	}
	if s.footer != "" {
		text = append(append(text, '\n'), s.footer...)
	}
	return string(bytes.TrimLeft(text, "\n"))
}

func (s *Snapshot) refCount() (count int) {
	for i := range s.Lines {
		if s.Lines[i].Ref != "" {
			count++
		}
	}
	return count
}

func (s *Snapshot) appendHeader(text []byte) []byte {
	if !s.sameURL {
		text = append(text, "URL: "+line.Clip(line.Flatten(s.URL), urlLimit)...)
	}
	if !s.sameTitle {
		text = append(text, "\nTitle: "+line.Clip(line.Flatten(s.Title), titleLimit)...)
	}
	if !s.isCompact {
		if text = append(text, "\nRefs: "+strconv.Itoa(s.refCount()+s.aside)...); s.Truncated {
			text = append(text, " (truncated)"...)
		}
	}
	for _, note := range s.Notes {
		text = append(text, "\nNote: "+line.Unbreak(note)...)
	}
	return text
}

// String returns the line as it stands in a snapshot.
func (l Line) String() string { return string(l.appendTo(nil)) }

func (l Line) appendTo(text []byte) []byte {
	for range l.Depth {
		text = append(text, "  "...)
	}
	text = append(append(text, "- "...), l.Role...)
	if l.Name != "" {
		text = appendQuoted(append(text, ' '), l.Name)
	}

	bracket := len(text)
	next := func(word string) {
		if len(text) == bracket {
			text = append(text, " ["...)
		} else {
			text = append(text, ", "...)
		}
		text = append(text, word...)
	}
	for _, state := range l.States {
		next(state)
	}
	if l.Hint != "" {
		next("hint=")
		text = appendQuoted(text, l.Hint)
	}
	if l.Placeholder != "" {
		next("placeholder=")
		text = appendQuoted(text, l.Placeholder)
	}
	if l.Value != "" {
		next("value=")
		text = appendQuoted(text, l.Value)
	}
	if l.Ref != "" {
		next("ref=")
		text = append(text, l.Ref...)
	}
	if len(text) > bracket {
		text = append(text, ']')
	}

	if l.URL != "" {
		text = append(append(text, " -> "...), strings.ReplaceAll(line.Flatten(l.URL), " ", "%20")...)
	}
	return text
}

// appendQuoted is [strconv.AppendQuote], with a short cut for the usual text.
func appendQuoted(text []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.AppendQuote(text, s)
		}
	}
	return append(append(append(text, '"'), s...), '"')
}
