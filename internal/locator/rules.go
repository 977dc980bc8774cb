package locator

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/browser/browser/internal/line"
)

// A rule says how well a text matches, from 0 for not at all to highestRank. A search keeps those that match best.
type rule func(text string) int

const highestRank = 5

// Check returns the error of the first [Regexp] in a path that is none.
func (p Path) Check() (err error) {
	for _, step := range p {
		_, failure := step.Text.Matches("", strings.Contains)
		err = cmp.Or(err, failure, step.Inner.Check())
	}
	return err
}

func (s *Step) rule() rule {
	mark, words := s.Text.cut()
	wanted := line.Flatten(line.WithoutBreakHints(words))
	switch {
	case mark == regexpMark:
		compiled := regexp.MustCompile(words)
		return func(text string) int { return rankOf(compiled.MatchString(text)) }
	case mark == exactMark || s.Kind == TestID:
		return func(text string) int { return rankOf(text == words || text == wanted) }
	case mark == nameMark || mark == startMark:
		return nameRule(words, mark == startMark)
	case mark == phraseMark || mark == cutMark:
		return phraseRule(words, mark == cutMark)
	case words == "" || s.Kind == CSS:
		return func(string) int { return 1 }
	}
	part := fold(words)
	return func(text string) int { return rankOf(text == wanted && mark != partMark, Contains(fold(text), part)) }
}

// Contains reports whether a text has a part, at a place that neither begins nor ends inside a number: "0 items" is not in "10 items".
func Contains(text, part string) bool {
	return occurs(text, part, func(from, to int) bool { return !isInNumber(text, from) && !isInNumber(text, to) })
}

// occurs reports whether a text has a part at a place that fits.
func occurs(text, part string, fits func(from, to int) bool) bool {
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return false
		}
		if from += at; fits(from, from+len(part)) {
			return true
		}
	}
}

// isInNumber reports whether a number goes on across a place in a text, by a digit, a separator or its minus sign.
func isInNumber(text string, at int) bool {
	const separators = ".,'’٫٬"
	before, size := utf8.DecodeLastRuneInString(text[:at])
	earlier, _ := utf8.DecodeLastRuneInString(text[:at-size])
	after, size := utf8.DecodeRuneInString(text[at:])
	later, _ := utf8.DecodeRuneInString(text[at+size:])
	switch {
	case unicode.IsDigit(after):
		return endsInMinus(strings.TrimRightFunc(text[:at], isCurrency)) ||
			unicode.IsDigit(before) || strings.ContainsRune(separators, before) && unicode.IsDigit(earlier)
	case isCurrency(after):
		return unicode.IsDigit(later) && endsInMinus(text[:at])
	}
	return unicode.IsDigit(before) && strings.ContainsRune(separators, after) && unicode.IsDigit(later)
}

// endsInMinus leaves out a dash after a word or a number, which only joins.
func endsInMinus(text string) bool {
	rest, dashed := strings.CutSuffix(text, "-")
	last, _ := utf8.DecodeLastRuneInString(rest)
	return dashed && !isWordPart(last) || strings.HasSuffix(text, "−")
}

func isCurrency(r rune) bool { return unicode.Is(unicode.Sc, r) }

// rankOf ranks by the first that holds of some conditions, which go from the strictest to the loosest.
func rankOf(holds ...bool) int {
	if at := slices.Index(holds, true); at >= 0 {
		return len(holds) - at
	}
	return 0
}

func fold(text string) string {
	text = line.Flatten(line.WithoutBreakHints(text))
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Fold().String(text))
}

// nameRule matches a whole name, or with orStart its start too.
func nameRule(name string, orStart bool) rule {
	folded := fold(name)
	bare := withoutSigns(folded)
	core := unspaced(bare)
	return func(text string) int {
		own := fold(text)
		whole := slices.ContainsFunc([]string{own, line.Once(own), withoutIcons(own)}, func(form string) bool { return unspaced(withoutSigns(form)) == core })
		starts := orStart && bare != "" && strings.HasPrefix(withoutSigns(own), bare)
		return rankOf(text == name, own == folded, whole, starts && isBreak(withoutSigns(own), len(bare)), starts)
	}
}

// withoutSigns drops the marks of a required field, a label and a further question. Others tell names apart, as C++ from C#.
func withoutSigns(name string) string {
	if bare := strings.Trim(name, " *:….＊："); bare != "" && (name[0] != '.' || strings.HasPrefix(name, "...")) {
		return bare
	} else if bare != "" {
		return "." + bare // as in .gitignore
	}
	return name
}

// withoutIcons drops the signs that stand apart at the ends, as in "+ New" and "Next ›".
func withoutIcons(name string) string {
	words := strings.Fields(name)
	for len(words) > 1 && !strings.ContainsFunc(words[0], isWordPart) {
		words = words[1:]
	}
	for len(words) > 1 && !strings.ContainsFunc(words[len(words)-1], isWordPart) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, " ")
}

// unspaced drops the spaces of a folded text, but for those that part two numbers.
func unspaced(text string) string {
	words := strings.Split(text, " ")
	for i := 1; i < len(words); i++ {
		last, _ := utf8.DecodeLastRuneInString(words[i-1])
		if first, _ := utf8.DecodeRuneInString(words[i]); unicode.IsDigit(last) && unicode.IsDigit(first) {
			words[i] = " " + words[i]
		}
	}
	return strings.Join(words, "")
}

// phraseRule matches a text that has some whole words in their order.
func phraseRule(phrase string, isCut bool) rule {
	folded := fold(phrase)
	wanted := folded
	if isCut {
		wanted = strings.TrimRight(folded, " .…")
	}
	return func(text string) int {
		own := fold(text)
		holds := wanted != "" && occurs(own, wanted, func(from, to int) bool { return isBreak(own, from) && (isCut || isBreak(own, to)) })
		return rankOf(text == phrase, own == folded, holds)
	}
}

// isBreak reports whether no word goes on across a place in a text. A sign with no space beside it joins, as in web-1.
func isBreak(text string, at int) bool {
	isEdge := func(r rune) bool { return r == ' ' || isWordPart(r) }
	before, after := ' ', ' '
	if i := strings.LastIndexFunc(text[:at], isEdge); i >= 0 {
		before, _ = utf8.DecodeRuneInString(text[i:])
	}
	if i := strings.IndexFunc(text[at:], isEdge); i >= 0 {
		after, _ = utf8.DecodeRuneInString(text[at+i:])
	}
	return before == ' ' || after == ' ' || hasNoSpaces(before) || hasNoSpaces(after)
}

// hasNoSpaces reports whether a letter is of a script that does not part its words.
func hasNoSpaces(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isWordPart(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
