package login

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser"
)

// login returns a state that has each of "a=1 mail/b=2" as a cookie, a stored item and a database, or nil for "none".
func login(entries string) *browser.State {
	if entries == "none" {
		return nil
	}
	state := &browser.State{Cookies: []browser.Cookie{}}
	for entry := range strings.FieldsSeq(entries) {
		site, entry := path.Split(entry)
		host := cmp.Or(strings.TrimSuffix(site, "/"), "shop") + ".test"
		name, value, _ := strings.Cut(entry, "=")
		state.Cookies = append(state.Cookies, browser.Cookie{Name: name, Value: value, Domain: "www." + host})
		state.Origins = append(state.Origins, browser.OriginState{
			Origin: "http://" + host, LocalStorage: []browser.StorageItem{{Name: name, Value: value}},
			IndexedDB: []json.RawMessage{fmt.Appendf(nil, `{"name":%q,"version":%s}`, name, value)},
		})
	}
	return state
}

// A trial is a state file, and the sessions that save to it.
type trial struct {
	*testing.T
	path string
}

func newTrial(t *testing.T, file string) trial {
	t.Setenv("TMPDIR", t.TempDir())
	c := trial{t, filepath.Join(t.TempDir(), "state.json")}
	if stored := login(file); stored != nil {
		c.ok(stored.WriteFile(c.path))
	}
	return c
}

func (t trial) ok(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t trial) begin(start string) *Saver {
	t.Helper()
	saver, err := NewSaver(t.path, &browser.SessionOptions{State: login(start)})
	t.ok(err)
	return saver
}

func (t trial) holds(want string) {
	t.Helper()
	saved, err := browser.ReadState(t.path)
	t.ok(err)
	if got, wanted := indented(entriesOf(saved).state()), indented(entriesOf(login(want)).state()); !bytes.Equal(got, wanted) {
		t.Errorf("want %q; got\n%s", want, got)
	}
}

// tells checks all that a saver has to say.
func (t trial) tells(saver *Saver, want string) {
	t.Helper()
	notes, err := saver.Finish()
	if got := fmt.Sprint(notes, err); !strings.Contains(got, cmp.Or(want, "[] <nil>")) {
		t.Errorf("it tells %s, want %q", got, want)
	}
}

func TestASavedLoginIsNeverReplacedByLess(t *testing.T) {
	for name, c := range map[string]struct {
		file, start string
		lives       []string
		want, told  string
	}{
		"nobody browses":               {file: "a=1", start: "none", want: "a=1"},
		"nobody browses, with no file": {file: "none", start: "a=1", want: "a=1"},
		"only a blank page":            {file: "a=1", start: "none", lives: []string{""}, want: "a=1"},
		"a login to another site":      {file: "a=1", start: "none", lives: []string{"mail/b=2"}, want: "a=1 mail/b=2"},
		"a new login to the same site": {file: "a=1 mail/a=1", start: "none", lives: []string{"b=2"}, want: "b=2 mail/a=1", told: "had another login for shop.test, which"},
		"a start from another file":    {file: "mail/a=1", start: "a=1", lives: []string{"a=1"}, want: "a=1 mail/a=1"},
		"a logout":                     {file: "a=1", start: "a=1", lives: []string{""}},
		"close, and more browsing":     {file: "none", start: "none", lives: []string{"a=1", "", "b=2"}, want: "a=1 b=2"},
		"a renewed login, and close":   {file: "a=1", start: "a=1", lives: []string{"a=2", "a=1 b=2"}, want: "a=2 b=2"},
		"a logout after close":         {file: "a=1", start: "a=1", lives: []string{"a=1 b=2", ""}, want: "b=2"},
		"a crash":                      {file: "a=1", start: "none", lives: []string{"none"}, want: "a=1", told: "SAVE_FAILED: the login state was lost"},
		"a crash, and more browsing":   {file: "a=1", start: "none", lives: []string{"none", "b=2"}, want: "a=1 b=2"},
	} {
		t.Run(name, func(test *testing.T) {
			t := newTrial(test, c.file)
			saver := t.begin(c.start)
			for _, life := range c.lives {
				saver.save(login(life))
			}
			t.tells(saver, c.told)
			t.holds(c.want)
		})
	}
}

func TestOfTwoSessionsTheLastKeepsWhatTheFirstHasSaved(t *testing.T) {
	for name, c := range map[string]struct{ first, last, want, told string }{
		"each logs in":               {"a=1 b=2", "a=1 c=3", "a=1 b=2 c=3", ""},
		"one renews":                 {"a=2", "a=1", "a=2", ""},
		"one logs out":               {"", "a=1", "", ""},
		"one renews, and one leaves": {"a=2", "", "a=2", ""},
		"both renew":                 {"a=2", "a=3", "a=3", "had another login for shop.test"},
	} {
		t.Run(name, func(test *testing.T) {
			t := newTrial(test, "a=1")
			first, last := t.begin("a=1"), t.begin("a=1")
			first.save(login(c.first))
			last.save(login(c.last))
			t.tells(last, c.told)
			t.holds(c.want)
		})
	}
}

func TestSessionsThatCloseAtOnceLoseNothingAndLeaveNoLock(test *testing.T) {
	t := newTrial(test, "none")
	var closing sync.WaitGroup
	logins := strings.Fields("a=1 b=2 c=3 d=4 e=5 f=6 g=7 h=8")
	savers := map[string]*Saver{}
	for _, own := range logins {
		savers[own] = t.begin("none")
	}
	for own, saver := range savers {
		closing.Go(func() { saver.save(login(own)) })
	}
	closing.Wait()
	t.holds(strings.Join(logins, " "))
	if left, _ := os.ReadDir(filepath.Dir(t.path)); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestALaterExpiryAndWhatIsLeftOutAreSaved(test *testing.T) {
	t := newTrial(test, "a=1")
	saver, held := t.begin("a=1"), login("a=1")
	held.Cookies[0].Expires, held.Omitted = 4e9, []string{"the keys"}
	saver.save(held)
	if notes := fmt.Sprint(saver.Notes(), saver.Notes()); notes != `[the login state was saved without "the keys"] []` {
		t.Error(notes)
	}
	if saved, err := browser.ReadState(t.path); err != nil || !bytes.Equal(indented(saved), indented(held)) {
		t.Errorf("got %+v, %v", saved, err)
	}
}

func TestWhatAStateHasNoPlaceForStaysInTheFile(test *testing.T) {
	t := newTrial(test, "none")
	t.ok(os.WriteFile(t.path, []byte("\ufeff"+`{"credentials": [1], "origins": [{"origin": "http://shop.test", "opfs": [2]}, {"origin": "http://b", "opfs": [3]}]}`), 0o600))
	t.begin("none").save(login("a=1"))
	t.holds("a=1")
	saved, err := browser.ReadState(t.path)
	if err != nil || strings.Join(saved.Omitted, "; ") != "the credentials of its file; the opfs of http://b; the opfs of http://shop.test" {
		t.Errorf("got %q, %v", saved.Omitted, err)
	}
}

func TestAFileThatIsNoStateIsKeptAside(test *testing.T) {
	t := newTrial(test, "none")
	t.ok(os.WriteFile(t.path, []byte(`{"cookies": [{"value": "half`), 0o600))
	saver := t.begin("none")
	saver.save(login("a=1"))
	t.holds("a=1")
	copies, _ := filepath.Glob(t.path + ".unreadable-*")
	if kept, _ := os.ReadFile(strings.Join(copies, "")); !strings.HasSuffix(string(kept), "half") {
		t.Fatalf("the copies are %q", copies)
	}
	t.tells(saver, copies[0])
}

func TestAPathIsTriedAtTheStartAndAStateThatItCannotTakeIsRescued(test *testing.T) {
	t := newTrial(test, "none")
	saver := t.begin("none")
	t.ok(os.Mkdir(t.path, 0o700))
	if _, err := NewSaver(t.path, &browser.SessionOptions{}); !errors.Is(err, browser.ErrInvalidArgument) {
		t.Error(err)
	}
	saver.save(login("a=1"))
	rescued, _ := filepath.Glob(filepath.Join(os.TempDir(), "login-state-*"))
	t.path = strings.Join(rescued, "")
	t.holds("a=1")
	t.tells(saver, "it is in "+t.path)
}
