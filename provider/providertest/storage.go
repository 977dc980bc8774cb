package providertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

const openDatabase = `const done = (r) => new Promise((ok, fail) => { r.onsuccess = () => ok(r.result); r.onerror = () => fail(r.error) });
	const opening = indexedDB.open('app', 3);`

func stateWithDatabase(origin, records string) *browser.State {
	return &browser.State{Origins: []browser.OriginState{{Origin: origin, IndexedDB: []json.RawMessage{
		json.RawMessage(`{"name": "app", "version": 3, "stores": [{"name": "s", "autoIncrement": false, "indexes": [], "records": [` + records + `]}]}`),
	}}}}
}

var indexedDBRules = []rule{
	{"IndexedDB is saved and restored, and what is not is named", func(t *trial) {
		t.onlyForDeclarers()
		t.open(`<iframe src="{{other}}/slow"></iframe>`)
		t.eval(`(async () => {` + openDatabase + `opening.onupgradeneeded = () => {
			const odd = {at: new Date(5), bytes: new Uint16Array([1, 2, 3]).subarray(1), map: new Map([[1n, new Set([NaN])]]), half: '\ud800', none: undefined};
			odd.self = odd;
			const s = opening.result.createObjectStore('s');
			s.put(odd, new Date(7)); s.put(null, 0); s.put([new Blob(['b']), new File(['e'], 'f.txt', {type: 'a/b', lastModified: 9})], 'blob'); s.put(new DOMPoint(), 'point');
			const users = opening.result.createObjectStore('users', {keyPath: ['a', 'b']});
			users.createIndex('tags', 'tags', {multiEntry: true});
			users.put({a: 1, b: 2, tags: ['x', 'y']});
		}; await done(opening)})()`)
		state, err := t.s.State(t.ctx)
		t.ok(err)
		if t.gaps.meet(provider.IndexedDB) {
			t.contains(fmt.Sprint(state.Omitted), "any IndexedDB")
			return
		}
		t.equal(fmt.Sprint(state.Omitted), "[the records with a DOMPoint in the store s of the IndexedDB app of "+t.site.URL+"]")
		t.look()
		t.quiet()
		path := filepath.Join(t.TempDir(), "state.json")
		t.ok(state.WriteFile(path))
		state, err = browser.ReadState(path)
		t.ok(err)
		t.newSession("restored", &browser.SessionOptions{State: state})
		unvisited, err := t.s.State(t.ctx)
		t.ok(err)
		t.equal(len(unvisited.Origins), 1)
		t.open(``)
		t.shows("Note: the login state was restored without", "DOMPoint")
		requests, _, err := t.s.Network(t.ctx)
		t.ok(err)
		t.equal(len(requests), 1)
		t.equal(t.eval(`(async () => {`+openDatabase+`const tx = (await done(opening)).transaction(['s', 'users']), s = tx.objectStore('s');
			const odd = await done(s.get(new Date(7))), user = await done(tx.objectStore('users').index('tags').getKey('y'));
			const [blob, file] = await done(s.get('blob'));
			return [+odd.at, odd.bytes, [...odd.map.get(1n)], odd.half === '\ud800', 'none' in odd, odd.self === odd, await done(s.get(0)) === null, user,
				await blob.text(), await file.text(), file.name, file.type, file.lastModified].join(' ')})()`),
			`"5 2,3 NaN true true true true 1,2 b e f.txt a/b 9"`)
	}},
	{"IndexedDB that the browser refuses is named", func(t *trial) {
		for records, why := range map[string]string{
			`{"key": 1, "valueEncoded": {"new": 1}}`:         "unknown encoding",
			`{"key": 1, "value": 1}, {"key": 1, "value": 2}`: "ConstraintError",
		} {
			t.fails(browser.ErrInvalidArgument, `IndexedDB "app"`, why)(
				t.browser.Session(t.ctx, t.Name()+why, &browser.SessionOptions{State: stateWithDatabase(t.site.URL, records)}))
		}
	}},
}

var lastingRules = []rule{
	{"what can no longer be saved of an IndexedDB stays as it was", func(t *trial) {
		t.onlyForDeclarers()
		t.newSession("changing", &browser.SessionOptions{State: stateWithDatabase(t.site.URL, `{"key": 1, "value": "first"}, {"key": 2, "value": "second"}`)})
		t.open(``)
		for _, c := range []struct{ change, has, omitted string }{
			{`s.put(new DOMPoint(), 1); s.put('renewed', 2); s.put(new Blob([new Uint8Array(13 << 20)]), 3)`, `"renewed"},{"key":1,"value":"first"}]`,
				"[the latest changes to the records with a DOMPoint in the store s of the IndexedDB app of " + t.site.URL + " the records with a Blob"},
			{`s.put('x'.repeat(17 << 20), 3)`, `"first"},{"key":2,"value":"second"}]`, "[the latest changes to the IndexedDB app of " + t.site.URL + " (it is larger than 16 MiB)]"},
		} {
			t.eval(`(async () => {` + openDatabase + `const s = (await done(opening)).transaction('s', 'readwrite').objectStore('s'); ` + c.change + `;
				await new Promise((ok) => { s.transaction.oncomplete = ok })})()`)
			state, err := t.s.State(t.ctx)
			t.ok(err)
			t.contains(fmt.Sprintf("%s %v", state.Origins, state.Omitted), c.has, c.omitted)
		}
	}},
	{"local storage keeps half a surrogate pair, and is read without the site's service worker", func(t *trial) {
		if t.lacks(provider.IndexedDB) {
			return
		}
		t.site.Handle("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, `onfetch = (e) => e.respondWith(new Response('<script>localStorage.clear()</script>', {headers: {'Content-Type': 'text/html'}}))`)
		})
		t.open(`<script>localStorage['k\udc00'] = '\ud83d\ufffd\ud83d\ude00'</script>`)
		t.eval(`navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready).then(() => 1)`)
		state, err := t.s.State(t.ctx)
		t.ok(err)
		path := filepath.Join(t.TempDir(), "state.json")
		t.ok(state.WriteFile(path))
		state, err = browser.ReadState(path)
		t.ok(err)
		t.newSession("restored", &browser.SessionOptions{State: state})
		t.open(``)
		t.equal(t.eval(`escape(Object.entries(localStorage).join())`), `"k%uDC00%2C%uD83D%uFFFD%uD83D%uDE00"`)
	}},
}
