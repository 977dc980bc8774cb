package secrets

import (
	"regexp"
	"sync"
)

// Hidden stands for a credential that has no placeholder.
const Hidden = "(hidden)"

var credentialHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)authorization|cookie|token|secret|password|session|signature|[cx]srf|jwt|api-?key|(^|-)(auth|key)($|-)`)
})

// credentialFields match a field of JSON, of a query or form, and of a multipart form. The first group is all but its value.
var credentialFields = sync.OnceValue(func() [3]*regexp.Regexp {
	const name = `(?:[\w.-]{0,40}(?:password|passwd|secret|api[_-]?key|(?:access|refresh|id|auth|session|csrf)[_-]?token)|token|jwt)`
	return [3]*regexp.Regexp{
		regexp.MustCompile(`(?i)("` + name + `"\s*:\s*")(?:[^"\\]|\\.)+`),
		regexp.MustCompile(`(?i)((?:^|[?&#])` + name + `=)[^&\s"'<]+`),
		regexp.MustCompile(`(?i)(name="` + name + `"\r\n\r\n)[^\r]+`),
	}
})

// IsCredentialHeader reports whether a header's name says that its value grants access.
func IsCredentialHeader(name string) bool { return credentialHeader().MatchString(name) }

// HideCredentials hides the values of the fields in text whose names say that
// they grant access. A secret's placeholder stays, since it tells what was sent.
func HideCredentials(text string) string {
	for _, field := range credentialFields() {
		text = field.ReplaceAllStringFunc(text, func(match string) string {
			head := field.FindStringSubmatch(match)[1]
			if value := match[len(head):]; placeholder.FindString(value) == value {
				return match
			}
			return head + Hidden
		})
	}
	return text
}
