package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser"
)

// login returns a state that has each of "a=1 b=2" as a cookie, a stored item and a database, or nil for "none".
func login(entries string) *browser.State {
	if entries == "none" {
		return nil
	}
	state := &browser.State{Cookies: []browser.Cookie{}}
	var items []browser.StorageItem
	var databases []json.RawMessage
	for entry := range strings.FieldsSeq(entries) {
		name, value, _ := strings.Cut(entry, "=")
		state.Cookies = append(state.Cookies, browser.Cookie{Name: name, Value: value, Domain: "a"})
		items = append(items, browser.StorageItem{Name: name, Value: value})
		databases = append(databases, fmt.Appendf(nil, `{"name":%q,"version":%s}`, name, value))
	}
	if items != nil {
		state.Origins = []browser.OriginState{{Origin: "http://a", LocalStorage: items, IndexedDB: databases}}
	}
	return state
}

func TestASavedLoginIsNeverReplacedByLess(t *testing.T) {
	for name, c := range map[string]struct {
		file, start string
		lives       []string
		want        string
		fails       bool
	}{
		"nobody browses":               {file: "a=1", start: "none", want: "a=1"},
		"nobody browses, with no file": {file: "none", start: "a=1", want: "a=1"},
		"only a blank page":            {file: "a=1", start: "none", lives: []string{""}, want: "a=1"},
		"a new login":                  {file: "a=1", start: "none", lives: []string{"b=2"}, want: "b=2"},
		"a logout":                     {file: "a=1", start: "a=1", lives: []string{""}},
		"close, and more browsing":     {file: "none", start: "none", lives: []string{"a=1", "", "b=2"}, want: "a=1 b=2"},
		"a renewed login, and close":   {file: "a=1", start: "a=1", lives: []string{"a=2", "a=1 b=2"}, want: "a=2 b=2"},
		"a logout after close":         {file: "a=1", start: "a=1", lives: []string{"a=1 b=2", ""}, want: "b=2"},
		"a crash":                      {file: "a=1", start: "none", lives: []string{"none"}, want: "a=1", fails: true},
		"a crash, and more browsing":   {file: "a=1", start: "none", lives: []string{"none", "b=2"}, want: "a=1 b=2"},
	} {
		saver := &loginSaver{path: filepath.Join(t.TempDir(), "state.json"), start: login(c.start)}
		if stored := login(c.file); stored != nil {
			if err := stored.WriteFile(saver.path); err != nil {
				t.Fatal(err)
			}
		}
		for _, life := range c.lives {
			saver.save(login(life))
		}
		failure := saver.finish()
		saved, err := browser.ReadState(saver.path)
		if err != nil || (failure != nil) != c.fails {
			t.Fatalf("%s: %v, %v", name, failure, err)
		}
		var cookies, items []string
		for _, cookie := range saved.Cookies {
			cookies = append(cookies, cookie.Name+"="+cookie.Value)
		}
		for _, item := range storageOf(saved, "http://a").LocalStorage {
			items = append(items, item.Name+"="+item.Value)
		}
		var databases []string
		for _, database := range storageOf(saved, "http://a").IndexedDB {
			var about struct {
				Name    string
				Version int
			}
			if err := json.Unmarshal(database, &about); err != nil {
				t.Fatal(err)
			}
			databases = append(databases, fmt.Sprintf("%s=%d", about.Name, about.Version))
		}
		if slices.Sort(databases); strings.Join(databases, " ") != c.want {
			t.Errorf("%s: got the databases %v, want %q", name, databases, c.want)
		}
		slices.Sort(cookies)
		if slices.Sort(items); strings.Join(cookies, " ") != c.want || !slices.Equal(cookies, items) {
			t.Errorf("%s: got %v and %v, want %q", name, cookies, items, c.want)
		}
	}
}
