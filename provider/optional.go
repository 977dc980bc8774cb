package provider

import "context"

// A Checker is a [Context] that can lose its state while its browser lives on,
// as Chromium's do when the network process is killed.
type Checker interface {
	// Check returns [ErrStateLost] if that has happened. It is called before
	// most calls of a session, so it must be quick.
	Check(ctx context.Context) error
}
