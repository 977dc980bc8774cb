package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/wtf8"
	"github.com/browser/browser/provider"
)

// State is what keeps a user logged in: cookies, local storage and IndexedDB. As JSON
// it is Playwright's storage-state format. It holds credentials.
type State struct {
	Cookies []Cookie      `json:"cookies"`
	Origins []OriginState `json:"origins"`
	// Omitted says in words what the state lacks: what could not be saved, for which the copy
	// that the session began with may stand in, or what its file has and no session can restore.
	// A session that starts from it notes each.
	Omitted []string `json:"omitted,omitempty"`
}

// A Cookie is one cookie of a [State], or for [Session.SetCookies]. It needs a name and a domain.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"` // with a leading dot if it covers subdomains
	Path   string `json:"path"`
	// Expires is in seconds since 1970, or -1 or 0 for a session cookie.
	Expires      float64 `json:"expires"`
	HTTPOnly     bool    `json:"httpOnly"`
	Secure       bool    `json:"secure"`
	SameSite     string  `json:"sameSite"` // "Strict", "Lax" or "None"
	PartitionKey string  `json:"partitionKey,omitempty"`
	// CrossSiteAncestor is the other half of a partition's key. It is false for a
	// cookie of the top-level site's own pages; nil means true.
	CrossSiteAncestor *bool `json:"_crHasCrossSiteAncestor,omitempty"`
}

// An OriginState is the storage of one origin.
type OriginState struct {
	Origin       string        `json:"origin"`
	LocalStorage []StorageItem `json:"localStorage"`
	// IndexedDB has each database as Playwright writes it.
	IndexedDB []json.RawMessage `json:"indexedDB,omitempty"`
}

// A StorageItem is one entry of local storage. A page may store half a surrogate
// pair, which UTF-8 cannot hold; the strings have it in WTF-8, and JSON as its escape.
type StorageItem struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type exactItem struct {
	Name  wtf8.String `json:"name"`
	Value wtf8.String `json:"value"`
}

// MarshalJSON implements [json.Marshaler].
func (i StorageItem) MarshalJSON() ([]byte, error) {
	return json.Marshal(exactItem{wtf8.String(i.Name), wtf8.String(i.Value)})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (i *StorageItem) UnmarshalJSON(data []byte) error {
	var item exactItem
	err := json.Unmarshal(data, &item)
	i.Name, i.Value = string(item.Name), string(item.Value)
	return err
}

// ReadState reads a file that [State.WriteFile] or Playwright wrote. What
// it has that cannot be restored is named in [State.Omitted].
func ReadState(path string) (*State, error) {
	wrong := func(reason any) error { return fault.InvalidArgument.Errorf("the login state in %s: %v", path, reason) }
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = io.ReadAll(files.Text(bytes.NewReader(data)))
	}
	if err != nil {
		return nil, wrong(err)
	}
	var state State
	if err := json.Unmarshal(data, &state); err != nil {
		return nil, wrong(cmp.Or(malformedCookie(data), err))
	}
	if state.Cookies == nil && state.Origins == nil {
		return nil, wrong(`it has neither "cookies" nor "origins"`)
	}
	if _, err := state.databases(); err != nil {
		return nil, err
	}
	state.Omitted = append(state.Omitted, unrestorable(data)...)
	return &state, nil
}

// malformedCookie names the first cookie of a file that has a field of the wrong type. The decoder would not.
func malformedCookie(data []byte) error {
	var file struct{ Cookies []json.RawMessage }
	_ = json.Unmarshal(data, &file) // the caller has that error
	for i, raw := range file.Cookies {
		var cookie Cookie
		var mistyped *json.UnmarshalTypeError
		if errors.As(json.Unmarshal(raw, &cookie), &mistyped) && mistyped.Field != "" {
			return fmt.Errorf("cookie %d, %q, has the wrong type of %s", i+1, cookie.Name, mistyped.Field)
		}
	}
	return nil
}

// WriteFile writes the state, whole or not at all, to a file with mode 0600.
// It makes the folder if need be, and writes through a link.
func (s *State) WriteFile(path string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err == nil {
		err = files.Replace(path, append(data, '\n'))
	}
	if err != nil {
		return fault.SaveFailed.Errorf("the login state: %w", err)
	}
	return nil
}

// State returns the session's login state, for [SessionOptions.State].
func (s *Session) State(ctx context.Context) (*State, error) {
	login, err := s.engine().Login(ctx)
	return stateOf(login), err
}

// SetCookies gives the session cookies, each in place of any with its name, domain and path. One that has expired removes that.
func (s *Session) SetCookies(ctx context.Context, cookies ...Cookie) error {
	state, err := (&State{Cookies: cookies}).forProvider()
	if err != nil {
		return err
	}
	for _, c := range state.Cookies {
		if flaw := flawOf(c); flaw != "" {
			return fault.InvalidArgument.Errorf("the cookie %q %s", c.Name, flaw)
		}
	}
	return s.engine().Change(ctx, "set cookies", func(ctx context.Context, w *drive.Window) error { return w.SetCookies(ctx, state.Cookies) })
}

// flawOf says why a browser would drop a cookie, or never send it.
func flawOf(c provider.Cookie) string {
	switch {
	case strings.Contains(c.Domain, "/") || strings.Count(c.Domain, ":") == 1:
		return fmt.Sprintf("has the domain %q; give a host alone, with no scheme, port or path", c.Domain)
	case !strings.HasPrefix(c.Path, "/"):
		return fmt.Sprintf("has the path %q, which must start with /", c.Path)
	case c.SameSite == "None" && !c.Secure:
		return "must be secure, since its sameSite is None"
	}
	return ""
}

// ClearCookies removes all the session's cookies, and leaves its storage. It is refused with [Remote.Attach].
func (s *Session) ClearCookies(ctx context.Context) error {
	return s.engine().Change(ctx, "clear cookies", func(ctx context.Context, w *drive.Window) error { return w.ClearCookies(ctx) })
}

func stateOf(login *drive.Login) *State {
	if login == nil {
		return nil
	}
	stored, databases := login.State, login.Databases
	state := &State{Cookies: []Cookie{}, Origins: []OriginState{}, Omitted: databases.Omitted}
	for _, c := range stored.Cookies {
		expires := -1.0
		if !c.Expires.IsZero() {
			expires = float64(c.Expires.UnixMilli()) / 1000
		}
		cookie := Cookie{c.Name, c.Value, c.Domain, c.Path, expires, c.HTTPOnly, c.Secure, c.SameSite, c.PartitionKey, nil}
		if c.FirstParty {
			cookie.CrossSiteAncestor = new(bool)
		}
		state.Cookies = append(state.Cookies, cookie)
	}
	slices.SortFunc(state.Cookies, func(a, b Cookie) int {
		return cmp.Or(strings.Compare(a.Domain, b.Domain), strings.Compare(a.Path, b.Path), strings.Compare(a.Name, b.Name),
			strings.Compare(a.PartitionKey, b.PartitionKey))
	})
	origins := slices.AppendSeq(slices.Collect(maps.Keys(stored.LocalStorage)), maps.Keys(databases.ByOrigin))
	slices.Sort(origins)
	for _, origin := range slices.Compact(origins) {
		// Playwright refuses a null for the list.
		items, entry := stored.LocalStorage[origin], OriginState{origin, []StorageItem{}, databases.ByOrigin[origin]}
		for _, name := range slices.Sorted(maps.Keys(items)) {
			entry.LocalStorage = append(entry.LocalStorage, StorageItem{name, items[name]})
		}
		state.Origins = append(state.Origins, entry)
	}
	return state
}

func (s *State) forProvider() (*provider.State, error) {
	state := &provider.State{LocalStorage: map[string]map[string]string{}}
	for _, c := range s.Cookies {
		cookie := provider.Cookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: cmp.Or(c.Path, "/"),
			HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: cmp.Or(c.SameSite, "Lax"), PartitionKey: c.PartitionKey,
			FirstParty: c.CrossSiteAncestor != nil && !*c.CrossSiteAncestor,
		}
		if c.Domain == "" {
			return nil, fault.InvalidArgument.Errorf("the cookie %q needs a domain", c.Name)
		}
		if !slices.Contains([]string{"Strict", "Lax", "None"}, cookie.SameSite) {
			return nil, fault.InvalidArgument.Errorf("the cookie %q needs a sameSite of Strict, Lax or None", c.Name)
		}
		if c.Expires > 0 {
			cookie.Expires = time.UnixMilli(int64(c.Expires*1000 + 0.5))
		}
		state.Cookies = append(state.Cookies, cookie)
	}
	for _, entry := range s.Origins {
		origin, ok := egress.OriginOf(entry.Origin)
		if !ok {
			return nil, fault.InvalidArgument.Errorf("the login state has local storage for %q, which is no http(s) origin", entry.Origin)
		}
		state.LocalStorage[origin] = map[string]string{}
		for _, item := range entry.LocalStorage {
			state.LocalStorage[origin][item.Name] = item.Value
		}
	}
	return state, nil
}

// databases returns the IndexedDB part of a state, which may be nil.
func (s *State) databases() (drive.Databases, error) {
	if s == nil {
		return drive.Databases{}, nil
	}
	all := drive.Databases{ByOrigin: map[string][]json.RawMessage{}, Omitted: slices.Clone(s.Omitted)}
	for _, entry := range s.Origins {
		for i, database := range entry.IndexedDB {
			var about struct {
				Name    *string
				Version uint64
			}
			origin, ok := egress.OriginOf(entry.Origin)
			if !ok || json.Unmarshal(database, &about) != nil || about.Name == nil || about.Version == 0 {
				return all, fault.InvalidArgument.Errorf("IndexedDB %d of %q in the login state needs an http(s) origin, a name and a version from 1", i+1, entry.Origin)
			}
			all.ByOrigin[origin] = append(all.ByOrigin[origin], slices.Clone(database))
		}
	}
	return all, nil
}

// unrestorable names the parts of a state file that a [State] has no place for, such as Playwright's opfs and credentials.
func unrestorable(data []byte) (parts []string) {
	others := func(object map[string]json.RawMessage, of string, known ...string) {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			var value any
			if slices.Contains(known, key) || json.Unmarshal(object[key], &value) != nil {
				continue
			}
			if list, isList := value.([]any); value != nil && (!isList || len(list) > 0) {
				parts = append(parts, fmt.Sprintf("the %s of %s", key, of))
			}
		}
	}
	// The caller has decoded both shapes.
	var file map[string]json.RawMessage
	var origins []map[string]json.RawMessage
	_ = json.Unmarshal(data, &file)
	_ = json.Unmarshal(file["origins"], &origins)
	others(file, "its file", "cookies", "origins", "omitted")
	for _, entry := range origins {
		var origin string
		_ = json.Unmarshal(entry["origin"], &origin)
		others(entry, origin, "origin", "localStorage", "indexedDB")
	}
	return parts
}
