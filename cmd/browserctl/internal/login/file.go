package login

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/files"
)

// lockPatience is far more than another session needs to merge and write.
const lockPatience = 30 * time.Second

// A file is the path of a login state.
type file string

// A content is what a file has, while that is locked.
type content struct {
	path  string         // without links
	data  []byte         // nil if there is no file
	state *browser.State // empty if data is none
	// isOther says that data is something other than a login state.
	isOther bool
}

// locked lends the file's content to use, and keeps other sessions out meanwhile. Taking the lock proves that the folder can be written to.
func (f file) locked(use func(*content) error) error {
	path, err := files.Prepare(string(f))
	if err != nil {
		return err
	}
	lock, err := files.TryLock(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"), lockPatience)
	if err != nil {
		return err
	}
	defer lock.Release()
	c := &content{path: path}
	if c.data, err = os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if c.state, err = browser.ReadState(path); err != nil {
		c.state, c.isOther = &browser.State{}, len(bytes.Trim(c.data, "{} \t\r\n")) > 0
	}
	return use(c)
}

// replace writes a state, with the parts of the file that a state has no place for.
// If the file was no login state, it returns the path of a copy.
func (c *content) replace(state *browser.State) (aside string, err error) {
	if c.isOther {
		if aside, err = files.Keep(filepath.Dir(c.path), filepath.Base(c.path)+".unreadable-*", c.data); err != nil {
			return "", err
		}
		return aside, files.Replace(c.path, indented(state))
	}
	old, _ := io.ReadAll(files.Text(bytes.NewReader(c.data))) // it has been read as a state
	return "", files.Replace(c.path, withOtherParts(indented(state), old))
}

// An object is one of JSON.
type object map[string]json.RawMessage

// withOtherParts returns a state's JSON with what another file has beside a state, such as Playwright's opfs and credentials.
func withOtherParts(state, other []byte) []byte {
	split := func(data []byte) (top object, origins map[string]object) {
		var list []object
		_ = json.Unmarshal(data, &top) // each is a state, or empty
		_ = json.Unmarshal(top["origins"], &list)
		origins = map[string]object{}
		for _, entry := range list {
			origins[string(entry["origin"])] = entry
		}
		return top, origins
	}
	top, origins := split(state)
	otherTop, otherOrigins := split(other)
	found := false
	carry := func(to, from object, known ...string) {
		for name, part := range from {
			if !slices.Contains(known, name) {
				to[name], found = part, true
			}
		}
	}
	carry(top, otherTop, "cookies", "origins", "omitted")
	for origin, from := range otherOrigins {
		to := object{"origin": from["origin"], "localStorage": json.RawMessage("[]")}
		maps.Copy(to, origins[origin])
		if carry(to, from, "origin", "localStorage", "indexedDB"); len(to) > 2 {
			origins[origin] = to
		}
	}
	if !found {
		return state
	}
	list := []object{}
	for _, origin := range slices.Sorted(maps.Keys(origins)) {
		list = append(list, origins[origin])
	}
	top["origins"] = indented(list)
	return indented(top)
}

func indented(value any) []byte {
	data, _ := json.MarshalIndent(value, "", "  ") // it has come from JSON or from a session
	return append(data, '\n')
}

// rescue keeps a state that its file cannot take, and says where.
func rescue(state *browser.State) string {
	path, err := files.Keep("", "login-state-*.json", indented(state))
	if err != nil {
		return "it is lost"
	}
	return "it is in " + path + " instead"
}
