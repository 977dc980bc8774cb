// Package target finds an element by the words in which a view writes it, such as
// `row "Lot 21" > button "Edit"`, and puts an element into such words. It is pure.
package target

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/line"
)

// A target has at most so many characters and parts.
const lengthLimit, partsLimit = 4000, 8

// roles are those that a view prints. Any other word is a name.
var roles = strings.Fields(`alert alertdialog application article audio banner blockquote button canvas cell checkbox clickable
	columnheader combobox complementary contentinfo dialog document feed figure form grid gridcell group heading iframe img link list
	listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation note option progressbar
	radio radiogroup region row rowheader scrollbar search searchbox slider spinbutton status switch tab table tablist tabpanel term text
	textbox timer toolbar tooltip tree treegrid treeitem video`)

const quoted = `"(?:[^"\\]|\\.)*"|'[^']*'`

var (
	// refForm matches a ref also as other tools write it: "@e3", "ref=e3".
	refForm = lazy.Regexp(`^\[?(?:@|ref\s*=\s*)?(e\d+)\]?$`)
	// lineForm matches a line of a view or a diff, up to the next part. After a row's ref come its cells.
	lineForm = lazy.Regexp(`(?s)^(?:[-+~]\s+)?(?:\[ref=(e\d+)(?:` + quoted + `|->|[^">])*|([a-z]+)?\s*((?:(?:` + quoted + `)[\s|]*)*)` +
		`(?:\[((?:` + quoted + `|[^\]"])*)\])?(?:\s*-> (\S+))?(?:\s*\((?:was e\d+|looks different)\))?)\s*(>|$)`)
	quotedForm   = lazy.Regexp(`(?s)` + quoted)
	propertyForm = lazy.Regexp(`(?s)(\d+) of (\d+)|(\w+)=(` + quoted + `)|[\w=-]+`)
)

// A Target is a ref, or the words for an element and for what it is in.
type Target struct {
	parts []part
}

// A part is what is said of one element. What is zero has not been said.
type part struct {
	source    string
	ref, role string
	texts     []text // its name, and more that a row has
	states    []string
	written   map[string]text // hint, placeholder, value and url
	// isExact asks of what an element is in that it have the texts whole.
	isExact bool
	// The element is number nth, from 1, of exactly so many.
	nth, of int
}

// A text is whole, or else the start of one.
type text struct {
	words string
	isCut bool
}

// Parse reads a target. A text that is in no other form is a name.
func Parse(source string) (t Target, err error) {
	source = strings.TrimSpace(source)
	switch {
	case source == "":
		return t, fault.InvalidArgument.Errorf(`give a ref from the snapshot, such as e3, or a target, such as button "Save"`)
	case utf8.RuneCountInString(source) > lengthLimit:
		return t, fault.InvalidArgument.Errorf("a target may have at most %d characters", lengthLimit)
	case strings.HasPrefix(source, ">") || strings.HasSuffix(source, ">") && !strings.ContainsAny(source, `"[`):
		return Target{[]part{named(source)}}, nil // as "Next >" is
	}
	for rest := source; ; {
		p, after, err := cutPart(rest)
		switch t.parts = append(t.parts, p); {
		case err != nil:
			return Target{}, err
		case len(t.parts) > partsLimit:
			return Target{}, fault.InvalidArgument.Errorf("a target may have at most %d parts", partsLimit)
		case after == "":
			return t, nil
		}
		rest = strings.TrimSpace(after[len(">"):])
	}
}

// cutPart returns the first part of a target, and the rest from the next ">" on.
func cutPart(source string) (p part, rest string, err error) {
	bare, _, _ := strings.Cut(source, ">")
	rest, bare = source[len(bare):], strings.TrimSpace(bare)
	if ref := refForm().FindStringSubmatch(bare); ref != nil {
		return part{source: bare, ref: ref[1]}, rest, nil
	}
	found := lineForm().FindStringSubmatch(source)
	if found != nil && (found[1] != "" || slices.Contains(roles, found[2]) || found[2] == "" && found[3] != "") {
		written := strings.TrimSuffix(found[0], found[6])
		p = part{source: strings.TrimSpace(written), ref: found[1], role: found[2], written: map[string]text{}}
		if found[5] != "" {
			p.written["url"] = text{address.Unescaped(found[5]), endsInDots(found[5])}
		}
		for _, name := range quotedForm().FindAllString(found[3], -1) {
			p.texts = append(p.texts, unquote(name))
		}
		return p, source[len(written):], p.readProperties(found[4])
	}
	switch role, _, quotes := strings.Cut(bare, `"`); {
	case bare == "" || quotes && slices.Contains(roles, strings.TrimSpace(role)):
		err = fault.InvalidArgument.Errorf(`%q is no target; write one as the view does, such as row "Lot 21" > button "Edit"`, line.Clip(source, 100))
	case strings.Trim(bare, "0123456789") == "":
		// It may be another tool's ref, and would find a link to that page of a list.
		err = fault.RefNotFound.Errorf(`%.20s is not a ref; use one from the snapshot, such as e3, or put a name in quotes`, bare)
	}
	return named(bare), rest, err
}

func named(name string) part {
	return part{source: name, texts: []text{{name, endsInDots(name)}}}
}

func endsInDots(s string) bool { return strings.HasSuffix(s, "…") || strings.HasSuffix(s, "...") }

// unquote takes a backslash that starts no escape for itself.
func unquote(s string) text {
	inner := s[1 : len(s)-1]
	words, err := strconv.Unquote(`"` + inner + `"`)
	if err != nil {
		words = inner
	}
	return text{words, endsInDots(inner)}
}

// readProperties reads what a line has in brackets.
func (p *part) readProperties(list string) error {
	for _, found := range propertyForm().FindAllStringSubmatch(list, -1) {
		switch key, value, _ := strings.Cut(found[0], "="); {
		case found[1] != "":
			p.nth, _ = strconv.Atoi(found[1])
			if p.of, _ = strconv.Atoi(found[2]); p.nth < 1 || p.nth > p.of {
				return fault.InvalidArgument.Errorf("%.40s is none of them; count from 1", found[0])
			}
		case found[3] != "":
			p.written[key] = unquote(value)
		case key == "exact":
			p.isExact = true
		case key == "ref":
			p.ref = value
		case key != "truncated" && key != "options": // these are said of the view, and not of the element
			p.states = append(p.states, found[0])
		}
	}
	return nil
}

// Of returns the target of a role, which may be empty, and a whole name. Whatever that is, it stays a name.
func Of(role, name string) string { return strings.TrimSpace(role + " " + quote(name)) }

// quote escapes the dots that would say that a text goes on.
func quote(words string) string {
	written := strconv.Quote(words)
	if start, found := strings.CutSuffix(written, `…"`); found {
		return start + `\u2026"`
	} else if strings.HasSuffix(written, `..."`) {
		return strings.TrimSuffix(written, `."`) + `\x2e"`
	}
	return written
}

// Refs returns those that the target has.
func (t Target) Refs() (all []string) {
	for _, p := range t.parts {
		if p.ref != "" {
			all = append(all, p.ref)
		}
	}
	return all
}

// Ref returns the ref if the target is that and no more, and else "".
func (t Target) Ref() string {
	if p := t.parts[0]; len(t.parts) == 1 && p.role == "" && p.texts == nil {
		return p.ref
	}
	return ""
}

// IsMarked reports whether a text is a target that can be nothing else, such as a CSS selector or a URL.
func IsMarked(source string) bool {
	t, err := Parse(source)
	return err == nil && slices.ContainsFunc(t.parts, func(p part) bool {
		return p.ref != "" && !strings.Contains(p.source, "[") || p.texts != nil && p.texts[0].words != p.source
	})
}
