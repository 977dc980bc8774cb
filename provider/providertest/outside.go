package providertest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
)

// outsideRules are about what a person would see the browser itself do.
var outsideRules = []rule{
	{"what the page asks of the browser is told, and the page goes on", func(t *trial) {
		t.onlyForAble()
		t.open(`<button onclick="print()">Print</button><a href="x-nobody:pay">Pay</a><button onclick="say('on')">Go</button>`)
		t.click("Print")
		t.shows("Note: the page opened the print dialog")
		t.click("Pay")
		t.shows(`Note: the page asks for another program to open "x-nobody:pay"`)
		t.click("Go")
		t.said("on")
		t.quiet()
	}},
	{"the answer to a form is reloaded without a question", func(t *trial) {
		t.onlyForAble()
		var sent atomic.Int32
		t.site.Handle("/basket", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = fmt.Fprint(w, r.Method, " ", sent.Add(1), `<button onclick="location.reload()">Again</button>`)
		})
		t.open(`<form method=post action=/basket><button>Add</button></form>`)
		t.click("Add")
		t.see(t.s.Reload(t.ctx))
		t.click("Again")
		t.shows("POST 3")
	}},
	{"XML and JSON show their source", func(t *trial) {
		t.onlyForAble()
		for kind, source := range map[string]string{"xml": `<tea kind="black"/>`, "json": `{"tea":"green"}`} {
			t.see(t.s.Navigate(t.ctx, t.site.Handle("/"+kind, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/"+kind)
				_, _ = fmt.Fprint(w, source)
			})))
			t.shows(strconv.Quote(source))
			t.quiet()
		}
	}},
	{"a player's own controls take a click", func(t *trial) {
		t.open(`<canvas id=c hidden></canvas><video id=v controls muted aria-label=Film onplay="say('playing')"></video>
			<script>v.srcObject = c.captureStream(); c.getContext('2d').fillRect(0, 0, 9, 9)</script>`)
		t.click("Film")
		t.hides("click again")
	}},
	{"no new tab is awaited where none opens", func(t *trial) {
		t.site.Add("/menu", `<a href="/slow?body=Shown" target=main>Beside</a>`)
		t.open(`<a href=/slow target=_blank>Help</a><dialog open><form method=dialog target=_blank><button>Close</button></form></dialog>
			<p style="height: 99px"></p><iframe src=/menu></iframe><iframe name=main></iframe><script>addEventListener('click', (e) => e.target.href && e.preventDefault())</script>`)
		for _, name := range []string{"Help", "Close", "Beside"} {
			t.click(name)
			t.quiet()
		}
		t.shows("Shown")
	}},
	{"a page may have variables with the names of the browser's", func(t *trial) {
		t.open(`<div id=d>Report</div><script>var performance = {}, navigation = {}, frames = 3, event, origin, screen; d.addEventListener('click', () => setTimeout(say, 50, 'late'))</script>`)
		t.click("Report")
		t.said("late")
		t.quiet()
	}},
	{"a passkey prompt is told", func(t *trial) {
		t.onlyForAble()
		t.open(`<script>const ask = (mediation) => navigator.credentials.get({mediation, publicKey: {challenge: new Uint8Array(9)}, signal: AbortSignal.abort()}).catch(() => {})</script>
			<button onclick="ask('conditional')">Offer</button><button onclick="ask()">Ask</button>`)
		t.click("Offer")
		t.quiet()
		t.click("Ask")
		t.shows("Note: the page waits for a passkey")
	}},
	{"a key of the browser's own is told, unless the page takes it", func(t *trial) {
		t.open(`<script>onkeydown = (e) => e.key !== 'F3'</script>`)
		t.see(t.s.Press(t.ctx, "", "F3"))
		t.quiet()
		t.see(t.s.Press(t.ctx, "", "Control+F4"))
		t.shows("use close_tab")
	}},
	{"a frame without scripts gets no errors from ours", func(t *trial) {
		t.site.Add("/mail", `<input type=checkbox aria-label=Seen>`)
		t.open(`<iframe sandbox=allow-same-origin src=/mail></iframe>`)
		t.quiet()
		t.click("Seen")
		t.shows("checked")
		t.quiet()
	}},
	{"the errors of a page that was left are not the next one's", func(t *trial) {
		t.site.Add("/next", `<script>console.error('new')</script>`)
		t.open(`<a href=/next onclick="console.error('old')">Next</a>`)
		t.click("Next")
		t.shows(`Note: new console error: "new"`)
	}},
}

// savingRules share the download folder.
var savingRules = []rule{
	{"a file that is saved through a picker is downloaded", func(t *trial) {
		t.open(`<p id=has></p><button onclick="save()">Save</button><script>has.textContent = typeof showSaveFilePicker; async function save() {
			const file = await showSaveFilePicker({suggestedName: 'picked.txt'}), out = await file.createWritable();
			await out.write('coffee and milk'); await out.truncate(6); await out.write({type: 'write', position: 0, data: new Blob(['t'])}); await out.seek(6);
			await new Blob(['s']).stream().pipeTo(out); say(await (await file.getFile()).text()) }</script>`)
		if !strings.Contains(t.view.String(), `"function"`) {
			return
		}
		t.click("Save")
		t.said("toffees")
		t.shows(`Note: downloaded "picked.txt"`)
		content, err := os.ReadFile(filepath.Join(t.config.DownloadDir, "picked.txt"))
		t.ok(err)
		t.equal(string(content), "toffees")
	}},
}
