package browsertest

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
)

// A user is one session, which the pages of its tabs share.
type user struct {
	name      string
	owner     testing.TB // it ends with this test
	company   *company
	options   Options
	ctx       context.Context
	session   *browser.Session
	base      string
	artifacts string // the folder for its files
	limits    limits
	doubtful  bool // the line that is running has a text that may be a password
	asked     bool // by a page, before it was left

	ahead    *time.Duration // of the page's clock; nil if that is the machine's
	advanced bool
	clocked  clocked // the latest

	redrawing atomic.Pointer[drive.Likeness]
	stubs     stubs
	errors    consoleErrors
	history   history
}

// A company is the users of one test and of its subtests.
type company struct {
	mu    sync.Mutex
	users []*user
	steps []string // the named ones that are running, outermost first
}

// companies has that of each running test.
var companies sync.Map

func companyOf(t testing.TB) *company {
	c, known := companies.LoadOrStore(t.Name(), new(company))
	if !known {
		t.Cleanup(func() { companies.Delete(t.Name()) })
	}
	return c.(*company)
}

// join takes a user in, and numbers one that has no name.
func (c *company) join(u *user) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.users, u.company = append(c.users, u), c
	u.name = cmp.Or(u.name, fmt.Sprint("user ", c.people()))
}

// people counts the users that the test has opened itself. The caller holds the lock.
func (c *company) people() (count int) {
	for _, u := range c.users {
		if u.name != loginUser {
			count++
		}
	}
	return count
}

// label returns the user's name after some words, or "" if the test has no other.
func (u *user) label(words string) string {
	u.company.mu.Lock()
	defer u.company.mu.Unlock()
	if u.name != loginUser && u.company.people() == 1 {
		return ""
	}
	return words + u.name
}

func (c *company) all() []*user {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.users)
}

// NewUser opens the test's first URL for a further person, with the same options and a session of their own.
// The login may be nil. Failures and traces call them by the name. For other options, use [Visit] again.
func (p *Page) NewUser(name string, login *Login) *Page {
	p.t.Helper()
	opts := p.options
	opts.Login, opts.Session.State, opts.Session.Record, opts.Session.Trace = login, nil, "", ""
	return p.company.visit(p.t, name, p.base, opts)
}

func (c *company) visit(t testing.TB, name, url string, opts Options) *Page {
	t.Helper()
	u := &user{name: name, owner: t, options: opts, ctx: context.WithoutCancel(t.Context()), base: url}
	if opts.Login != nil {
		opts.Session.State = opts.Login.stateFor(t, c, url, opts)
	}
	p := &Page{user: u, t: t, home: runningTest(), place: new(place), timeout: opts.Timeout}
	if err := p.open(c, opts); err != nil {
		t.Fatal(inTestsWords(err.Error()))
	}
	p.Goto(url)
	return p
}

// open opens the user's session, which ends with the test.
func (p *Page) open(c *company, opts Options) (err error) {
	p.t.Helper()
	if p.limits, err = limitsOf(p.t); err != nil {
		return err
	}
	for pattern, handler := range opts.Stubs {
		p.Stub(pattern, handler)
	}
	b, id := opts.Browser, p.t.Name()+"-"+rand.Text()
	if b == nil {
		if b, err = shared(p.ctx, opts.Provider, p.limits.stretch); err != nil {
			return err
		}
	}
	if p.session, err = b.Session(p.ctx, id, p.sessionOptions(opts)); err != nil {
		return err
	}
	kept := ownArtifactDir(p.t)
	p.artifacts = cmp.Or(kept, sharedArtifactDir())
	c.join(p.user)
	disarm := p.saveTraceBeforeTimeout()
	p.t.Cleanup(func() {
		p.t.Helper()
		p.endStubs()
		if p.t.Failed() {
			p.t.Log(p.saveFinalTrace())
		}
		disarm()
		if err := b.Release(p.ctx, id); err != nil {
			p.t.Error(err)
		}
	})
	if scripts := p.startClock(opts.Clock); scripts != nil || kept != "" {
		err = p.engine().Reopen(p.ctx, func(o *drive.Options) {
			if o.Context.PageScripts = scripts; kept != "" {
				o.DownloadDir = filepath.Join(kept, "downloads")
			}
		})
	}
	return cmp.Or(err, p.engine().Watch(p.ctx, p.onCall))
}

// sessionOptions have the user listen to the console and answer for its stubs.
func (u *user) sessionOptions(from Options) *browser.SessionOptions {
	opts := from.Session
	opts.IgnoreHTTPSErrors = opts.IgnoreHTTPSErrors || from.TLS
	opts.NavigationTimeout = u.limits.forLoading(opts.NavigationTimeout, from.Timeout)
	opts.OnConsole = func(m browser.ConsoleMessage) {
		if u.errors.add(m); from.Session.OnConsole != nil {
			from.Session.OnConsole(m)
		}
	}
	opts.Stub = u.answer
	return &opts
}

// engine has what a test needs beyond a session's own methods.
func (u *user) engine() *session.Session { return (*session.Session)(u.session) }
