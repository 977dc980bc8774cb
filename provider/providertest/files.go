package providertest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"github.com/browser/browser"
)

var fileRules = []rule{
	{"uploads reach inputs and choosers, from their folder only", func(t *trial) {
		file := filepath.Join(t.config.UploadDirs[0], "note.txt")
		t.ok(os.WriteFile(file, []byte("tea"), 0o600))
		t.ok(os.Chtimes(file, time.Time{}, time.Unix(1e9, 0)))
		t.open(`<script>const took = async ({target: {files: [f]}}) => say(f.name + ' ' + f.type + ' ' + f.lastModified + ' ' + await f.text())</script>
			<label>Photo <input type=file hidden onchange="took(event)"></label><button>Plain</button>
			<button onclick="say('asked'); setTimeout(() => Object.assign(document.createElement('input'), {type: 'file', onchange: took}).click())">Attach</button>`)
		for _, name := range []string{"Photo", "Attach"} {
			t.see(t.s.Upload(t.ctx, t.ref(name), file))
			t.said("note.txt text/plain 1000000000000 tea")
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

// uploadFolder makes a folder with a.txt and deep/b.txt in it.
func (t *trial) uploadFolder() string {
	t.Helper()
	folder, err := os.MkdirTemp(t.config.UploadDirs[0], "")
	t.ok(err)
	folder = filepath.Join(folder, "set")
	t.ok(os.CopyFS(folder, fstest.MapFS{"a.txt": {Data: []byte("tea")}, "deep/b.txt": {}}))
	return folder
}

var dropRules = []rule{
	{"files are dropped on a zone, wherever its listener is", func(t *trial) {
		folder := t.uploadFolder()
		t.open(`<div id=own>Own</div><div class=z style="cursor:pointer">Delegated</div><div id=deaf>Deaf</div><div id=lazy>Lazy</div><script>
			const over = (e) => e.preventDefault(), took = async (e) => { e.preventDefault(); e.stopPropagation(); const [f] = e.dataTransfer.files;
				say(e.target.textContent + ' ' + f.name + ' ' + (e.dataTransfer.items[0].webkitGetAsEntry().isDirectory || await f.text())) };
			own.ondragover = lazy.ondragover = over; own.ondrop = deaf.ondrop = took; lazy.ondrop = (e) => { e.stopPropagation(); say('left') };
			ondragover = (e) => e.target.className && over(e); ondrop = took</script>`)
		for _, name := range []string{"Own", "Delegated"} {
			t.see(t.s.Upload(t.ctx, t.ref(name), filepath.Join(folder, "a.txt")))
			t.said(name + " a.txt tea")
		}
		t.see(t.s.Upload(t.ctx, t.ref("Own"), folder))
		t.said("Own set true")
		t.fails(browser.ErrNotActionable, "does not take a drop")(t.s.Upload(t.ctx, t.ref("Deaf"), folder))
		t.see(t.s.Upload(t.ctx, t.ref("Lazy"), filepath.Join(folder, "a.txt")))
		t.said("left")
		t.quiet() // the browser has not opened the file
	}},
	{"a folder input takes a folder", func(t *trial) {
		folder := t.uploadFolder()
		t.open(`<input type=file aria-label=Files><input type=file webkitdirectory aria-label=Folder onchange="say([...files].map((f) => f.webkitRelativePath).sort())">`)
		t.fails(browser.ErrInvalidArgument, "not a folder")(t.s.Upload(t.ctx, t.ref("Files"), folder))
		t.fails(browser.ErrInvalidArgument, "takes a folder")(t.s.Upload(t.ctx, t.ref("Folder"), filepath.Join(folder, "a.txt")))
		t.see(t.s.Upload(t.ctx, t.ref("Folder"), folder))
		t.said("set/a.txt,set/deep/b.txt")
	}},
	{"a file picker that cannot be answered is told", func(t *trial) {
		t.onlyForDeclarers()
		t.open(`<button onclick="showOpenFilePicker().catch(() => {})">Open</button><p id=has><script>has.textContent = typeof showOpenFilePicker</script>`)
		if strings.Contains(t.view.String(), `"function"`) {
			t.click("Open")
			t.shows("Note: the page opened a file picker that cannot be answered")
		}
	}},
}
