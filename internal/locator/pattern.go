package locator

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Pattern is a text to look for. The marks that [Exact] and [Regexp] put in
// front travel in a string, so that every parameter that takes a text takes them.
type Pattern string

// HTML has no NUL, so no text of a page starts like these.
const (
	exactMark  = "\x00="
	regexpMark = "\x00~"
	partMark   = "\x00*"
	nameMark   = "\x00n"
	startMark  = "\x00s"
	phraseMark = "\x00p"
	cutMark    = "\x00c"
)

// Exact returns the pattern that only the whole of text matches.
func Exact(text string) Pattern { return Pattern(exactMark + text) }

// Regexp returns the pattern for an expression of package regexp.
func Regexp(expression string) Pattern { return Pattern(regexpMark + expression) }

// Containing returns the pattern that every text with a part matches equally well, whatever its case.
func Containing(part string) Pattern { return Pattern(partMark + part) }

// Name returns the pattern of a whole name, whatever its case, its spacing and the signs at its ends.
func Name(name string) Pattern { return Pattern(nameMark + name) }

// Start is like [Name], and failing that matches a name that starts so.
func Start(name string) Pattern { return Pattern(startMark + name) }

// Phrase returns the pattern of any text that has some whole words. If they are cut, the last need not be whole.
func Phrase(words string, isCut bool) Pattern {
	if isCut {
		return Pattern(cutMark + words)
	}
	return Pattern(phraseMark + words)
}

// Fits reports whether a text matches at all.
func (p Pattern) Fits(text string) bool { return (&Step{Text: p}).rule()(text) > 0 }

func (p Pattern) cut() (mark, words string) {
	if len(p) < len(exactMark) || p[0] != 0 {
		return "", string(p)
	}
	return string(p[:len(exactMark)]), string(p[len(exactMark):])
}

// Words returns the pattern without its mark.
func (p Pattern) Words() string {
	_, words := p.cut()
	return words
}

// Part returns what every text that matches a locator's pattern has in it, but for case and spacing. It may be empty.
func (p Pattern) Part() string {
	if mark, words := p.cut(); mark != regexpMark {
		return words
	}
	return ""
}

// Matches reports whether text matches. A pattern with no mark is left to plain.
func (p Pattern) Matches(text string, plain func(text, wanted string) bool) (bool, error) {
	switch mark, words := p.cut(); mark {
	case exactMark:
		return text == words, nil
	case regexpMark:
		return regexp.MatchString(words, text)
	case partMark:
		return p.Fits(text), nil
	}
	return plain(text, string(p)), nil
}

// GoString returns the pattern as a test writes it.
func (p Pattern) GoString() string {
	quoted := strconv.Quote(p.Words())
	if strings.ContainsAny(p.Words(), `"\`) && strconv.CanBackquote(p.Words()) && !strings.ContainsFunc(p.Words(), isUnseen) {
		quoted = "`" + p.Words() + "`"
	}
	switch mark, _ := p.cut(); mark {
	case exactMark:
		return "browsertest.Exact(" + quoted + ")"
	case regexpMark:
		return "browsertest.Regexp(" + quoted + ")"
	case partMark:
		return "browsertest.Containing(" + quoted + ")"
	}
	return quoted
}

func isUnseen(r rune) bool { return !unicode.IsPrint(r) }

// UnmarshalJSON reads a pattern that the script has made.
func (p *Pattern) UnmarshalJSON(data []byte) error {
	var from struct {
		Words string
		Exact bool
	}
	err := json.Unmarshal(data, &from)
	if *p = Pattern(from.Words); from.Exact {
		*p = Exact(from.Words)
	}
	return err
}
