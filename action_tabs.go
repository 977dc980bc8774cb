package browser

import (
	"cmp"
	"context"

	"github.com/browser/browser/internal/drive"
)

// OpenTab loads a URL in a new tab, which becomes the current one.
func (s *Session) OpenTab(ctx context.Context, url string, until ...LoadState) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "open_tab", URL: url, WaitFor: cmp.Or(until...)})
}

// SwitchTab makes a tab the current one. Tabs are numbered from 0, as in [Session.Tabs].
func (s *Session) SwitchTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "switch_tab", Index: index})
}

// CloseTab closes a tab. Closing the last one leaves a blank one.
func (s *Session) CloseTab(ctx context.Context, index int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "close_tab", Index: index})
}

func init() {
	verbs["open_tab"] = verb{plan: func(s *Session, step Step) (*drive.Action, error) {
		navigation, err := planNavigation(s, step)
		if err != nil {
			return nil, err
		}
		return drive.InNewTab(navigation), nil
	}}
	verbs["switch_tab"] = verb{plan: func(_ *Session, step Step) (*drive.Action, error) { return drive.SwitchTab(step.Index), nil }}
	verbs["close_tab"] = verb{plan: func(_ *Session, step Step) (*drive.Action, error) { return drive.CloseTab(step.Index), nil }}
}
