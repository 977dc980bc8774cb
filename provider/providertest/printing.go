package providertest

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/browser/browser"
)

// tenInches is five pages of 2 by 2 inches with no margin. Its policy forbids every other style.
const tenInches = `<meta http-equiv=Content-Security-Policy content="style-src 'nonce-a'"><title>Ten inches</title>
	<style nonce=a>@page { size: 144pt 144pt; margin: 0 } body, p { margin: 0 } div { height: 9.9in }</style><div>Invoice</div>`

var printRules = []rule{
	{"a PDF has the paper that the page asks for", func(t *trial) {
		t.open(tenInches)
		t.equal(t.printed(t.s.PDF(t.ctx)), "5 of 144x144")
	}},
	{"a PDF has the paper and the margin that the caller asks for, and the next has the page's own", func(t *trial) {
		t.onlyForAble()
		t.open(tenInches)
		t.equal(t.printed(t.s.Print(t.ctx, &browser.PrintOptions{Paper: "letter landscape"})), "2 of 792x612")
		t.equal(t.printed(t.s.Print(t.ctx, &browser.PrintOptions{Margin: "0.5in 0"})), "10 of 144x144")
		t.fails(browser.ErrInvalidArgument, `"A44" is no paper`)(t.s.Print(t.ctx, &browser.PrintOptions{Paper: "A44"}))
		t.fails(browser.ErrInvalidArgument, `"20" is no margin`)(t.s.Print(t.ctx, &browser.PrintOptions{Margin: "20"}))
		t.equal(t.printed(t.s.Print(t.ctx, nil)), "5 of 144x144")
	}},
	{"a PDF has the scale and the pages that the caller asks for", func(t *trial) {
		t.open(tenInches)
		t.equal(t.printed(t.s.Print(t.ctx, &browser.PrintOptions{Scale: 0.5})), "3 of 144x144")
		t.equal(t.printed(t.s.Print(t.ctx, &browser.PrintOptions{Pages: "1, 4-9"})), "3 of 144x144")
		t.fails(browser.ErrInvalidArgument, "none of those pages")(t.s.Print(t.ctx, &browser.PrintOptions{Pages: "6"}))
	}},
	{"a PDF has a footer on each page", func(t *trial) {
		t.open(tenInches)
		pdf, err := t.s.Print(t.ctx, &browser.PrintOptions{Paper: "5in 5in", Margin: "1in", Footer: `<span style="font-family: 'Liberation Mono'" class=pageNumber></span>`})
		t.equal(t.printed(pdf, err), "4 of 360x360")
		t.contains(string(inflated(pdf)), "LiberationMono")
	}},
}

// printed returns the number of a PDF's pages, and the size of the first in points.
func (t *trial) printed(pdf []byte, err error) string {
	t.Helper()
	t.ok(err)
	t.equal(strings.HasPrefix(string(pdf), "%PDF-"), true)
	text := inflated(pdf)
	size := regexp.MustCompile(`/MediaBox\s*\[\s*0 0 ([\d.]+) ([\d.]+)\s*\]`).FindSubmatch(text)
	t.equal(len(size), 3)
	return fmt.Sprintf("%d of %sx%s", len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(text, -1)), size[1], size[2])
}

// inflated returns a PDF followed by what its compressed streams hold, which may be its pages' own descriptions.
func inflated(pdf []byte) []byte {
	all := bytes.NewBuffer(slices.Clone(pdf))
	for part := range bytes.SplitSeq(pdf, []byte("stream")) {
		if stream, err := zlib.NewReader(bytes.NewReader(bytes.TrimLeft(part, "\r\n"))); err == nil {
			_, _ = all.ReadFrom(stream) // what it gives up to an error is searched too
		}
	}
	return all.Bytes()
}
