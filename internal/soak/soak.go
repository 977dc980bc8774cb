package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/procs"
	"github.com/browser/browser/provider"
)

type soak struct {
	sessions, actions int
	killEvery         int // actions; 0 is never
	executable        string
	remote            *browser.Remote // nil to start the browser here
}

type figures struct {
	actions, late, kills, failed int
	took                         time.Duration
	perSession                   float64    // MB
	memory                       [4]float64 // MB, after each quarter
}

func (f figures) String() string {
	return fmt.Sprintf("%d actions in %.0f s, %d noted as pending, %d kills, %d coded errors, no wrong result; %.1f MB a session; MB by quarter %.0f",
		f.actions, f.took.Seconds(), f.late, f.kills, f.failed, f.perSession, f.memory)
}

// A round is one run of a soak.
type round struct {
	soak
	url    string
	denied string // the URL of a server that is not on the allowlist
	random *rand.Rand

	mu           sync.Mutex
	clicks       map[string]int // as the server has counted them, by cookie
	failedStarts int
	figures
}

const page = `<h1>Hello %s</h1><input aria-label=Note oninput="note.textContent = 'note ' + this.value"><p id=note></p>
<button onclick="fetch('/click').then((r) => r.text()).then((x) => count.textContent = x)">Count for %[1]s</button><p id=count></p>`

// stray makes a page try the denied server at every input and each second, so that some try follows each kill closely.
const stray = `<script>const stray = () => fetch(%q, {mode: 'no-cors'}).catch(() => {});
stray(); setInterval(stray, 1000); addEventListener('click', stray); addEventListener('input', stray)</script>`

func (r *round) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	user := "nobody"
	if cookie, err := request.Cookie("user"); err == nil {
		user = cookie.Value
	}
	switch request.URL.Path {
	case "/login":
		http.SetCookie(w, &http.Cookie{Name: "user", Value: request.FormValue("as"), HttpOnly: true}) //nolint:gosec // plain HTTP on loopback
		http.Redirect(w, request, "/", http.StatusFound)
	case "/click":
		r.mu.Lock()
		defer r.mu.Unlock()
		r.clicks[user]++
		fmt.Fprintf(w, "click %d of %s", r.clicks[user], html.EscapeString(user))
	default:
		fmt.Fprintf(w, page, html.EscapeString(user))
		if r.killEvery > 0 {
			fmt.Fprintf(w, stray, r.denied)
		}
	}
}

func (s soak) run(ctx context.Context, p provider.Provider) (figures, error) {
	r := &round{soak: s, random: rand.New(rand.NewPCG(1, 0)), clicks: map[string]int{}} //nolint:gosec // repeatable on purpose
	site := httptest.NewServer(r)
	defer site.Close()
	var strays atomic.Int64
	denied := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer denied.Close()
	r.url, r.denied = site.URL, denied.URL
	// Fifty pages on two cores answer slowly without being frozen, and a Firefox that starts among fifty gets a fiftieth of the time.
	b, err := browser.Open(ctx, browser.Config{
		Executable: s.executable, Remote: s.remote, NoSandbox: s.remote != nil, AllowedDomains: []string{site.URL},
		ActionTimeout: 30 * time.Second, LaunchTimeout: 5 * time.Minute,
	}, p)
	if err != nil {
		return figures{}, err
	}
	defer b.Close()

	users := make([]*user, s.sessions)
	var first float64
	for i := range users {
		users[i] = &user{round: r, name: "user" + strconv.Itoa(i)}
		if users[i].session, err = b.Session(ctx, users[i].name, nil); err == nil {
			err = users[i].step(ctx, 0)
		}
		if err != nil {
			return figures{}, err
		}
		if i == 0 {
			first = memory()
		}
	}
	r.perSession = (memory() - first) / float64(max(1, s.sessions-1))

	began := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for _, u := range users {
		group.Go(func() error {
			for n := 1; r.next(); n++ {
				if err := u.step(ctx, n); err != nil {
					return fmt.Errorf("%s, step %d: %w", u.name, n, err)
				}
			}
			return nil
		})
	}
	err = group.Wait()
	r.took = time.Since(began)
	if n := strays.Load(); n > 0 {
		err = errors.Join(err, fmt.Errorf("the denied server got %d requests", n))
	}
	return r.figures, err
}

// next counts an action, if any are left, and weighs or kills when that is due.
func (r *round) next() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.figures.actions == r.soak.actions {
		return false
	}
	r.figures.actions++
	done := r.figures.actions
	if quarter := r.soak.actions / 4; done%quarter == 0 && done/quarter <= 4 {
		r.memory[done/quarter-1] = memory()
	}
	if r.killEvery > 0 && done%r.killEvery == r.killEvery/2 {
		victims := procs.Tabs()
		switch r.kills % 4 {
		case 1:
			// Firefox does its networking in its main process.
			if network := procs.Descendants("network.mojom.NetworkService"); network != nil {
				victims = network
			}
		case 3:
			victims = procs.Browsers()
		}
		if len(victims) > 0 {
			victims[r.random.IntN(len(victims))].Kill()
			r.kills++
		}
	}
	return true
}

// killedAtItsStart reports whether a kill can account for an error. Each accounts for one failed start.
func (r *round) killedAtItsStart(err error) bool {
	if !errors.Is(err, browser.ErrLaunchFailed) {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failedStarts++
	return r.failedStarts <= r.kills
}

func memory() float64 {
	total := procs.PSS(os.Getpid())
	for _, p := range procs.Descendants() {
		total += procs.PSS(p.PID)
	}
	return total
}

// A user is one session, and what it knows must be true.
type user struct {
	*round
	name    string
	session *browser.Session
	view    *browser.Snapshot // nil when it must log in
}

func (u *user) counted() int {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.clicks[u.name]
}

func (u *user) step(ctx context.Context, n int) error {
	var view *browser.Snapshot
	var err error
	want, before := "", u.counted()
	switch {
	case u.view == nil:
		view, err = u.session.Navigate(ctx, u.url+"/login?as="+u.name)
	case n%20 == 0:
		view, err = u.session.Navigate(ctx, u.url)
	case n%2 == 0:
		want = fmt.Sprintf(`"note %s %d"`, u.name, n)
		view, err = u.session.Fill(ctx, u.view.Ref("textbox", "Note"), fmt.Sprint(u.name, " ", n))
	default:
		want = fmt.Sprintf(`"click %d of %s"`, before+1, u.name)
		view, err = u.session.Click(ctx, u.view.Ref("button", "Count for "+u.name))
	}
	// On a machine this busy, an effect can take longer than an action waits. The view then says so.
	if err == nil && want != "" && strings.Contains(fmt.Sprint(view.Notes), "still pending") {
		u.mu.Lock()
		u.late++
		u.mu.Unlock()
		view, err = u.session.Wait(ctx, browser.WaitOptions{Text: strings.Trim(want, `"`)})
	}
	u.view = view

	text := fmt.Sprint(view)
	switch lost := errors.Is(err, browser.ErrBrowserCrashed) || errors.Is(err, browser.ErrRefNotFound) || u.killedAtItsStart(err); {
	case u.counted() > before+1:
		return errors.New("a click was repeated")
	case err == nil && strings.Contains(text, `"Hello `+u.name+`"`) && strings.Contains(text, want):
		return nil
	case u.killEvery > 0 && (lost || err == nil && strings.Contains(text, "lost") && !strings.Contains(text, "Hello user")):
		u.mu.Lock()
		defer u.mu.Unlock()
		u.view = nil
		if err != nil {
			u.failed++
		}
		return nil
	case err != nil:
		return err
	}
	return fmt.Errorf("want its own name and %s in\n%s", want, text)
}
