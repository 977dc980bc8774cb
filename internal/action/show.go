package action

import (
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// htmlLimit keeps the time that it takes to send within that of a navigation.
const htmlLimit = 16 << 20

// Show puts a caller's HTML in the current tab's place. No step stands for it, since a model could run scripts by one.
type Show struct{ HTML string }

// Check implements [Action].
func (s Show) Check() error {
	switch {
	case len(s.HTML) > htmlLimit:
		return fault.InvalidArgument.Errorf("the HTML has %d bytes, and the limit is %d MiB", len(s.HTML), htmlLimit>>20)
	case !utf8.ValidString(s.HTML):
		return fault.InvalidArgument.Errorf("the HTML is not UTF-8")
	}
	return nil
}

// Redacted implements [Action].
func (Show) Redacted(*Scope) Step { return Step{Action: "show HTML"} }

// Plan implements [Action]. A byte order mark would be text, and turn the doctype off.
func (s Show) Plan(*Scope) (*drive.Action, error) {
	return drive.Show(strings.TrimPrefix(s.HTML, "\ufeff")), nil
}
