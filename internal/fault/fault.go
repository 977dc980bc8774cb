// Package fault defines the kinds of error that the library reports. Package
// browser names them again for callers.
package fault

import (
	"errors"
	"fmt"
	"strings"

	"github.com/browser/browser/provider"
)

// A Code is a kind of error. Its text opens the message of every error of that kind.
type Code string

func (c Code) Error() string { return string(c) }

// The kinds. Package browser documents each.
const (
	NoProvider          Code = "NO_PROVIDER"
	AmbiguousProvider   Code = "AMBIGUOUS_PROVIDER"
	ProviderMissing     Code = "CONFIGURED_PROVIDER_MISSING"
	ProviderUnavailable Code = "CONFIGURED_PROVIDER_UNAVAILABLE"
	NoBrowser           Code = "NO_BROWSER"
	LaunchFailed        Code = "BROWSER_LAUNCH_FAILED"
	BrowserBusy         Code = "BROWSER_BUSY"
	BrowserCrashed      Code = "BROWSER_CRASHED"
	BrowserFailed       Code = "BROWSER_FAILED"
	NavigationTimeout   Code = "NAVIGATION_TIMEOUT"
	NavigationFailed    Code = "NAVIGATION_FAILED"
	ActionTimeout       Code = "ACTION_TIMEOUT"
	NotActionable       Code = "NOT_ACTIONABLE"
	NotSettled          Code = "NOT_SETTLED"
	PageUnresponsive    Code = "PAGE_UNRESPONSIVE"
	DialogOpen          Code = "DIALOG_OPEN"
	RefNotFound         Code = "REF_NOT_FOUND"
	AmbiguousTarget     Code = "AMBIGUOUS_TARGET"
	URLNotAllowed       Code = "URL_NOT_ALLOWED"
	FileNotAllowed      Code = "FILE_NOT_ALLOWED"
	SecretNotAllowed    Code = "SECRET_NOT_ALLOWED"
	PolicyUnenforceable Code = "POLICY_UNENFORCEABLE"
	NotApproved         Code = "NOT_APPROVED"
	HandedOff           Code = "HANDED_OFF"
	EvaluateDisabled    Code = "EVALUATE_DISABLED"
	EvaluateFailed      Code = "EVALUATE_FAILED"
	ExtractUnavailable  Code = "EXTRACT_UNAVAILABLE"
	ExtractFailed       Code = "EXTRACT_FAILED"
	SaveFailed          Code = "SAVE_FAILED"
	SessionClosed       Code = "SESSION_CLOSED"
	Canceled            Code = "CANCELED"
	InvalidArgument     Code = "INVALID_ARGUMENT"
	Unsupported         Code = "UNSUPPORTED"
)

// Errorf returns an error of kind c. The format is that of [fmt.Errorf].
func (c Code) Errorf(format string, args ...any) error {
	return fmt.Errorf("%w: %w", c, fmt.Errorf(format, args...))
}

// Of returns the kind of err, or "" if it has none.
func Of(err error) Code {
	var code Code
	errors.As(err, &code)
	return code
}

// Reason returns what an error says after its code.
func Reason(err error) string {
	if code := Of(err); code != "" {
		return strings.TrimPrefix(err.Error(), string(code)+": ")
	}
	return err.Error()
}

// Cannot gives its code to an error that is a provider's gap, and returns any other as it is.
func Cannot(providerName string, err error) error {
	if Of(err) != "" || !errors.As(err, new(provider.Gap)) {
		return err
	}
	return Unsupported.Errorf("the %s provider cannot %w", providerName, err)
}

// ErrInputSent is no kind, but a mark on an error of any kind; see [AfterInput].
var ErrInputSent = errors.New("input may have been sent")

// ErrNotRun marks the error of a call that follows a failed one in its turn.
var ErrNotRun = errors.New("not run")

// AfterInput returns an error that says the same, and matches [ErrInputSent] too.
func AfterInput(err error) error { return Reword(errors.Join(err, ErrInputSent), err.Error()) }

// Reword returns an error that says message and matches whatever err matches.
func Reword(err error, message string) error {
	return &reworded{err, message}
}

type reworded struct {
	err     error
	message string
}

func (e *reworded) Error() string { return e.message }

// Is stands in for Unwrap, which would hand out the old text, secrets included.
func (e *reworded) Is(target error) bool { return errors.Is(e.err, target) }

// As finds the kinds of error whose text is ours or the browser's, and never the page's.
func (e *reworded) As(target any) bool {
	switch target.(type) {
	case *Code, *provider.NetworkError, *provider.Gap:
		return errors.As(e.err, target)
	}
	return false
}
