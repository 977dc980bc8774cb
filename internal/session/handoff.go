package session

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
)

// This file passes a session between its agent and a person.

// reasonLimit is in characters.
const reasonLimit = 1000

// A Holder is who has a session.
type Holder string

// The holders. A change to or from the last two is made in the session's turn.
const (
	Agent   Holder = ""
	Claimed Holder = "claimed" // a person waits for the agent's action to end
	Offered Holder = "offered" // the agent has handed it off, and no person has touched it
	Person  Holder = "person"
)

func (h Holder) isAway() bool { return h == Offered || h == Person }

// A custody is who has a session, and why. It is safe for concurrent use.
type custody struct {
	mu       sync.Mutex
	holder   Holder
	reason   string
	returned chan struct{} // closed when the agent has the session again; nil while it does
	lastAway time.Time
	// handedBack says that a person has done that, and the agent has not waited for it since.
	handedBack atomic.Bool
}

func (c *custody) now() Holder {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.holder
}

// pass changes the holder, if that is the one expected.
func (c *custody) pass(from, to Holder) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.holder != from:
		return false
	case from == Agent:
		c.returned = make(chan struct{})
	case to == Agent:
		close(c.returned)
		c.returned, c.reason, c.lastAway = nil, "", time.Now()
	}
	c.holder = to
	return true
}

// refusal returns the error for a call of the agent's, or nil if the session is its own.
func (c *custody) refusal() error {
	switch c.now() {
	case Agent:
		return nil
	case Offered:
		return fault.HandedOff.Errorf("the session waits for a person, so nothing was done; wait with handedBack, or take it back: handoff with takeBack")
	}
	return fault.HandedOff.Errorf("a person has the session, so nothing was done; wait with handedBack")
}

// HandOff gives the session to whoever has a link that can drive it.
func (s *Session) HandOff(ctx context.Context, reason string) error {
	if reason = strings.TrimSpace(reason); reason == "" || utf8.RuneCountInString(reason) > reasonLimit {
		return fault.InvalidArgument.Errorf("give a reason of 1 to %d characters, which tells the person what to do", reasonLimit)
	}
	_, err := s.call(ctx, "hand over to a person", func(ctx context.Context, _ *call) error {
		if !s.custody.pass(Agent, Offered) {
			return s.custody.refusal()
		}
		s.custody.mu.Lock()
		s.custody.reason = reason
		s.custody.mu.Unlock()
		s.window.SetAttended(ctx, true)
		return nil
	})
	return err
}

// TakeOver gives the session to a person, once the agent's action has ended. No other begins meanwhile.
func (s *Session) TakeOver(ctx context.Context) error {
	if !s.custody.pass(Agent, Claimed) {
		return nil
	}
	defer s.custody.pass(Claimed, Agent) // if they have not waited for it
	_, err := s.run(ctx, "a person takes over", func() error { return nil }, func(ctx context.Context, _ *call) error {
		s.custody.pass(Claimed, Person)
		s.window.SetAttended(ctx, true)
		return nil
	})
	return err
}

// Gesture passes on one input of the person who has the session.
func (s *Session) Gesture(ctx context.Context, g action.Gesture) error {
	admit := func() error {
		if !s.custody.now().isAway() {
			return fault.NotActionable.Errorf("the agent has the session; take it over first")
		}
		return nil
	}
	_, err := s.run(ctx, "", admit, func(ctx context.Context, _ *call) error {
		// A mouse may cross the picture on its way to somewhere else.
		if g.Kind != action.MouseMove && g.Kind != action.LetGo {
			s.custody.pass(Offered, Person)
		}
		_, err := s.window.Run(ctx, g.Plan(s.scope()))
		return err
	})
	return err
}

// HandBack is the person's end of their time. It works even if the browser is lost.
func (s *Session) HandBack(ctx context.Context) error {
	return s.inTurn(ctx, func(ctx context.Context) error {
		holder := s.custody.now()
		if !holder.isAway() {
			return nil
		}
		if holder == Offered {
			s.options.Notes.Addf("a person had the session, and has handed it back without doing anything")
		} else {
			s.options.Notes.Addf("a person had the session, and has handed it back; console and network have nothing of that time")
		}
		s.custody.handedBack.Store(true)
		s.regain(ctx, holder, "a person hands back")
		return nil
	})
}

// Withdraw is the agent's end of a hand-off that no person has touched.
func (s *Session) Withdraw(ctx context.Context) error {
	return s.inTurn(ctx, func(ctx context.Context) error {
		if s.custody.now() == Offered {
			s.regain(ctx, Offered, "take back")
		}
		return s.custody.refusal()
	})
}

// regain gives the session to its agent. The caller holds the turn.
func (s *Session) regain(ctx context.Context, from Holder, name string) {
	began := time.Now()
	s.hadPerson = s.hadPerson || from == Person
	if s.shown = nil; s.window != nil {
		s.window.SetAttended(ctx, false)
		if from == Person {
			s.recordPerson(ctx)
		}
	}
	s.custody.pass(from, Agent)
	s.tell(ctx, &call{name: name}, began, nil)
}

// AwaitHandBack returns the page once the agent has the session. A limit of zero is none.
func (s *Session) AwaitHandBack(ctx context.Context, limit time.Duration) (*refs.Snapshot, error) {
	var expired <-chan time.Time
	if limit != 0 {
		expired = time.After(limit)
	}
	s.custody.mu.Lock()
	returned := s.custody.returned
	s.custody.mu.Unlock()
	if returned != nil {
		select {
		case <-returned:
		case <-expired:
			return nil, s.stillAway(limit)
		case <-s.alive.Done():
			return nil, errClosed
		case <-ctx.Done():
			return nil, fault.Canceled.Errorf("%w", ctx.Err())
		}
	}
	if !s.custody.handedBack.Swap(false) {
		s.options.Notes.Addf("no person has handed the session back; it is yours, so there is nothing to wait for")
	}
	return s.Snapshot(ctx, Lens{})
}

func (s *Session) stillAway(limit time.Duration) error {
	if s.custody.now() != Offered {
		return fault.ActionTimeout.Errorf("after %v, a person still has the session; wait again", limit)
	}
	who := "nobody has come"
	if s.stage.hasDriver() {
		who = "somebody has the live view open, and has done nothing yet"
	}
	return fault.ActionTimeout.Errorf("after %v, %s; wait again, or take the session back: handoff with takeBack", limit, who)
}

// LastAway returns when the session was last handed off, which is now if it is, and zero if it never was.
func (s *Session) LastAway() time.Time {
	s.custody.mu.Lock()
	defer s.custody.mu.Unlock()
	if s.custody.holder != Agent {
		return time.Now()
	}
	return s.custody.lastAway
}

// takeIfIdle takes the turn of a session that is in no call, and that no person has or is awaited for.
func (s *Session) takeIfIdle() bool {
	if !s.turn.TryAcquire(1) {
		return false
	}
	idle := s.custody.now() == Agent
	if !idle {
		s.turn.Release(1)
	}
	return idle
}
