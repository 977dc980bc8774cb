package browsertest

import (
	"slices"
	"sync"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/address"
)

// loginUser is the name of the user that makes one.
const loginUser = "the login"

// A Login is made by the first test that needs it. The others start with its cookies and storage.
//
//	var admin = browsertest.NewLogin(func(page *browsertest.Page) { ... })
//	page := browsertest.Serve(t, app, &browsertest.Options{Login: admin})
type Login struct {
	steps func(*Page)

	mu     sync.Mutex
	state  *browser.State
	origin string
}

// NewLogin returns a login that is made by steps, on a page of its own at the test's first URL.
func NewLogin(steps func(*Page)) *Login { return &Login{steps: steps} }

// stateFor returns the login for a test that starts at a URL. If the steps fail, the next test tries them again.
func (l *Login) stateFor(t testing.TB, c *company, url string, opts Options) *browser.State {
	t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	origin := address.Origin(url)
	if l.state == nil {
		opts.Login = nil
		page := c.visit(t, loginUser, url, opts)
		l.steps(page)
		state, err := page.session.State(page.ctx)
		if err != nil {
			page.fail(nil, err)
		}
		l.state, l.origin = state, origin
	}
	// Each test that serves has a port of its own, and storage belongs to a port.
	state := *l.state
	state.Origins = slices.Clone(state.Origins)
	for i := range state.Origins {
		if state.Origins[i].Origin == l.origin {
			state.Origins[i].Origin = origin
		}
	}
	return &state
}
