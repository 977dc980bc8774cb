package providertest

import (
	"slices"
	"strings"

	"github.com/browser/browser"
)

// effects are scripts that end by calling done, each in a way that must be waited for.
var effects = map[string]string{
	"a fetch":                     `fetch('/slow?ms=300').then((r) => r.text()).then(done)`,
	"an XMLHttpRequest":           `const x = new XMLHttpRequest(); x.onreadystatechange = () => x.readyState === 4 && setTimeout(done, 99); x.open('GET', '/slow?ms=200'); x.send()`,
	"a request that replaces one": `const old = new XMLHttpRequest(); old.open('GET', '/hang'); old.send(); old.abort(); fetch('/slow?ms=200').then(done)`,
	"a long debounce":             `setTimeout(done, 1600)`,
	"queries to one URL":          `for (let i = 0; i < 5; i++) await fetch('/slow?ms=250', {method: 'POST', body: new URLSearchParams({query: i})}); done()`,
	"a timer":                     `setTimeout(done, 800)`,
	"a chain":                     `const sleep = (ms) => new Promise((r) => setTimeout(r, ms)); await sleep(400); await fetch('/slow?ms=200'); await sleep(400); await fetch('/slow?ms=201'); done()`,
	"chained debounces":           `const later = (f) => () => setTimeout(() => f(), 400); later(later(() => fetch('/slow?ms=300').then(done)))()`,
	"pages of results":            `for (let page = 0; page < 4; page++) await (await fetch('/slow?ms=250&page=' + page)).text(); done()`,
	"a dynamic import":            `await import('/slow?ms=200&as=.js&body=' + encodeURIComponent('import "/slow?ms=200&as=.js"')); done()`,
	"a script element":            `document.head.append(Object.assign(document.createElement('script'), {src: '/slow?ms=200&as=.js', onload: done}))`,
	"slices by message":           `const c = new MessageChannel(); let n = 90; c.port1.onmessage = () => { for (const t = Date.now(); Date.now() - t < 9;); n-- ? c.port2.postMessage(0) : done() }; c.port2.postMessage(0)`,
	"slices by frame":             `let n = 80; (function slice() { document.body.append(document.createElement('i')); n-- ? requestAnimationFrame(slice) : done() })()`,
	"an interval of one":          `const id = setInterval(() => { clearInterval(id); done() }, 300)`,
	"a transition":                `b.ontransitionend = done; b.style.transition = 'opacity .3s'; b.offsetTop; b.style.opacity = .5`,
	"a watched colour":            `b.ontransitionend = done; b.style.transition = 'color .3s'; b.offsetTop; b.style.color = 'red'`,
	"an animation":                `await b.animate({translate: '9px'}, 300).finished; done()`,
	"a view transition":           `document.startViewTransition(() => fetch('/slow?ms=99').then(done))`,
	"a worker":                    `const w = new Worker('data:text/javascript,onmessage=()=>setTimeout(()=>postMessage(1),60)'); w.onmessage = done; w.postMessage(1)`,
	"a database":                  `const r = indexedDB.open('d'); r.onupgradeneeded = () => r.result.createObjectStore('s'); r.onsuccess = () => r.result.transaction('s').objectStore('s').get(1).onsuccess = done`,
	"a route":                     `onhashchange = () => fetch('/slow?ms=200').then(done); location.hash = 'next'`,
	"a step back":                 `history.pushState(1, '', '/next'); onpopstate = () => fetch('/slow?ms=99').then(done); history.back()`,
	"a message to itself":         `let n = 50; onmessage = () => n-- ? postMessage(0) : setTimeout(done, 99); postMessage(0)`,
	"a cache":                     `const c = await caches.open('c'); for (let i = 0; i < 9; i++) { await c.put('/' + i, new Response('x')); await c.match('/' + i) } done()`,
	"the cookie store":            `for (let i = 0; i < 30; i++) { await cookieStore.set('a', i); await cookieStore.get('a') } done()`,
	"a lock":                      `for (let i = 0; i < 30; i++) await navigator.locks.request('l', () => navigator.permissions.query({name: 'camera'})); done()`,
	"a picture's encoding": `const c = Object.assign(document.createElement('canvas'), {width: 2000, height: 2000}); c.getContext('2d').fillRect(0, 0, 9, 9);
		c.toBlob(async (blob) => { await createImageBitmap(blob); await Object.assign(new Image(), {src: URL.createObjectURL(blob)}).decode(); done() })`,
	"a body that it loops over":     `for await (const chunk of (await fetch('/trickle')).body); done()`,
	"a body that it pipes":          `await (await fetch('/trickle')).body.pipeTo(new WritableStream()); done()`,
	"a font":                        `document.fonts.add(new FontFace('x', 'url(/slow?ms=200)')); await document.fonts.load('9px x').catch(() => {}); done()`,
	"a page that sends it on":       `location = '/slow?body=' + encodeURIComponent('<meta http-equiv=Refresh content="1; URL=/slow?body=said+done">')`,
	"a scroll":                      `onscroll = () => setTimeout(done, 99); document.body.style.height = '9000px'; scrollTo(0, 900)`,
	"an observer of a later change": `let first = true; new ResizeObserver(() => first ? (first = false, setTimeout(() => b.style.width = '200px')) : fetch('/slow?ms=99').then(done)).observe(b)`,
	"an observer":                   `new IntersectionObserver(() => fetch('/slow?ms=99').then(done)).observe(b)`,
	"a late navigation":             `setTimeout(() => location = '/slow?ms=300&body=said+done', 200)`,
	"a cross-site hop":              `location = '/redirect?to={{other}}/slow?body=said%2Bdone'`,
	"a frame that it adds":          `document.body.append(Object.assign(document.createElement('iframe'), {src: '{{other}}/slow?ms=200&body=said+done'}))`,
}

func button(script string) string {
	return `<button id=b>Go</button><script>const done = () => say('done'); b.onclick = async () => {` + script + `}</script>`
}

var waitRules = []rule{
	{"typing waits for a debounce", func(t *trial) {
		t.open(`<input aria-label=Search oninput="clearTimeout(window.w); w = setTimeout(() => fetch('/slow?ms=99').then(() => say(this.value)), 300)">`)
		t.see(t.s.Type(t.ctx, t.ref("Search"), "tea"))
		t.said("tea")
	}},
	{"a click waits for an observer of size beside a frame loop", func(t *trial) {
		t.open(button(`window.clicked = true; setTimeout(() => b.style.width = '200px', 50)`) + `<script>
			new ResizeObserver(() => window.clicked && setTimeout(done, 300)).observe(b);
			(function draw() { requestAnimationFrame(draw) })()</script>`)
		t.click("Go")
		t.said("done")
	}},
	{"a click waits for the events of a frame that a busy background timer held up", func(t *trial) {
		t.open(button(`window.due = true; setTimeout(() => b.title = 'Gone', 300)`) + `<div style="height: 9000px"></div><script>
			const spin = (ms) => { for (const t = Date.now(); Date.now() - t < ms;); };
			onscroll = () => setTimeout(done, 600);
			setInterval(() => { if (window.due) { due = false; spin(40); scrollTo(0, 900); spin(40) } }, 100)</script>`)
		t.click("Go")
		t.said("done")
	}},
	{"a click does not wait for the observer of what resizes in every frame", func(t *trial) {
		t.open(`<button>Go</button><p id=p>Pulse</p><script>
			new ResizeObserver(() => setTimeout(() => p.title = Date.now(), 100)).observe(p);
			let n = 0; (function draw() { p.style.width = 100 + n++ % 50 + 'px'; requestAnimationFrame(draw) })()</script>`)
		t.click("Go")
		t.hides("pending")
	}},
	{"a load waits for what the page then starts", func(t *trial) {
		t.open(`<script>onload = () => setTimeout(async () => { await import('/slow?ms=150&as=.js'); await fetch('/slow?ms=150'); say('ready') }, 50)</script>`)
		t.said("ready")
	}},
	{"work in a cross-site frame is waited for", func(t *trial) {
		t.site.Add("/f", `<button onclick="setTimeout(() => fetch('/slow?ms=150').then(() => parent.postMessage('paid', '*')), 150)">Pay</button>`)
		t.open(`<iframe src="{{other}}/f"></iframe><script>onmessage = (e) => setTimeout(() => say(e.data), 150)</script>`)
		t.click("Pay")
		t.said("paid")
	}},
	{"what never ends is noted, and does not hold up the next action", func(t *trial) {
		t.open(button(`fetch('/hang')`) + `<button>Next</button>`)
		t.click("Go")
		t.shows(`Note: still pending after 5s: the request "GET /hang"`)
		t.click("Next")
		t.hides("pending")
	}},
	{"wait sees text come and go", func(t *trial) {
		t.open(`<p id=l>Loading</p><script>setTimeout(() => { l.remove(); say('late') }, 1300)</script>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said late", TextGone: "Loading"}))
		t.said("late")
		t.fails(browser.ErrActionTimeout, "never")(t.s.Wait(t.ctx, browser.WaitOptions{Text: "never", Time: 1e8}))
	}},
	{"the hook changes nothing that a page can rely on", func(t *trial) {
		t.open(``)
		t.equal(t.eval(`async () => [
				setTimeout.name, fetch.length, /native code/.test(setInterval), new XMLHttpRequest().constructor === XMLHttpRequest, WebSocket.OPEN,
				new (class extends MessageChannel { x = 1 })().x, await new Promise((r) => setTimeout(function (a) { r(this === window && a) }, 0, 'arg')),
				await fetch('http://[').catch((e) => e.name), await new Promise((r) => { onunhandledrejection = () => r('reported'); fetch('http://[') }),
				Object.keys(window).filter((key) => /hook|browser/i.test(key)).length, [10, 128].includes(Error.stackTraceLimit)].join()`),
			`"setTimeout,1,true,true,1,1,arg,TypeError,reported,0,true"`)
	}},
}

func waitsForEffects() (rules []rule) {
	for name, script := range effects {
		rules = append(rules, waitsFor(name, script))
	}
	return sorted(rules)
}

func waitsFor(name, script string) rule {
	return rule{"a click waits for " + name, func(t *trial) {
		// The page is busy with other things all along.
		t.open(button(script) + `<i id=c></i><script>setInterval(() => { c.title = Date.now(); fetch('/slow?ms=30') }, 200)</script>`)
		t.click("Go")
		t.said("done")
		t.hides("pending")
	}}
}

// noises never end, or not soon. Waiting for one would show as a note, or as "late".
var noises = map[string]string{
	"a clock":             `setInterval(() => b.title = Date.now(), 40)`,
	"a timer loop":        `(function tick() { b.title = Date.now(); setTimeout(tick, 100) })()`,
	"polling":             `for (;;) { await fetch('/slow?ms=20&t=' + Date.now()); await new Promise((r) => setTimeout(r, 150)) }`,
	"long polling":        `for (;;) await fetch('/slow?ms=100')`,
	"a frame loop":        `(function draw() { b.style.marginLeft = Date.now() % 2 + 'px'; requestAnimationFrame(draw) })()`,
	"a spinner":           `b.animate({opacity: .5}, {duration: 500, iterations: Infinity})`,
	"a stream":            `new EventSource('/hang')`,
	"beacons":             `navigator.sendBeacon('/hang'); fetch('/hang', {keepalive: true}); new Image().src = '/hang'`,
	"a toast's dismissal": `setTimeout(() => say('late'), 4000); b.animate({opacity: .5}, 4000).finished.then(() => say('late'))`,
}

func noise() (rules []rule) {
	for name, script := range noises {
		rules = append(rules, rule{"a click does not wait for " + name, func(t *trial) {
			t.open(button(script) + `<button>Next</button>`)
			for _, name := range []string{"Go", "Next"} {
				t.click(name)
				t.hides("pending", "late")
			}
		}})
	}
	return sorted(rules)
}

func sorted(rules []rule) []rule {
	slices.SortFunc(rules, func(a, b rule) int { return strings.Compare(a.name, b.name) })
	return rules
}
