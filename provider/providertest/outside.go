package providertest

import (
	"os"
	"path/filepath"
	"strings"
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
