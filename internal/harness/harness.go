// Package harness is what package browsertest needs of a session beyond its API.
// Package browser fills in the functions, since it cannot be imported from here.
package harness

import (
	"context"
	"encoding/json"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/refs"
)

// Options add to those of a session.
type Options struct {
	// Scripts run in each document before its own.
	Scripts []string
	// OnStep hears of each call but those of a [Session] that only read. It may add to the step.
	OnStep func(*trace.Step)
}

// A Session has the further methods. A test is the operator's own code, so they do not ask for AllowEvaluate.
type Session interface {
	// Locate returns the first matches of a path, with all their details, and how many there are.
	Locate(ctx context.Context, path locator.Path) ([]drive.Match, int, error)
	// DoAtOnce runs a browser.Step, and does not wait for its effects.
	DoAtOnce(ctx context.Context, step any) (*refs.Snapshot, error)
	// Focus gives an element the focus, or takes it away.
	Focus(ctx context.Context, ref string, focused bool) (*refs.Snapshot, error)
	// Run runs JavaScript as an action of that name. One without a name is not traced.
	Run(ctx context.Context, name, code string) (json.RawMessage, *refs.Snapshot, error)
	// Stored returns an item of the page's localStorage, or nil.
	Stored(ctx context.Context, key string) (*string, error)
	// Likeness returns HTML that looks as the page does now, for a picture to be taken later.
	Likeness(ctx context.Context) (drive.Likeness, error)
}

var (
	// Extend sets the Options of a *browser.SessionOptions.
	Extend func(sessionOptions any, with *Options)
	// Of returns the further methods of a *browser.Session.
	Of func(session any) Session
)
