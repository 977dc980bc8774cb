package inpage_test

import (
	"fmt"
	"strings"
)

// listOf returns a list of rows, each with a Delete button and the texts that | parts.
func listOf(rows ...string) string {
	return "<ul>" + strings.ReplaceAll(each(`<li><span>{}</span> <button>Delete</button>`, rows...), "|", "</span> <span>") + "</ul>"
}

// rewrite returns a script that puts other texts into the first row of a listOf.
func rewrite(row string) string {
	return fmt.Sprintf(`%q.split('|').forEach((text, i) => { $('li').children[i].textContent = text; })`, row)
}

// changing returns a page on which a script runs by itself, and then the first Delete is pressed.
func changing(html, script, outcome string) page {
	return tells(html, outcome).after(meanwhile(script), click("Delete"))
}

// pressedTwice returns a page on which a press runs a script, and the first Delete is pressed twice.
func pressedTwice(html, script, outcome string) page {
	return tells(html+`<script>onclick = () => {`+script+`}</script>`, outcome).after(click("Delete"), click("Delete"))
}

// retitle puts another text into the page's first b element.
const retitle = `$('b').textContent = 'Oolong'`

const ranks = `<ul><li>1 <b>Assam</b> <button aria-label=Delete></button><li>2 <b>Sencha</b> <button aria-label=Delete></button></ul>`

var orders = listOf("Order 101|Unpaid", "Order 102|Sent")

// The guesses of snapshot/rows.js.
var rowGuesses = []guess{
	{"a ref ends when its row shows something else",
		changing(orders, rewrite("Order 111|Unpaid"), gone),
		changing(orders, `$('li + li span').textContent = 'Order 112'`, done)},
	{"or when its control moves to another row",
		changing(orders, `$('li + li').append($('button'))`, gone),
		changing(orders, `$('ul').append($('li'))`, done)},
	{"an item of a list or a table is a row, even alone",
		changing(`<table><tr><td><b>Assam</b><td><button>Delete</button></table>`, retitle, gone),
		changing(`<div><b>Assam</b> <button>Delete</button></div>`, retitle, done)},
	{"so is an element with such a role",
		changing(`<div role=treeitem><b>Assam</b> <button>Delete</button></div>`, retitle, gone),
		changing(`<div role=toolbar><b>Assam</b> <button>Delete</button></div>`, retitle, done)},
	{"so is each of like siblings that have look-alike controls",
		changing(each(`<div><b>{}</b> <button>Delete</button></div>`, teas[:2]...), retitle, gone),
		changing(`<header><b>Assam</b> <button>Delete</button></header><footer>Sencha <button>Delete</button></footer>`, retitle, done)},
	{"a row may be some levels above its control",
		changing(each(`<div><b>{}</b>`+nested(5, `<button>Delete</button>`)+`</div>`, teas[:2]...), retitle, gone),
		changing(`<ul><li><b>Assam</b>`+nested(10, `<button>Delete</button>`)+`</ul>`, retitle, done)},
	{"an item with no text but its control's, or only signs, is passed over for the row around it",
		changing(`<ul><li><b>Assam</b><ul><li>· <button aria-label=Delete>×</button></ul></ul><ul><li><i>Sencha</i><ul><li><button>Remove</button></ul></ul>`, retitle, gone),
		changing(`<ul><li><b>Assam</b><ul><li>Tin <button>Delete</button></ul></ul>`, retitle, done)},
	{"so is one with only its control's words",
		changing(`<ul><li><b>Assam</b><ul><li><button>Delete</button></ul></ul>`, retitle, gone),
		changing(`<ul><li><b>Assam</b><ul><li><button>Delete</button> the tin</ul></ul>`, retitle, done)},
	{"a control whose name leaves out what it says is its own row",
		changing(each(`<button aria-label=Delete><b>{}</b></button>`, teas[:2]...), retitle, gone),
		changing(`<button aria-label=Delete><b>Assam</b></button>`, retitle, done)},
	{"one that is named by what it says is not",
		changing(`<ul><li><b>Assam</b> <button>Delete</button> <button>Delete</button></ul>`, retitle, gone),
		changing(`<div><b>Assam</b> <button>Delete</button> <button>Delete</button></div>`, retitle, done)},
	{"a row that is clickable is its own row",
		tells(`<ul><li class=hand><b>Assam</b> <button>Buy</button></ul>`, gone).after(meanwhile(retitle), click("listitem")),
		tells(`<article class=hand><b>Assam</b> <button>Buy</button></article>`, done).after(meanwhile(retitle), click("article"))},
	{"a link is known by its target, if it has look-alikes",
		changing(times(2, `<a href="#order-{}">Delete</a>`), `$('a').href = '#order-3'`, gone),
		changing(`<a href="#order-1">Delete</a>`, `$('a').href = '#order-3'`, done)},
	{"a link that a script handles is known by its row",
		changing(each(`<p><b>{}</b> <a href="#!">Delete</a>`, teas[:2]...), retitle, gone),
		changing(each(`<p><b>{}</b> <a href="#{}">Delete</a>`, teas[:2]...), retitle, done)},
	{"what a person edits is no part of a row's text",
		changing(`<ul><li><div contenteditable><b>Assam</b></div><textarea>Tin</textarea> each <button>Delete</button></ul>`, retitle+`; $('textarea').textContent = 'Bag'`, done),
		changing(`<ul><li><div><b>Assam</b></div> each <button>Delete</button></ul>`, retitle, gone)},
	{"nor is an icon's",
		changing(`<ul><li><svg width=9 height=9><title>Offline</title></svg> Ada <button>Delete</button></ul>`, `$('svg title').textContent = 'Online'`, done),
		changing(`<ul><li><x-name><template shadowrootmode=open><slot></slot></template><b>Ada</b></x-name> <button>Delete</button></ul>`, retitle, gone)},
	{"only a row's first texts count",
		changing(listOf("Tea|a|b|c|d|e|f|g|1 min ago", "Tea|a|b|c|d|e|f|g|5 min ago"), rewrite("Tea|a|b|c|d|e|f|g|2 min ago"), done),
		changing(listOf("Tea|black|India|Assam", "Tea|black|India|Nilgiri"), rewrite("Tea|black|India|Darjeeling"), gone)},
	{"a row's key is as much of its start as no other row has",
		changing(listOf("Tea 1|Red", "Tea 1|Blue", "Tea 2|Red"), rewrite("Tea 1|Green"), gone),
		changing(listOf("ACME|10.25", "GLOBEX|3.10"), rewrite("ACME|11.50"), done)},
	{"a number is apart from the words around it",
		changing(listOf("Apples: 3", "Pears: 3"), rewrite("Apples: 4"), done),
		changing(listOf("Lot 21", "Lot 22"), rewrite("Lot 217"), gone)},
	{"the key of a row alone is a phrase and a number",
		changing(listOf("Order 101|Unpaid"), rewrite("Order 111|Unpaid"), gone),
		changing(listOf("Order 101|Unpaid"), rewrite("Order 101|Paid"), done)},
	{"a key that ends in a number may be a rank, so the row's own first words count too",
		changing(listOf("1|Tea|40|Assam", "2|Tea|35|Sencha"), rewrite("1|Tea|40|Oolong"), gone),
		changing(listOf("1|Tea|40|Assam", "2|Tea|35|Sencha"), rewrite("1|Teas|41|Assam"), done)},
	{"a key of words needs no more",
		changing(listOf("Ada|Online", "Bob|Away"), rewrite("Ada|Busy"), done),
		changing(listOf("Ada|Online", "Bob|Away"), rewrite("Cy|Online"), gone)},
	{"a row may change by a press on it",
		pressedTwice(orders, rewrite("Order 101|Paid"), done),
		changing(orders, rewrite("Order 101|Paid"), gone)},
	{"even in its key, if the rest is its own",
		pressedTwice(listOf("7|Assam", "5|Sencha"), rewrite("8|Assam"), done),
		pressedTwice(listOf("Order 103|Unpaid", "Order 102|Unpaid"), rewrite("Order 104|Unpaid"), gone)},
	{"but not in its key and the rest",
		pressedTwice(listOf("Order 103|Ada", "Order 102|Bob"), rewrite("Order 104|Cy"), gone),
		pressedTwice(listOf("Order 103|Ada", "Order 102|Bob"), rewrite("Order 104|Ada"), done)},
	{"nor into what another row said under its rank",
		pressedTwice(listOf("1|Assam", "2|Sencha"), rewrite("1|Sencha"), gone),
		pressedTwice(listOf("1|Assam", "2|Sencha"), rewrite("1|Assam, deleted"), done)},
	{"a rank alone, beside a field for the title, is no other row's",
		pressedTwice(ranks, `$('li').querySelector('b')?.replaceWith(add('<input>'))`, done),
		changing(ranks, `$('b').remove()`, gone)},
	{"a press does not turn a row into another whole",
		pressedTwice(listOf("Ada|to Bob|from Cy", "Bob|from Cy|to Bob"), rewrite("Bob|from Cy|to Bob"), gone),
		pressedTwice(listOf("Ada|to Bob|from Cy", "Bob|from Cy|to Bob"), rewrite("Dee|from Cy|to Bob"), done)},
}

const countdown = `<button>Resend in 30</button>`

// renamed is a step that gives the first button some names in turn, with no action as their cause.
func renamed(names ...string) step {
	return meanwhile(each(`$('button').textContent = '{}'; await new Promise((next) => setTimeout(next));`, names...))
}

// The guesses of snapshot/drift.js and snapshot/resolve.js.
var identityGuesses = []guess{
	{"a ref outlives a name whose digits have changed twice by themselves",
		tells(countdown, done).after(renamed("Resend in 29", "Resend in 28"), click("button")),
		tells(countdown, gone).after(renamed("Resend in 29"), click("button"))},
	{"the brackets and colons of a count go with its digits",
		tells(`<button>Resend (1:01)</button>`, done).after(renamed("Resend (1:00)", "Resend (59)", "Resend"), click("button")),
		tells(countdown, gone).after(renamed("Resend in 29", "Resend in 28", "Cancel in 27", "Cancel in 26", "Cancel in 25"), click("button"))},
	{"a change of words starts the count afresh",
		tells(countdown, gone).after(renamed("Resend in 29", "Resend in 28", "Sent", "Resend in 60"), click("button")),
		tells(countdown, done).after(renamed("Sent", "Resend in 60", "Resend in 59", "Resend in 58"), click("button"))},
	{"a name that is written again unchanged has not changed",
		tells(countdown, gone).after(renamed("Resend in 30", "Resend in 30", "Resend in 29"), click("button")),
		tells(countdown, done).after(renamed("Resend in 29", "Resend in 29", "Resend in 28"), click("button"))},
	{"changes that an action causes do not count",
		tells(`<button>Delete order 1</button><a href="#" onclick="$('button').textContent = 'Delete order ' + ++n">Next order</a><script>n = 1</script>`, gone).
			after(click("link"), click("link"), look("order"), click("link"), click("button")),
		tells(countdown+`<a href="#" onclick="$('button').textContent = 'Resend in 27'">Next</a>`, done).
			after(renamed("Resend in 29", "Resend in 28"), click("Next"), click("button"))},
	{"a name that has stood still for long, and then changes in an action, is no countdown",
		tells(`<button>Pay 10</button><a href="#" onclick="$('button').textContent = 'Pay 90'">Add</a>`, gone).
			after(renamed("Pay 11", "Pay 12"), meanwhile(`await new Promise((next) => setTimeout(next, 3100))`), click("Add"), click("button")),
		tells(`<button>Pay 10</button>`, done).
			after(renamed("Pay 11", "Pay 12"), meanwhile(`await new Promise((next) => setTimeout(next, 3100))`), renamed("Pay 13"), click("button"))},
	{"a text's ref holds while its line has the node's words",
		tells(`<p>Read the <b>terms</b> first`, done).after(look("terms"), click("text")),
		tells(`<p>Read the <b>terms</b> first`, gone).after(look("terms"), meanwhile(`$('p').firstChild.data = 'Accept the '`), click("text"))},
}
