package inpage_test

const (
	hiddenField = `<textarea aria-label=Code style="position: absolute; opacity: 0"></textarea>`
	drawnLine   = `<div style="cursor: text">let a</div>`
	// These are the views of drawnLine with a field that takes its keys, and with one that is apart from it.
	oneEditor = `textbox "Code" [multiline, value="let a"] *`
	twoThings = `textbox "Code" [multiline] *, text "let a"`
)

// drawn returns an editor that draws some lines itself.
func drawn(lines string) string {
	return `<div>` + hiddenField + `<div style="cursor: text; position: relative; min-height: 60px">` + lines + `</div></div>`
}

func editable(html string) string { return `<div contenteditable aria-label=Code>` + html + `</div>` }

// holding returns a page with an editor that has a value, written as in Go.
func holding(html, value string) page { return tells(html, `value="`+value+`"`) }

// modelled returns an editor that keeps its text to itself, takes pastes and draws only its first line.
func modelled(script string) string {
	return drawn(`<div id=line>let a</div>`) + `<script>
		let text = 'let a';
		const field = $('textarea');
		field.onpaste = (event) => { event.preventDefault(); text = event.clipboardData.getData('text/plain'); $('#line').textContent = text.split('\n')[0]; };
		$('#line').parentNode.onmousedown = (event) => { event.preventDefault(); field.focus(); };
		` + script + `</script>`
}

// The guesses of dom/editor.js, dom/text.js and acting/clipboard.js.
var editorGuesses = []guess{
	{"a transparent text area takes the keys for the text drawn beside it",
		shows(`<div>`+hiddenField+drawnLine+`</div>`, oneEditor),
		shows(`<div><textarea aria-label=Code></textarea>`+drawnLine+`</div>`, twoThings)},
	{"so does one behind the page",
		shows(`<div><textarea aria-label=Code style="position: absolute; z-index: -10"></textarea>`+drawnLine+`</div>`, oneEditor),
		shows(`<div><textarea aria-label=Code style="position: relative; z-index: 0"></textarea>`+drawnLine+`</div>`, twoThings)},
	{"and a tiny one",
		shows(`<div style="overflow: hidden"><textarea aria-label=Code style="width: 1px; padding: 0; border: 0"></textarea>`+drawnLine+`</div>`, oneEditor),
		shows(`<div><textarea aria-label=Code rows=1 cols=2></textarea>`+drawnLine+`</div>`, twoThings)},
	{"and one that its parent clips to almost nothing",
		shows(`<div><div style="overflow: hidden; width: 3px; height: 0"><textarea aria-label=Code></textarea></div>`+drawnLine+`</div>`, oneEditor),
		shows(`<div><div style="height: 0"><textarea aria-label=Code></textarea></div>`+drawnLine+`</div>`, twoThings)},
	{"and a hidden element with an edit context, but no hidden input",
		shows(`<div><div role=textbox aria-label=Code style="opacity: 0"></div>`+drawnLine+`</div><script>$('[role]').editContext = new EditContext()</script>`, `textbox "Code" [value="let a"] *`),
		shows(`<div><input role=textbox aria-label=Code style="opacity: 0">`+drawnLine+`</div>`, `textbox "Code" *, text "let a"`)},
	{"a text area that is not displayed takes no keys",
		shows(`<div><textarea aria-label=Code hidden></textarea>`+drawnLine+`</div>`, `text "let a"`),
		shows(`<div><textarea aria-label=Source style="visibility: hidden"></textarea>`+hiddenField+drawnLine+`</div>`, oneEditor)},
	{"drawn text is what has a text cursor, so not a gutter",
		holding(`<div>`+hiddenField+`<div>1</div>`+drawnLine+`</div>`, `let a`),
		shows(`<div>`+hiddenField+`<div>let a</div></div>`, twoThings)},
	{"nor an input",
		shows(`<div>`+hiddenField+`<input aria-label=Name></div>`, `textbox "Code" [multiline] *, textbox "Name" *`),
		shows(`<div>`+hiddenField+drawnLine+`<input aria-label=Find></div>`, oneEditor+` (textbox "Find" *)`)},
	{"nor what has no size",
		shows(`<div>`+hiddenField+`<div style="cursor: text"></div><p>let a</div>`, twoThings),
		shows(`<div>`+hiddenField+`<div style="cursor: text; height: 60px"></div><p>1</div>`, `textbox "Code" [multiline] *`)},
	{"the field and its text share a near wrapper",
		shows(`<div>`+nested(5, hiddenField)+drawnLine+`</div>`, twoThings),
		shows(`<div>`+nested(2, hiddenField)+drawnLine+`</div>`, oneEditor)},
	{"which has a size",
		shows(`<main style="height: 60px"><div style="height: 0">`+hiddenField+drawnLine+`</div></main>`, oneEditor),
		tells(`<main style="height: 60px"><div style="height: 9px">`+hiddenField+drawnLine+`</div></main>`, `scrollable`)},
	{"and is not the whole page",
		shows(hiddenField+drawnLine, twoThings),
		shows(`<main>`+hiddenField+drawnLine+`</main>`, oneEditor)},
	{"and has no ordinary text area",
		shows(`<form>`+hiddenField+drawnLine+`<textarea aria-label=Notes></textarea></form>`, twoThings+`, textbox "Notes" [multiline] *`),
		shows(`<div>`+hiddenField+hiddenField+drawnLine+`</div>`, oneEditor)},
	{"an empty box is a blank line only if it is of a kind that holds text",
		holding(drawn(`<div class=line>let a</div><div class=caret style="height: 18px"></div>`), `let a`),
		holding(drawn(`<div class=line>let a</div><div class=line style="height: 18px"></div><div class=line>let b</div>`), `let a\n\nlet b`)},
	{"drawn lines are in the order in which they lie",
		holding(drawn(`<div style="position: absolute; top: 20px">let b</div><div style="position: absolute; top: 0">let a</div>`), `let a\nlet b`),
		holding(drawn(`<div>let b</div><div>let a</div>`), `let b\nlet a`)},
	{"what floats over a line does not break it",
		holding(drawn(`<div>let <div style="position: absolute; cursor: default">1</div>a</div>`), `let a`),
		holding(drawn(`<div>let <div>a</div></div>`), `let\na`)},
	{"an editor whose sheet reaches past its bottom has more text",
		tells(`<div style="height: 40px; overflow: hidden">`+hiddenField+`<div style="cursor: text"></div><div style="cursor: text; height: 900px">let a</div></div>`, `scrollable`),
		shows(`<div style="height: 40px; overflow: hidden">`+hiddenField+`<div style="cursor: text; height: 40.5px">let a</div></div>`, oneEditor)},
	{"so has one whose sheet reaches past its top",
		tells(`<div style="height: 40px; overflow: hidden">`+hiddenField+`<div style="cursor: text; height: 900px; margin-top: -860px">let a</div></div>`, `scrollable`),
		shows(`<div style="height: 40px; overflow: hidden">`+hiddenField+`<div style="cursor: text; margin-top: -0.5px">let a</div></div>`, oneEditor)},
	{"what an editor hides from screen readers is not its text",
		shows(editable(`<p><span aria-hidden=true>Write here</span><br>`), `textbox "Code" *`),
		holding(`<div aria-hidden=true>`+editable(`<p>let a`)+`</div><script>$('[contenteditable]').tabIndex = 0</script>`, `let a`)},
	{"an editor's zero-width marks and hard spaces are its own",
		holding(editable(`<p>&#xfeff;let&nbsp;a&#x200b;`), `let a`),
		holding(`<textarea>let&nbsp;a</textarea>`, `let\u00a0a`)},
	{"a block with only a picture or a rule is no blank line",
		holding(editable(`<p>a</p><p><img width=9 height=9></p><p></p><p>b`), `a\nb`),
		holding(editable(`<p>a<p><br><p>b`), `a\n\nb`)},
	{"a tab parts the cells of a row",
		holding(editable(`<table><tr><td>a<td>b</table>`), `a\tb`),
		holding(editable(`<table><tr><td>a<tr><td>b</table>`), `a\nb`)},
	{"a paste goes to the element at the caret",
		holding(editable(`<p>let a</p>`)+`<script>$('p').onpaste = (event) => { event.preventDefault(); $('p').textContent = 'pasted' }</script>`, `pasted`).after(fill("Code", "let b")),
		holding(modelled(``), `let b`).after(fill("Code", "let b"))},
	{"an editor that draws only a part of its text is asked to copy all of it",
		tells(modelled(`field.oncopy = (event) => { event.preventDefault(); event.clipboardData.setData('text/plain', text); }`), done+" \n").after(fill("Code", "let b\nlet c")),
		tells(modelled(`field.oncopy = (event) => { event.preventDefault(); event.clipboardData.setData('text/plain', 'let z'); }`), `"let z"`).after(fill("Code", "let b\nlet c"))},
	{"or has put it into its field for the browser to copy",
		tells(modelled(`field.oncopy = () => { field.value = text; field.select(); }`), done+" \n").after(fill("Code", "let b\nlet c")),
		tells(modelled(``), `holds "let b"`).after(fill("Code", "let b\nlet c"))},
}
