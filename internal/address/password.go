package address

import "github.com/browser/browser/internal/lazy"

// In both, the password is the group, and runs to the last @ before the path.
var (
	passwordOfURL  = lazy.Regexp(`^\s*(?:(?:[a-zA-Z][\w+.-]*:)?//)?[^/?#:]*:([^/?#]+)@`)
	passwordInText = lazy.Regexp(`([a-zA-Z]://[^\s/?#:"]*:)[^\s/?#]+@`)
)

// CutPassword returns the password of a URL, which may lack its scheme, and what stands around that.
func CutPassword(url string) (before, password, after string) {
	at := passwordOfURL().FindStringSubmatchIndex(url)
	if at == nil {
		return url, "", ""
	}
	return url[:at[2]], url[at[2]:at[3]], url[at[3]:]
}

// WithoutPassword returns a URL with nothing between the colon after its user's name and the @.
func WithoutPassword(url string) string {
	before, _, after := CutPassword(url)
	return before + after
}

// WithoutPasswords is [WithoutPassword] for each whole URL in a text.
func WithoutPasswords(text string) string { return passwordInText().ReplaceAllString(text, "$1@") }
