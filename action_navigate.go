package browser

import (
	"cmp"
	"context"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
)

// A LoadState is the point from which a navigation waits only for what the page
// itself has set going.
type LoadState string

// The load states. The default is Load.
const (
	Load             LoadState = "load"
	DOMContentLoaded LoadState = "domcontentloaded"
	NetworkIdle      LoadState = "networkidle" // no request for 500 ms
)

// Navigate loads an http or https URL in the current tab. It also takes one without
// a scheme, and a link's target as a snapshot shows it. An HTTP error status
// is a note and no error. At most one load state may be given. Behind
// [ErrNavigationFailed], [errors.As] finds the provider.NetworkError.
func (s *Session) Navigate(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "navigate", URL: url, WaitFor: cmp.Or(until...)})
}

// Back goes to the previous page of the current tab.
func (s *Session) Back(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "back"})
}

// Forward goes to the next page of the current tab.
func (s *Session) Forward(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "forward"})
}

// Reload loads the current page again.
func (s *Session) Reload(ctx context.Context) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "reload"})
}

func init() {
	verbs["navigate"] = verb{plan: planNavigation}
	for name, delta := range map[string]int{"back": -1, "reload": 0, "forward": 1} {
		verbs[name] = verb{plan: func(*Session, Step) (*drive.Action, error) { return drive.Traverse(delta), nil }}
	}
}

func planNavigation(s *Session, step Step) (*drive.Action, error) {
	return drive.Navigate(s.pool.policy, address.Complete(step.URL, s.window.URL()), drive.Until(cmp.Or(step.WaitFor, Load)))
}
