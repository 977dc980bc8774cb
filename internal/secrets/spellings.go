package secrets

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// longestEscape is the most characters that one byte of a value is spelt with.
const longestEscape = len(`\\u0026`)

// anchors is how many plain letters and digits make a value known whatever its other characters have become.
const anchors = 4

// gap is the pattern for what white space may have become.
const gap = `(?i:[\s\p{Z}+]|%20|%0[9ad]|\\[nrt])*`

// spellings returns a pattern for a value as it is, in base64, and with any of
// its characters escaped as in a URL, HTML, JSON, Markdown or a file's name.
func spellings(value string) string {
	anchored := len(strings.Map(func(r rune) rune {
		if isPlain(r) {
			return r
		}
		return -1
	}, value)) >= anchors
	var pattern strings.Builder
	for i, word := range strings.Fields(value) {
		if i > 0 {
			pattern.WriteString(gap)
		}
		for _, r := range word {
			if isPlain(r) {
				pattern.WriteRune(r)
			} else {
				pattern.WriteString("(?i:" + strings.Join(escapes(r, anchored), "|") + ")")
			}
		}
	}
	return pattern.String() + "|" + regexp.QuoteMeta(inBase64(value)) + "=*"
}

func inBase64(value string) string { return base64.RawStdEncoding.EncodeToString([]byte(value)) }

// cluesOf returns texts in lower case, of which each of a value's spellings has one.
func cluesOf(value string) []string {
	runs := append(strings.FieldsFunc(value, func(r rune) bool { return !isPlain(r) }), "")
	longest := slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) })
	return []string{strings.ToLower(longest), strings.ToLower(inBase64(value))}
}

func isPlain(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }

// escapes returns a pattern for each way to write a character.
func escapes(r rune, anchored bool) []string {
	var percent, units string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)?%02x", b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		units += fmt.Sprintf(`\\{1,2}u%04x`, unit)
	}
	entity := cmp.Or(map[rune]string{'"': "&quot;"}[r], html.EscapeString(string(r)))
	all := []string{percent, units, fmt.Sprintf(`&#%d;|&#x%x;`, r, r), regexp.QuoteMeta(entity), `\\{0,3}` + regexp.QuoteMeta(string(r))}
	if anchored && strings.ContainsRune(`"*/:<>?\|~`, r) {
		all = append(all, `[_-]`) // as the browser names a download
	}
	if r < utf8.RuneSelf {
		return all
	}
	// A form is sent in its page's encoding, with a reference for what that lacks.
	all = append(all, fmt.Sprintf(`%%26%%23%d%%3b`, r))
	if anchored {
		all = append(all, `%[89a-f][0-9a-f](?:%[0-9a-f]{2}|[@-~])??`)
	} else if b, ok := charmap.Windows1252.EncodeRune(r); ok {
		all = append(all, fmt.Sprintf("%%%02x", b))
	}
	return all
}
