// Package address completes a URL as people and snapshots write it, and finds its origin and its password.
package address

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/browser/browser/internal/lazy"
)

var (
	bareHost = lazy.Regexp(`^(\[[\da-fA-F:.]+\]|[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*\.?)(:\d{1,5})?(?:[/?#]|$)`)
	// pageName is a host's name that is more likely a file's.
	pageName = lazy.Regexp(`(?i)\.(html?|php|aspx?|jsp|json|pdf|txt|xml)$`)
)

// Complete returns a URL with a scheme if its meaning is plain: a path, query or
// fragment of the page at base, or a host with what follows it. It returns anything else as it is.
func Complete(given, base string) string {
	given = strings.TrimSpace(given)
	page, err := url.Parse(base)
	onPage := err == nil && (page.Scheme == "http" || page.Scheme == "https")
	switch {
	case given == "":
		return given
	case strings.HasPrefix(given, "//") && onPage:
		return page.Scheme + ":" + given
	case given[0] == '/' && onPage:
		return page.Scheme + "://" + page.Host + given
	case given[0] == '#' && onPage:
		before, _, _ := strings.Cut(base, "#")
		return before + given
	case given[0] == '?' && onPage:
		return page.Scheme + "://" + page.Host + page.EscapedPath() + given
	}
	found := bareHost().FindStringSubmatch(given)
	if found == nil || pageName().MatchString(found[1]) {
		return given
	}
	host, port := strings.ToLower(found[1]), found[2]
	_, notIP := netip.ParseAddr(strings.Trim(host, "[]"))
	switch {
	// Servers on such addresses and ports seldom have a certificate.
	case port != ":443" && (notIP == nil || strings.HasSuffix("."+host, ".localhost") || port != "" && strings.Contains(host, ".")):
		return "http://" + given
	case strings.Contains(host, ".") || host == "localhost" || notIP == nil:
		return "https://" + given
	}
	return given
}

// Origin returns that of a URL which a browser has written, or "" if it is no http(s) one.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// Unescaped returns a URL, or a part of one, with its escapes decoded. One with a wrong escape stays as it is.
func Unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

var browsersOwn = lazy.Regexp(`^(https?|about|blob|data|file|filesystem|javascript|resource|view-source|(chrome|edge|moz)[\w-]*):`)

// IsForAnotherProgram reports whether a browser hands a URL on, as it does one for mail.
func IsForAnotherProgram(url string) bool {
	return strings.Index(url, ":") > 0 && !browsersOwn().MatchString(url)
}
