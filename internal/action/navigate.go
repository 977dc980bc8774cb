package action

import (
	"cmp"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
)

// Navigate loads a URL in the current tab.
type Navigate struct {
	unchecked
	URL   string
	Until string
}

// Redacted implements [Action].
func (n Navigate) Redacted(s *Scope) Step {
	return Step{Action: "navigate", URL: s.redactURL(n.URL), WaitFor: n.Until}
}

// Plan implements [Action].
func (n Navigate) Plan(s *Scope) (*drive.Action, error) {
	s.hideInURL(n.URL)
	url, err := s.withPassword(address.Complete(n.URL, s.URL))
	if err != nil {
		return nil, err
	}
	return drive.Navigate(s.Policy, url, cmp.Or(drive.Until(n.Until), drive.Load))
}
