package firefox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A profile is the folder of one, temporary or lasting.
type profile string

func (p profile) file(name string) string { return filepath.Join(string(p), name) }

// equip writes our settings for one start. A headless Firefox is spared the drawing of toolbars.
func (p profile) equip(preferences params, headed bool) error {
	if err := p.strip(); err != nil { // for a program that was killed
		return err
	}
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(preferences)) {
		value, _ := json.Marshal(preferences[name]) // texts, numbers and booleans
		lines = fmt.Appendf(lines, "user_pref(%q, %s);\n", name, value)
	}
	if err := os.WriteFile(p.file("user.js"), lines, 0o600); err != nil || headed {
		return err
	}
	if err := os.MkdirAll(p.file("chrome"), 0o700); err != nil {
		return err
	}
	return os.WriteFile(p.file("chrome/userChrome.css"), []byte("#navigator-toolbox, #statuspanel { display: none !important }\n"), 0o600)
}

// strip takes our settings out again. Firefox copies them among its own, where the next start would inherit a proxy or a look.
func (p profile) strip() error {
	ours, err := os.ReadFile(p.file("user.js"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if saved, err := os.ReadFile(p.file("prefs.js")); err == nil {
		kept := slices.DeleteFunc(slices.Collect(strings.Lines(string(saved))), func(line string) bool {
			head, _, isPreference := strings.Cut(line, `", `)
			return isPreference && strings.Contains(string(ours), head+`", `)
		})
		if err := os.WriteFile(p.file("prefs.new"), []byte(strings.Join(kept, "")), 0o600); err != nil {
			return err
		}
		if err := os.Rename(p.file("prefs.new"), p.file("prefs.js")); err != nil {
			return err
		}
	}
	return errors.Join(os.RemoveAll(p.file("chrome/userChrome.css")), os.Remove(p.file("user.js")))
}
