package browser

import "github.com/browser/browser/internal/fault"

// The kinds of error, for [errors.Is]. The text of each is its code, which also
// opens the message of every error of that kind: "REF_NOT_FOUND: e7 is not ...".
var (
	// ErrNoProvider means that [Open] was given no provider that can run here.
	ErrNoProvider error = fault.NoProvider
	// ErrAmbiguousProvider means that several can run, and [Config.Provider] names none.
	ErrAmbiguousProvider error = fault.AmbiguousProvider
	// ErrProviderMissing means that [Config.Provider] names one that Open was not given.
	ErrProviderMissing error = fault.ProviderMissing
	// ErrProviderUnavailable means that the provider lacks a tool other than the browser.
	ErrProviderUnavailable error = fault.ProviderUnavailable
	// ErrNoBrowser means that the provider's browser was not found.
	ErrNoBrowser error = fault.NoBrowser
	// ErrLaunchFailed means that the browser did not start, or could not be reached.
	ErrLaunchFailed error = fault.LaunchFailed
	// ErrBrowserBusy means that a remote service is full, or that a profile or an attached browser is in use. Nothing was done; try again later.
	ErrBrowserBusy error = fault.BrowserBusy
	// ErrBrowserCrashed means that the tab or the browser died. The next call gets a new one.
	ErrBrowserCrashed error = fault.BrowserCrashed
	// ErrBrowserFailed means that the browser refused a command for a reason that has no other kind.
	ErrBrowserFailed error = fault.BrowserFailed

	// ErrNavigationTimeout means that a page did not load in time.
	ErrNavigationTimeout error = fault.NavigationTimeout
	// ErrNavigationFailed means that there is no page at the URL, or in the history.
	ErrNavigationFailed error = fault.NavigationFailed
	// ErrActionTimeout means that no input could be sent in time, or that a wait ran out.
	ErrActionTimeout error = fault.ActionTimeout
	// ErrNotActionable means that a person could not have done it. The message says why.
	ErrNotActionable error = fault.NotActionable
	// ErrNotSettled means that a page kept moving while it was measured.
	ErrNotSettled error = fault.NotSettled
	// ErrPageUnresponsive means that a page stayed frozen after its script was stopped.
	ErrPageUnresponsive error = fault.PageUnresponsive
	// ErrDialogOpen means that the page cannot be read until its dialog is answered.
	ErrDialogOpen error = fault.DialogOpen
	// ErrRefNotFound means that a ref is unknown, that its element has gone or changed, or that a target has no match.
	ErrRefNotFound error = fault.RefNotFound
	// ErrAmbiguousTarget means that a target has several matches, which the message lists. Nothing was done.
	ErrAmbiguousTarget error = fault.AmbiguousTarget

	// ErrURLNotAllowed means that a URL's scheme, host or address is against the policy.
	ErrURLNotAllowed error = fault.URLNotAllowed
	// ErrFileNotAllowed means that a file may not be uploaded.
	ErrFileNotAllowed error = fault.FileNotAllowed
	// ErrSecretNotAllowed means that a secret is not for the field's domain.
	ErrSecretNotAllowed error = fault.SecretNotAllowed
	// ErrPolicyUnenforceable means that the set-up cannot keep the network policy.
	ErrPolicyUnenforceable error = fault.PolicyUnenforceable
	// ErrNotApproved means that the hook of package tools has refused an action. The error matches the hook's own too.
	ErrNotApproved error = fault.NotApproved
	// ErrHandedOff means that a person has the session, or is awaited; see [Session.HandOff]. Nothing was done.
	ErrHandedOff error = fault.HandedOff
	// ErrEvaluateDisabled means that [Config.AllowEvaluate] is off.
	ErrEvaluateDisabled error = fault.EvaluateDisabled
	// ErrEvaluateFailed means that an expression threw, or that its value cannot be returned.
	ErrEvaluateFailed error = fault.EvaluateFailed
	// ErrExtractUnavailable means that the extract tool has no model.
	ErrExtractUnavailable error = fault.ExtractUnavailable
	// ErrExtractFailed means that the model gave no usable answer.
	ErrExtractFailed error = fault.ExtractFailed
	// ErrSaveFailed means that a file could not be written.
	ErrSaveFailed error = fault.SaveFailed

	// ErrSessionClosed means that the session was released, or its browser closed.
	ErrSessionClosed error = fault.SessionClosed
	// ErrCanceled means that the call's context ended. The error matches the context's own too.
	ErrCanceled error = fault.Canceled
	// ErrInvalidArgument means that an argument or a setting is wrong.
	ErrInvalidArgument error = fault.InvalidArgument
	// ErrUnsupported means that the provider cannot do that; see [Config.Gaps].
	ErrUnsupported error = fault.Unsupported
)

// ErrInputSent is no kind of its own. An error of any kind matches it too if its call may
// have given the page input before it failed, and so must not simply be repeated.
var ErrInputSent = fault.ErrInputSent

// CodeOf returns the code that an error of this module starts with, such as "REF_NOT_FOUND", or "" for any other.
func CodeOf(err error) string { return string(fault.Of(err)) }
