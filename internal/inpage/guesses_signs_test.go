package inpage_test

// The notes by which a view tells what the script has made of a page.
const (
	toast      = "shown for a moment"
	busy       = "shows that it is busy"
	unanswered = "set a timer"
	noNote     = done + " \n"
)

// onSave returns a page on which Save is pressed, and runs a script.
func onSave(html, script string, parts ...string) page {
	return tells(`<button id=save>Save</button>`+html+`<script>$('#save').onclick = () => {`+script+`}</script>`, parts...).after(click("Save"))
}

// slow is like onSave, and the press also sets a timer that is too long to wait for.
// A note tells of that only while there is a sign that the effect is yet to come.
func slow(html, script, note string) page {
	return onSave(html, script+`; setTimeout(() => {}, 4990)`, note)
}

// briefly returns a script that adds some HTML for a moment.
func briefly(html string) string {
	return "const notice = add(`" + html + "`); setTimeout(() => notice.remove(), 900)"
}

func noticed(html string) page   { return onSave(``, briefly(html), toast) }
func unnoticed(html string) page { return onSave(``, briefly(html), noNote) }

// loading returns a page that polls, and is ready after a second. Only one that is taken for a loader is waited for.
func loading(html string) page {
	return tells(html+`<script>let polls = 0; setInterval(() => { if (++polls === 3) document.body.innerHTML = '<button>Ready</button>'; }, 300)</script>`, "Ready")
}

// loaded returns a page that polls for ever. If it is taken for a loader, the wait ends with a note.
func loaded(html string) page {
	return tells(html+`<script>setInterval(() => {}, 300)</script>`, noNote)
}

const (
	floating = `style="position: fixed; bottom: 0"`
	spinning = `<style>.spin { animation: spin 1s infinite steps(1); width: 9px; height: 9px } @keyframes spin { to { rotate: 1turn } }</style>`
)

// The guesses of watching/signs.js and progress.js.
var signGuesses = []guess{
	{"a page that has not changed has not answered",
		slow(``, ``, unanswered),
		slow(``, `say('Saved')`, noNote)},
	{"restyling what was pressed is no answer",
		slow(``, `$('#save').className = 'pressed'`, unanswered),
		slow(`<p>Draft`, `$('p').className = 'saved'`, noNote)},
	{"new content in what was pressed is one",
		slow(``, `$('#save').textContent = 'Saved'`, noNote),
		slow(``, `$('#save').style.color = 'grey'`, unanswered)},
	{"an attribute that nobody sees is none",
		slow(`<time>Today</time>`, `for (const name of ['title', 'id', 'tabindex', 'datetime']) $('time').setAttribute(name, 1)`, unanswered),
		slow(`<time>Today</time>`, `$('time').hidden = true`, noNote)},
	{"nor is a change of what changes by itself",
		slow(`<p>12:00`, `$('p').textContent = '12:02'`, unanswered).after(meanwhile(`$('p').textContent = '12:01'`), click("Save")),
		slow(`<p>12:00`, `$('p').textContent = '12:02'`, noNote)},
	{"a container is not such a ticker",
		slow(`<ul></ul>`, `add('<li>Saved', $('ul'))`, noNote).after(meanwhile(`add('<li>Loaded', $('ul'))`), click("Save")),
		slow(`<p>12:00`, `$('p').firstChild.data = '12:02'`, unanswered).after(meanwhile(`$('p').firstChild.data = '12:01'`), click("Save"))},
	{"nor is what was one of many changes",
		slow(times(9, `<p>-`), `$('p').textContent = 'Saved'`, noNote).after(meanwhile(`for (const p of document.querySelectorAll('p')) p.textContent = 'Loaded'`), click("Save")),
		slow(times(3, `<p>0`), `$('p').textContent = 2`, unanswered).after(meanwhile(`for (const p of document.querySelectorAll('p')) p.textContent = 1`), click("Save"))},
	{"a page takes up typed text after a pause, though it has answered",
		tells(`<input oninput="say('1 word'); setTimeout(() => {}, 4990)">`, unanswered).after(fill("textbox", "tea")),
		tells(`<input type=checkbox oninput="say('1 ticked'); setTimeout(() => {}, 4990)">`, noNote).after(click("checkbox"))},

	{"an element that is marked as busy says that the page is at work",
		slow(`<main>Draft</main>`, `$('main').ariaBusy = true`, busy),
		slow(`<main>Draft</main>`, `$('main').ariaBusy = false`, noNote)},
	{"so does a progress bar with no value",
		slow(``, `add('<progress></progress>')`, busy),
		slow(``, `add('<progress value=1></progress>')`, noNote)},
	{"or with that role, if it shows",
		slow(``, `add('<div role=progressbar></div>')`, busy),
		slow(``, `add('<div role=progressbar hidden></div>')`, noNote)},
	{"however much else has changed",
		slow(times(50, `<p></p>`), `for (const p of document.querySelectorAll('p')) p.append(1); add('<div><progress></progress></div>')`, busy),
		slow(`<progress></progress>`, `say('Saved')`, noNote)},
	{"so does a bar that is at its start",
		slow(`<progress value=1></progress>`, `$('progress').value = 0`, busy),
		slow(``, `add('<div role=progressbar aria-valuenow=30></div>')`, noNote)},
	{"or keeps moving",
		slow(`<progress value=0></progress>`, `$('progress').value = .3; setTimeout(() => $('progress').value = .6, 900)`, busy),
		slow(`<progress value=0></progress>`, `$('progress').value = .3`, noNote)},
	{"so does a short text that ends with dots",
		slow(``, `say('Einen Moment… 40%')`, busy),
		slow(``, `say('`+prose(61)+`..')`, noNote)},
	{"or a picture whose name does",
		slow(``, `add('<svg aria-label="Läuft..." width=9 height=9></svg>')`, busy),
		slow(``, `add('<button aria-label="Drucken..."></button>')`, noNote)},
	{"or a cursor that waits",
		slow(`<main>Draft</main>`, `$('main').style.cursor = 'progress'`, busy),
		slow(`<main>Draft</main>`, `$('main').style.cursor = 'text'`, noNote)},
	{"a few new words may say that work has begun, in any language",
		onSave(``, `say('保存中'); setTimeout(() => {}, 2900)`, unanswered),
		onSave(``, `say('`+prose(61)+`'); setTimeout(() => {}, 2900)`, noNote)},
	{"but not a count",
		onSave(`<p>1 item`, `$('p').textContent = '2 item'; setTimeout(() => {}, 2900)`, noNote),
		onSave(`<p>1 item`, `$('p').textContent = 'Save'; setTimeout(() => {}, 2900)`, unanswered)},
	{"nor one of many changes",
		onSave(times(9, `<p>-`), `for (const p of document.querySelectorAll('p')) p.textContent = 'Tea'; setTimeout(() => {}, 2900)`, noNote),
		onSave(`<p>-`, `$('#save').textContent = 'Speichern'; $('p').hidden = true; setTimeout(() => {}, 2900)`, unanswered)},
	{"nor a toast",
		onSave(``, "add(`<div "+floating+">Gespeichert</div>`); setTimeout(() => {}, 2900)", noNote),
		onSave(`<div `+floating+`>Draft <b></b></div>`, `$('b').textContent = 'Speichern'; setTimeout(() => {}, 2900)`, unanswered)},
	{"the dots of a command in a menu or of a link say nothing",
		slow(`<div role=menu></div><a href=/more></a>`, `add('<div>Print…</div>', $('[role=menu]')); $('a').textContent = 'More…'`, noNote),
		slow(`<div role=status></div>`, `add('<div>Printing…</div>', $('[role=status]'))`, busy)},
	{"nor those of what holds one",
		slow(``, `add('<div><a href=/more>More…</a></div>')`, noNote),
		slow(``, `add('<div><b>Printing…</b></div>')`, busy)},
	{"a sign that has gone says nothing",
		slow(``, briefly(`<p>Saving…</p>`), noNote),
		slow(``, `say('Saving…'); setTimeout(() => say('Checked'), 100)`, busy)},
	{"a pressed button that is turned off, with no other answer, is a sign",
		slow(``, `$('#save').disabled = true`, busy),
		slow(``, `$('#save').disabled = true; say('Saved')`, noNote)},
	{"so is an endless animation that the action starts",
		slow(spinning, `add('<div class=spin></div>')`, busy),
		slow(spinning+`<div class=spin></div>`, `say('Saved')`, noNote)},
	{"but not a caret, where the cursor is for text",
		slow(spinning+`<main style="cursor: text"></main>`, `add('<div class=spin></div>', $('main'))`, noNote),
		slow(spinning+`<main style="cursor: wait"></main>`, `add('<div class=spin></div>', $('main'))`, busy)},
	{"nor one beside an editable region",
		slow(spinning+`<main><div contenteditable=true></div></main>`, `add('<div class=spin></div>', $('main'))`, noNote),
		slow(spinning+`<main><section><div contenteditable=true></div></section></main>`, `add('<div class=spin></div>', $('main'))`, busy)},

	{"a live region that comes and goes is told of",
		noticed(`<div role=status>Draft kept</div>`),
		unnoticed(`<div>Draft kept</div>`)},
	{"so is what floats over the page",
		noticed(`<div ` + floating + `>Draft kept</div>`),
		onSave(``, "add(`<div "+floating+">Draft kept</div>`)", noNote)},
	{"but not a bar, a dialog or a form that floats",
		onSave(``, each(`{`+briefly(`{}`)+`}`, `<nav `+floating+`>Home</nav>`, `<div role=tooltip `+floating+`>Keeps it</div>`, `<div `+floating+`>Name <input></div>`), noNote),
		noticed(`<div role=alert ` + floating + `>Draft kept <input type=button value=Undo></div>`)},
	{"nor the splash screen of a new page",
		tells(`<p>Shop<script>setTimeout(() => {`+briefly(`<div `+floating+`>Acme</div>`)+`}, 900)</script>`, noNote),
		tells(`<p>Shop<script>setTimeout(() => {`+briefly(`<div role=alert>Signed out</div>`)+`}, 900)</script>`, toast)},
	{"a notice may begin a few levels above a change",
		onSave(`<div role=status>`+nested(2, `<p></p>`)+`</div>`, `$('p').textContent = 'Draft kept'; setTimeout(() => $('p').remove(), 900)`, toast),
		onSave(`<div `+floating+`>`+nested(6, `<p></p>`)+`</div>`, `$('p').textContent = 'Draft kept'; setTimeout(() => $('p').remove(), 900)`, noNote)},
	{"or within a small one",
		noticed(`<div><div role=alert>Draft kept</div></div>`),
		unnoticed(`<div><div role=status>61 results</div>` + times(61, `<p>Tea {}</p>`) + `</div>`)},
	{"a long text is no notice",
		unnoticed(`<div role=status>` + prose(301) + `</div>`),
		noticed(`<div role=status>` + prose(200) + `</div>`)},
	{"nor is one of many elements",
		unnoticed(`<div aria-live=polite>May ` + times(61, `<b>{}</b>`) + `</div>`),
		noticed(`<div aria-live=polite>May ` + times(9, `<b>{}</b>`) + `</div>`)},
	{"nor what is for screen readers alone",
		unnoticed(`<div role=status class=unseen>Draft kept</div>`),
		noticed(`<output>Draft kept</output>`)},
	{"nor a text with no letter",
		unnoticed(`<div role=status>40%</div>`),
		noticed(`<div role=status>40% off</div>`)},
	{"nor one that only says that something is under way",
		unnoticed(`<div role=status>Saving…</div>`),
		noticed(`<div role=status>Saved</div>`)},
	{"nor one that the last view had",
		onSave(`<div role=alert>Card declined</div>`, `$('div').className = 'fading'; setTimeout(() => $('div').remove(), 900)`, noNote),
		onSave(`<div role=alert>Card declined</div>`, `$('div').textContent = 'Card accepted'; setTimeout(() => $('div').remove(), 900)`, toast)},
	{"a notice whose numbers change is told of once",
		onSave(`<output></output>`, `$('output').value = 'Undo in 2'; setTimeout(() => { $('output').value = 'Undo in 1'; setTimeout(() => $('output').remove(), 400); }, 900)`, `"Undo in 2"`, `!"Undo in 1"`),
		onSave(`<output></output>`, `$('output').value = 'Draft kept'; setTimeout(() => { $('output').value = 'Mail sent'; setTimeout(() => $('output').remove(), 900); }, 900)`, `"Draft kept"`, `"Mail sent"`)},
	{"and has not gone while it counts",
		onSave(`<output></output>`, `$('output').value = '9 results'; setTimeout(() => { $('output').value = '12 results'; }, 900)`, noNote),
		onSave(`<output></output>`, `$('output').value = '9 results'; setTimeout(() => { $('output').value = 'No results'; }, 900)`, toast)},
	{"nor has one that is drawn anew",
		onSave(``, briefly(`<output>Draft kept</output>`)+`; setTimeout(() => add('<output>Draft kept</output>'), 900)`, noNote),
		onSave(``, briefly(`<output>Draft kept</output>`)+`; setTimeout(() => add('<output>Mail sent</output>'), 900)`, toast)},
	{"nor one that is now part of a longer",
		onSave(``, briefly(`<output>Draft kept</output>`)+`; setTimeout(() => add('<output>Draft kept and shared</output>'), 900)`, noNote),
		onSave(``, briefly(`<output>Draft kept</output>`)+`;{`+briefly(`<output>Draft kept and shared</output>`)+`}`, `"Draft kept"`)},

	{"a new page that shows nothing is a loader",
		loading(`<div id=app></div>`),
		loaded(`<img alt="" width=90 height=90>`)},
	{"so is one that says only that it is under way",
		loading(`<p>Loading…`),
		loaded(`<p>` + prose(61))},
	{"a few words may say so too, and are told of",
		tells(`<p>Wird geladen<script>setInterval(() => {}, 300)</script>`, "only a few words"),
		loaded(`<p>12:00`)},
	{"or has an endless animation",
		loading(spinning + `<p>Acme<div class=spin></div>`),
		loaded(spinning + `<p>` + prose(121) + `<div class=spin></div>`)},
	{"or a progress bar",
		loading(`<p>Acme <progress></progress>`),
		loaded(`<p>Acme <progress></progress><svg>` + times(400, `<circle cx={} r=1 />`) + `</svg>`)},
	{"but not one with a control that shows",
		loaded(`<p>Loading… <button></button>`),
		loading(`<p>Loading… <button hidden>Retry</button>`)},
	{"nor one with a canvas, a video or a frame",
		loaded(`<canvas></canvas>`),
		loading(`<canvas hidden></canvas>`)},
	{"nor a frame's own page",
		tells(`<p>Shop <iframe srcdoc="<script>setInterval(() => {}, 300)</script>"></iframe>`, noNote),
		loading(`<iframe hidden></iframe>`)},
}
