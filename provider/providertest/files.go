package providertest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/browser/browser"
)

var fileRules = []rule{
	{"uploads reach inputs and choosers, from their folder only", func(t *trial) {
		file := filepath.Join(t.config.UploadDirs[0], "note.txt")
		t.ok(os.WriteFile(file, []byte("tea"), 0o600))
		t.open(`<script>const took = async ({target: {files: [f]}}) => say(f.name + ' ' + f.type + ' ' + await f.text())</script>
			<label>Photo <input type=file hidden onchange="took(event)"></label><button>Plain</button>
			<button onclick="say('asked'); setTimeout(() => Object.assign(document.createElement('input'), {type: 'file', onchange: took}).click())">Attach</button>`)
		for _, name := range []string{"Photo", "Attach"} {
			t.see(t.s.Upload(t.ctx, t.ref(name), file))
			t.said("note.txt text/plain tea")
		}
		t.click("Attach")
		t.shows("use upload")
		t.fails(browser.ErrNotActionable, "did not ask")(t.s.Upload(t.ctx, t.ref("Plain"), file))
		t.fails(browser.ErrInvalidArgument, "one file")(t.s.Upload(t.ctx, t.ref("Photo"), file, file))
		t.fails(browser.ErrFileNotAllowed)(t.s.Upload(t.ctx, t.ref("Photo"), filepath.Join(t.config.UploadDirs[0], "..", "other")))
	}},
	{"downloads land in their folder and are noted", func(t *trial) {
		url := t.site.Handle("/file", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="bill.txt"`)
			_, _ = io.WriteString(w, "paid")
		})
		t.open(`<a href=/file>Same</a> <a href=/file target=_blank>New</a> <a href="data:,paid" download="../../up.txt">Up</a>
			<a href="/slow?ms=300&body=paid" download=late.html>Slow</a>`)
		saved := func(name string) {
			t.Helper()
			t.shows(`Note: downloaded "`, name)
			matches, _ := filepath.Glob(filepath.Join(t.config.DownloadDir, "*"+name))
			t.equal(len(matches), 1)
			content, err := os.ReadFile(matches[0])
			t.ok(err)
			t.equal(string(content), "paid")
		}
		t.click("Same")
		saved("bill.txt")
		t.click("New")
		saved("bill-2.txt")
		t.click("Up")
		saved("up.txt")
		t.click("Slow")
		saved("late.html")
		t.see(t.s.Navigate(t.ctx, url))
		saved("bill-3.txt")
	}},
	{"a session's downloads are bounded, even one that never ends", func(t *trial) {
		t.site.Handle("/sized", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="sized.bin"`)
			_, _ = w.Write(make([]byte, t.config.MaxDownloadBytes*2/3))
			for r.FormValue("endless") != "" && r.Context().Err() == nil {
				_, _ = w.Write(make([]byte, 1<<16))
				time.Sleep(10 * time.Millisecond)
			}
		})
		t.open(`<a href="/sized?endless=1">Endless</a> <a href="/sized?endless=2" target=_blank>Elsewhere</a> <a href=/sized>Large</a>`)
		const refusal = `Note: download "sized.bin" failed: the session's downloads would pass 1048576 bytes (MaxDownloadBytes)`
		for _, name := range []string{"Endless", "Elsewhere"} {
			t.click(name)
			t.shows(refusal)
		}
		t.click("Large")
		t.shows(`Note: downloaded "sized.bin"`)
		t.click("Large")
		t.shows(refusal)
		kept, _ := filepath.Glob(filepath.Join(t.config.DownloadDir, "sized*"))
		drafts, _ := filepath.Glob(filepath.Join(t.config.DownloadDir, ".*"))
		t.equal([2]int{len(kept), len(drafts)}, [2]int{1, 0})
	}},
}
