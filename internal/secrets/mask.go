package secrets

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/browser/browser/internal/line"
)

// A needle is a value that is looked for in text.
type needle struct {
	value, placeholder string
	// ordinary says that a page may have the value by chance, so that it is hidden only where it is a field's.
	ordinary bool
	// anyField says that this goes for a field of any name, also outside data.
	anyField bool
	// clues are in lower case, and each spelling has one. They spare most texts the pattern.
	clues   []string
	pattern func() *regexp.Regexp
}

func newNeedle(value, placeholder string, ordinary bool) *needle {
	return &needle{value, placeholder, ordinary, false, cluesOf(value), sync.OnceValue(func() *regexp.Regexp {
		switch {
		case !ordinary:
			return regexp.MustCompile("(?i)" + spellings(value))
		case value != strings.TrimSpace(value): // its spaces are a part of the field
			return regexp.MustCompile(gap + "(?:" + spellings(value) + ")" + gap)
		}
		return regexp.MustCompile(spellings(value))
	})}
}

// A find is a part of a text, and what is to stand for it.
type find struct {
	from, to    int
	placeholder string
}

func (v *Vault) needles() []*needle {
	own := v.passwords.sought()
	if !v.typed {
		own.typed = nil
	}
	return slices.Concat(v.declared, own.codes, own.needles, own.typed)
}

// Mask returns text with each secret and password replaced by its placeholder.
func (v *Vault) Mask(text string) string {
	needles := v.needles()
	if len(needles) == 0 {
		return text
	}
	finds, lower := v.spreadCodes(text), strings.ToLower(text)
	for _, n := range needles {
		if !slices.ContainsFunc(n.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		for _, at := range n.pattern().FindAllStringIndex(text, -1) {
			if !n.ordinary || v.isField(text[:at[0]], text[at[1]:], v.inData || n.anyField) {
				finds = append(finds, find{at[0], at[1], n.placeholder})
			}
		}
	}
	if finds != nil {
		text = replace(text, append(placeholdersIn(text, needles), finds...))
	}
	return maskCuts(text, needles)
}

// Mentions reports whether a text has a secret, a password or what a person has typed, even by chance.
func (v *Vault) Mentions(text string) bool {
	return v.WithTyped().Mask(text) != text || HasPlaceholder(text) || v.passwords != nil && v.passwords.mentions(text)
}

// placeholdersIn finds those of the needles, which stay as they are: text may be masked twice.
func placeholdersIn(text string, needles []*needle) (finds []find) {
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		if found := text[at[0]:at[1]]; slices.ContainsFunc(needles, func(n *needle) bool { return n.placeholder == found }) {
			finds = append(finds, find{at[0], at[1], found})
		}
	}
	return finds
}

// replace leaves nothing of finds that overlap. Of those with one start, the longest and then the first stands for the rest.
func replace(text string, finds []find) string {
	slices.SortStableFunc(finds, func(a, b find) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var masked strings.Builder
	done := 0
	for _, f := range finds {
		if f.to > done {
			masked.WriteString(text[done:max(done, f.from)] + f.placeholder)
			done = f.to
		}
	}
	return masked.String() + text[done:]
}

// Excerpt is the first limit characters of Mask, without the time that masking
// a huge text takes. It never ends in half a secret.
func (v *Vault) Excerpt(text string, limit int) string {
	reach := 0
	for _, n := range v.needles() {
		reach = max(reach, longestEscape*len(n.value))
	}
	if reach == 0 {
		return line.Clip(text, limit)
	}
	head := line.Clip(text, limit+reach)
	masked := v.Mask(head)
	if head != text {
		limit = min(limit, max(1, utf8.RuneCountInString(masked)-reach))
	}
	return line.Clip(masked, limit)
}
