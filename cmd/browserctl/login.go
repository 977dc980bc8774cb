package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/browser/browser"
)

// A loginSaver keeps the file of --save-state. A server's session can have
// several lives, since it starts afresh after the close tool, an idle spell or
// a crash. The first life's state replaces the file. A later one knows nothing
// of the logins before it, so only what it has changed goes in.
type loginSaver struct {
	path  string
	start *browser.State // what each life starts from; may be nil

	mu    sync.Mutex
	lives int
	err   error // of the latest life
}

// newLoginSaver has a session save to path. It returns nil if that is empty.
func newLoginSaver(path string, session *browser.SessionOptions) *loginSaver {
	if path == "" {
		return nil
	}
	l := &loginSaver{path: path, start: session.State}
	session.OnClose = l.save
	return l
}

// save is the session's OnClose.
func (l *loginSaver) save(held *browser.State) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lives++
	if held == nil {
		l.err = errors.New("the login state was lost with the browser, and " + l.path + " was left as it was")
		return
	}
	stored, err := browser.ReadState(l.path)
	knowsNothing := l.start == nil && len(held.Cookies)+len(held.Origins) == 0
	switch {
	case knowsNothing && exists(l.path):
		return
	case l.lives > 1 && err == nil:
		held = withChanges(stored, cmp.Or(l.start, &browser.State{}), held)
	}
	l.err = held.WriteFile(l.path)
}

// finish returns what kept the last state from the file. There is a file even if nobody has browsed.
func (l *loginSaver) finish() error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lives > 0 || exists(l.path) {
		return l.err
	}
	return cmp.Or(l.start, &browser.State{Cookies: []browser.Cookie{}, Origins: []browser.OriginState{}}).WriteFile(l.path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// withChanges returns stored, with what has changed from before to after.
func withChanges(stored, before, after *browser.State) *browser.State {
	merged := &browser.State{Origins: []browser.OriginState{}}
	merged.Cookies = merge(stored.Cookies, before.Cookies, after.Cookies, func(c browser.Cookie) ([5]string, string) {
		crossSite := c.CrossSiteAncestor == nil || *c.CrossSiteAncestor
		return [5]string{c.Domain, cmp.Or(c.Path, "/"), c.Name, c.PartitionKey, strconv.FormatBool(crossSite)}, c.Value
	})
	merged.Omitted = slices.Concat(stored.Omitted, after.Omitted)
	slices.Sort(merged.Omitted)
	merged.Omitted = slices.Compact(merged.Omitted)
	var origins []string
	for _, o := range slices.Concat(stored.Origins, after.Origins) {
		origins = append(origins, o.Origin)
	}
	slices.Sort(origins)
	for _, origin := range slices.Compact(origins) {
		kept, was, is := storageOf(stored, origin), storageOf(before, origin), storageOf(after, origin)
		items := merge(kept.LocalStorage, was.LocalStorage, is.LocalStorage,
			func(item browser.StorageItem) (string, string) { return item.Name, item.Value })
		// A database goes whole, since its records depend on each other and on its version.
		databases := merge(kept.IndexedDB, was.IndexedDB, is.IndexedDB, splitDatabase)
		if len(items)+len(databases) > 0 {
			merged.Origins = append(merged.Origins, browser.OriginState{Origin: origin, LocalStorage: items, IndexedDB: databases})
		}
	}
	return merged
}

// splitDatabase returns a database's name, and its content without the spacing and key order of its writer.
func splitDatabase(database json.RawMessage) (name, content string) {
	var fields map[string]any
	_ = json.Unmarshal(database, &fields) // it has been read or saved as an object
	name, _ = fields["name"].(string)
	canonical, _ := json.Marshal(fields)
	return name, string(canonical)
}

func storageOf(state *browser.State, origin string) browser.OriginState {
	for _, o := range state.Origins {
		if o.Origin == origin {
			return o
		}
	}
	return browser.OriginState{}
}

// merge returns stored without the entries that after has lost or changed, and with those that it has gained or changed.
func merge[T any, K comparable](stored, before, after []T, split func(T) (key K, value string)) []T {
	was, touched := map[K]string{}, map[K]bool{}
	for _, entry := range before {
		key, value := split(entry)
		was[key], touched[key] = value, true
	}
	merged := []T{}
	for _, entry := range after {
		key, value := split(entry)
		old, had := was[key]
		if touched[key] = !had || old != value; touched[key] {
			merged = append(merged, entry)
		}
	}
	for _, entry := range stored {
		if key, _ := split(entry); !touched[key] {
			merged = append(merged, entry)
		}
	}
	return merged
}
