package firefox

import (
	"os"
	"testing"
)

func TestOurPreferencesLeaveAProfileAndTheRestStay(t *testing.T) {
	const ours, theirs = `user_pref("network.proxy.type", 1);` + "\n", `user_pref("network.proxy", "kept");` + "\n"
	p := profile(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	saved := func() string {
		text, _ := os.ReadFile(p.file("prefs.js"))
		return string(text)
	}
	must(p.equip(params{"network.proxy.type": 1}, false))
	must(os.WriteFile(p.file("prefs.js"), []byte(ours+theirs), 0o600))

	must(os.Mkdir(p.file("prefs.new"), 0o700))
	if err := p.strip(); err == nil || saved() != ours+theirs {
		t.Errorf("with no way to write a new copy: got %v and %q, want an error and the old one", err, saved())
	}
	must(os.Remove(p.file("prefs.new")))
	if err := p.strip(); err != nil || saved() != theirs {
		t.Errorf("got %v and %q, want %q", err, saved(), theirs)
	}
}
