package result

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/lazy"
)

// Dir is the folder that artifacts go to unless another is given.
const Dir = ".ai/playwright"

const slugLimit = 80

var (
	schemeAndCredentials = lazy.Regexp(`^\s*(?:[A-Za-z][A-Za-z0-9+.-]*://)?(?:[^/?#]*@)?`)
	unsafeRun            = lazy.Regexp(`[^A-Za-z0-9]+`)
)

// Slug returns a URL without its scheme and credentials, each run of other
// characters than ASCII letters and digits made one "-", in at most 80 characters.
func Slug(url string) string {
	slug := strings.Trim(unsafeRun().ReplaceAllString(schemeAndCredentials().ReplaceAllString(url, ""), "-"), "-")
	if slug == "" {
		return "page"
	}
	return strings.TrimRight(slug[:min(len(slug), slugLimit)], "-")
}

// A Name says what an artifact is.
type Name struct {
	Operation string
	URL       string
	Width     int    // left out if zero
	Extension string // with its dot
}

// File returns the name of the nth such artifact: "capture-example-com-360-1.png".
func (a Name) File(n int) string {
	parts := []string{a.Operation, Slug(a.URL)}
	if a.Width > 0 {
		parts = append(parts, strconv.Itoa(a.Width))
	}
	return strings.Join(append(parts, strconv.Itoa(n)), "-") + a.Extension
}

// Claim returns the first of name(1), name(2), ... that publish accepts.
// Publish must make the file appear whole in one step, or fail with
// [fs.ErrExist] if the name is taken; parallel runs then never share a name.
func Claim(name func(n int) string, publish func(name string) error) (string, error) {
	for n := 1; ; n++ {
		switch err := publish(name(n)); {
		case err == nil:
			return name(n), nil
		case !errors.Is(err, fs.ErrExist):
			return "", err
		}
	}
}
