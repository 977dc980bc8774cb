package browser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
)

func TestAMalformedCookieIsNamedWithoutItsValue(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	must(0, os.WriteFile(path, []byte(`{"cookies": [{"name": "a"}, {"value": 424242424242, "name": "basket"}]}`), 0o600))(t)
	_, err := browser.ReadState(path)
	wantError(t, err, browser.ErrInvalidArgument, `cookie 2, "basket"`, "value")
	if strings.Contains(err.Error(), "424242424242") {
		t.Error(err)
	}
}

func TestWhatAFileHasAndCannotBeRestoredIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state.json")
	must(0, os.WriteFile(path, []byte(`{"credentials": [{}], "origins": [{"origin": "http://a", "opfs": [{}]}, {"origin": "http://b", "opfs": []}]}`), 0o600))(t)
	if got := strings.Join(must(browser.ReadState(path))(t).Omitted, "; "); got != "the credentials of its file; the opfs of http://a" {
		t.Error(got)
	}
}
