package chromium

import (
	"errors"
	"strings"

	"github.com/browser/browser/internal/fault"
)

// ErrSandbox means that the browser could not set up its sandbox.
var ErrSandbox = errors.New("no usable sandbox")

// ExitedAtOnce returns the error of a browser that did not start. What it printed is all that tells why.
func ExitedAtOnce(path, printed string) error {
	message := path + " exited at once: " + printed
	if strings.Contains(strings.ToLower(printed), "sandbox") {
		return fault.Reword(ErrSandbox, message)
	}
	return errors.New(message)
}
