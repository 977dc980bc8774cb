package browser

import (
	"context"
	"time"
)

// HandOff gives the session to a person, who reaches it by a link of package live and reads the
// reason there. Until they hand it back, calls that act on or read the page fail with
// [ErrHandedOff], and the session is not closed for being idle or to make room.
func (s *Session) HandOff(ctx context.Context, reason string) error {
	return s.engine().HandOff(ctx, reason)
}

// WaitForHandBack returns the whole page as soon as no person has the session. After the limit
// it fails with [ErrActionTimeout], which says whether anybody has come. A limit of zero is none.
func (s *Session) WaitForHandBack(ctx context.Context, limit time.Duration) (*Snapshot, error) {
	return s.engine().AwaitHandBack(ctx, limit)
}

// TakeBack undoes [Session.HandOff], and returns the whole page. Once a person has touched the session, it fails with [ErrHandedOff].
func (s *Session) TakeBack(ctx context.Context) (*Snapshot, error) {
	if err := s.engine().Withdraw(ctx); err != nil {
		return nil, err
	}
	return s.Snapshot(ctx, nil)
}
