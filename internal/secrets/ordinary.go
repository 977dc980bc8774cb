package secrets

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/browser/browser/internal/lazy"
)

// This file is about passwords such as "admin" and "2024". To hide one wherever a page has that word
// would spoil the page and give the password away, so it is hidden only as the whole value of a field.

// In characters, the lengths from which a text is unlikely to be a page's word, phrase or number.
const (
	rareIfMixed = 6
	rareIfPlain = 16
)

// isOrdinary goes by shape alone, and knows no language's words.
func isOrdinary(password string) bool {
	length := utf8.RuneCountInString(strings.TrimSpace(password))
	hasOther := strings.ContainsFunc(password, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.White_Space) })
	isMixed := hasOther && strings.ContainsFunc(password, unicode.IsLetter) || innerCapital().MatchString(password)
	return length < rareIfMixed || length < rareIfPlain && !isMixed
}

// reachOfField, in bytes, is how much of the text around a value tells whether that is a field's.
const reachOfField = 200

var (
	innerCapital = lazy.Regexp(`\p{Ll}\p{Lu}`)

	// The group is the name of a query's field.
	urlFieldStart = lazy.Regexp(`(?:[?&#]|&amp;)([^?&#=\s]+)=$`)
	urlFieldEnd   = lazy.Regexp(`^(?:[&#\s"')\\]|$)`)
	urlUser       = lazy.Regexp(`://[^\s/?#:]*:$`)
	// A form that is sent back with its errors may have it again.
	htmlField = lazy.Regexp(`(?i)<input\s[^>]*\bvalue=["']$`)

	// These frame a value in a form, a multipart form, JSON, GraphQL, XML and a logged object; also escaped, as within one another.
	dataStart = lazy.Regexp(`(?i)(?:^|[=:>\["'\n]|[:,] |%(?:22|27|3d|3e)|&quot;)$`)
	dataEnd   = lazy.Regexp(`(?i)^(?:$|[&#<\]}),;"'\\\r\n]|%(?:22|26|27|3c|5c))`)
	// A name in JSON has the same frame.
	nameEnd = lazy.Regexp(`^\\*"\s*:`)
)

// isField reports whether what stands between two texts is a field's whole value.
func (v *Vault) isField(before, after string, inData bool) bool {
	before, after = before[max(0, len(before)-reachOfField):], after[:min(len(after), reachOfField)]
	if strings.HasPrefix(after, "@") {
		return urlUser().MatchString(before)
	}
	if dataEnd().MatchString(after) {
		if inData && dataStart().MatchString(before) {
			return !nameEnd().MatchString(after) && !strings.HasSuffix(before, `name="`)
		}
		if strings.Contains(before, "<") && htmlField().MatchString(before) {
			return true
		}
	}
	// A page's own links have words in their queries, so there the name must be a password field's.
	if !strings.HasSuffix(before, "=") || !urlFieldEnd().MatchString(after) {
		return false
	}
	field := urlFieldStart().FindStringSubmatch(before)
	if field == nil {
		return false
	}
	name, _ := url.QueryUnescape(field[1]) // else it is no field's
	return inData || slices.Contains(v.passwords.sought().fieldNames, name)
}
