package browser_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/browser/browser"
)

func TestCodeOfGoesByKindAndNotByText(t *testing.T) {
	for err, want := range map[error]string{
		nil:                   "",
		browser.ErrDialogOpen: "DIALOG_OPEN",
		fmt.Errorf("paying: %w", browser.ErrRefNotFound): "REF_NOT_FOUND",
		errors.New("REF_NOT_FOUND: a page said so"):      "",
	} {
		if got := browser.CodeOf(err); got != want {
			t.Errorf("%v: got %q, want %q", err, got, want)
		}
	}
}
