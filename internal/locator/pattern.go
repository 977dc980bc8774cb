package locator

import (
	"encoding/json"
	"fmt"
	"regexp"
	"regexp/syntax"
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
)

// Exact returns the pattern that only the whole of text matches.
func Exact(text string) Pattern { return Pattern(exactMark + text) }

// Regexp returns the pattern for an expression of package regexp.
func Regexp(expression string) Pattern { return Pattern(regexpMark + expression) }

// Words returns the pattern without its mark.
func (p Pattern) Words() string {
	return strings.TrimPrefix(strings.TrimPrefix(string(p), exactMark), regexpMark)
}

// Matches reports whether text matches. A pattern with no mark is left to plain.
func (p Pattern) Matches(text string, plain func(text, wanted string) bool) (bool, error) {
	switch {
	case strings.HasPrefix(string(p), exactMark):
		return text == p.Words(), nil
	case strings.HasPrefix(string(p), regexpMark):
		return regexp.MatchString(p.Words(), text)
	}
	return plain(text, string(p)), nil
}

// GoString returns the pattern as a test writes it.
func (p Pattern) GoString() string {
	quoted := strconv.Quote(p.Words())
	if strings.ContainsAny(p.Words(), `"\`) && strconv.CanBackquote(p.Words()) && !strings.ContainsFunc(p.Words(), isUnseen) {
		quoted = "`" + p.Words() + "`"
	}
	switch {
	case strings.HasPrefix(string(p), exactMark):
		return "browsertest.Exact(" + quoted + ")"
	case strings.HasPrefix(string(p), regexpMark):
		return "browsertest.Regexp(" + quoted + ")"
	}
	return quoted
}

func isUnseen(r rune) bool { return !unicode.IsPrint(r) }

// MarshalJSON writes the pattern for the in-page script.
func (p Pattern) MarshalJSON() ([]byte, error) {
	if !strings.HasPrefix(string(p), regexpMark) {
		return json.Marshal(map[string]any{"words": p.Words(), "exact": p.Words() != string(p)})
	}
	parsed, err := syntax.Parse(p.Words(), syntax.Perl)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"words": "", "regexp": forJavaScript(parsed.Simplify())})
}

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

// forJavaScript returns an expression that means, with the u flag, what a simplified one means to Go.
func forJavaScript(re *syntax.Regexp) string {
	var parts []string
	for _, sub := range re.Sub {
		parts = append(parts, "(?:"+forJavaScript(sub)+")")
	}
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			class := fmt.Sprintf(`\u{%x}`, r)
			for other := unicode.SimpleFold(r); other != r && re.Flags&syntax.FoldCase != 0; other = unicode.SimpleFold(other) {
				class += fmt.Sprintf(`\u{%x}`, other)
			}
			parts = append(parts, "["+class+"]")
		}
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			parts = append(parts, fmt.Sprintf(`\u{%x}-\u{%x}`, re.Rune[i], re.Rune[i+1]))
		}
		return "[" + strings.Join(parts, "") + "]"
	case syntax.OpAlternate:
		return strings.Join(parts, "|")
	}
	return strings.Join(parts, "") + map[syntax.Op]string{
		syntax.OpNoMatch: "[]", syntax.OpAnyChar: "[^]", syntax.OpAnyCharNotNL: `[^\n]`,
		syntax.OpBeginText: "^", syntax.OpEndText: "$", syntax.OpBeginLine: `(?<![^\n])`, syntax.OpEndLine: `(?![^\n])`,
		syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`, syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?",
	}[re.Op]
}
