package tabs

import (
	"github.com/browser/browser/provider"
)

// stormSize is how many dialogs in one call show that the page will never stop.
const stormSize = 20

// A Dialog is an alert, confirm, prompt or beforeunload dialog.
type Dialog struct {
	provider.Dialog
	Tab *Tab // nil if the provider cannot tell
	ID  int  // counts from 1
}

func (s *State) dialogOpened(d Dialog) []Order {
	if d.Tab != nil && s.action.dismissing && d.Type != "beforeunload" {
		d.Tab.facts.Nagging = true
	}
	switch {
	case s.attended: // all are the person's
	case d.Type == "beforeunload" && s.staying:
		if s.action.Stayed = true; d.Tab != nil {
			clear(d.Tab.navigating)
		}
		return s.answer(d, false, "")
	case d.Type == "alert" || d.Type == "beforeunload":
		return s.answer(d, true, "")
	case s.rules.Answer != nil:
		return s.answer(d, *s.rules.Answer, d.Default)
	case s.action.dismissing:
		return s.answer(d, false, "")
	}
	s.dialogs = append(s.dialogs, d)
	return nil
}

// answer closes a dialog on the caller's behalf.
func (s *State) answer(d Dialog, accept bool, text string) (orders []Order) {
	verb := "dismissed"
	if accept {
		verb = "accepted"
	}
	s.rules.Notes.AddDialog(d.Type, d.Message, verb)
	if s.action.Dialogs++; s.action.Dialogs >= stormSize && d.Tab != nil {
		d.Tab.facts.Nagging = true
		// First, so that the script is stopped as soon as the answer lets it run.
		orders = append(orders, d.Tab.stopScript(MainFrame, "a script opened dialog after dialog and was stopped"))
	}
	return append(orders, Answer{d, accept, text})
}

// SetStaying says whether a page that asks before it is left gets to stay.
func (s *State) SetStaying(stay bool) { s.change(func() { s.staying = stay }) }

// SetAttended says whether a person has the tabs. The dialogs that they leave open fall to the usual rules.
func (s *State) SetAttended(attended bool) (orders []Order) {
	s.change(func() {
		left := s.dialogs
		s.attended, s.dialogs = attended, nil
		for _, d := range left {
			orders = append(orders, s.dialogOpened(d)...)
		}
	})
	return orders
}

// Dialog returns the oldest dialog that waits for the caller, if there is one.
func (s *State) Dialog() (Dialog, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.dialogs) == 0 {
		return Dialog{}, false
	}
	return s.dialogs[0], true
}

// TakeDialog is like [State.Dialog], and leaves the answer to the caller.
func (s *State) TakeDialog() (d Dialog, ok bool) {
	s.change(func() {
		if ok = len(s.dialogs) > 0; ok {
			d, s.dialogs = s.dialogs[0], s.dialogs[1:]
		}
	})
	return d, ok
}

// StopScript counts and notes that a frame's script has to be stopped, and returns the order.
func (t *Tab) StopScript(frame provider.FrameID, reason string) (order Stop) {
	t.state.change(func() { order = t.stopScript(frame, reason) })
	return order
}

func (t *Tab) stopScript(frame provider.FrameID, reason string) Stop {
	t.state.action.Stops++
	if !t.state.rules.CannotStop {
		t.state.rules.Notes.AddStop(reason)
	}
	return Stop{t, frame, reason}
}
