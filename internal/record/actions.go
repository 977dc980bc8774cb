package record

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/locator"
)

// bareMethods are the actions that a test has a method of the same name for, which takes nothing.
var bareMethods = []string{"back", "forward", "reload", "hover", "focus", "blur"}

// action returns the lines that repeat the step, or nil if it is not worth one.
func (b *testStep) action(ctx context.Context, after view) []string {
	target := address.Complete(b.step.URL, b.before.URL)
	switch {
	case b.first == nil && (b.step.Action == "navigate" || b.step.Action == "open_tab"):
		return []string{b.visit(target)}
	case b.first == nil && strings.HasPrefix(b.before.URL, "http"): // in a browser that was attached to
		visit := b.visit(b.before.URL)
		return append([]string{visit}, b.action(ctx, after)...)
	case b.first == nil:
		return nil
	case b.step.Action == "wait":
		return b.waits(ctx, after)
	}
	receiver := "page."
	if b.subject.path != nil {
		receiver += b.subject.path.String() + "."
	}
	if b.AtOnce {
		receiver += "AtOnce()."
	}
	return []string{receiver + b.call(target, after)}
}

// call returns the method that is the plainest way to do the step.
func (b *testStep) call(target string, after view) string {
	a := b.step
	hasPoint, onElement := a.Point() != nil, b.subject.path != nil
	switch action := a.Action; {
	case action == "navigate":
		return "Goto(" + b.address(target) + ")"
	case slices.Contains(bareMethods, action) && !hasPoint:
		return strings.ToUpper(action[:1]) + action[1:] + "()"
	case action == "click":
		return b.click(after)
	case action == "fill" && a.Slowly:
		return "Type(" + b.text(a.Text) + ")"
	case action == "fill":
		return "Fill(" + b.text(a.Text) + ")"
	case action == "press":
		return "Press(" + b.text(a.Key) + ")"
	case action == "dialog":
		return fmt.Sprintf("AnswerDialog(%v, %s)", a.Accept, b.text(a.Text))
	case action == "switch_tab":
		return fmt.Sprintf("SwitchTab(%d)", a.Index)
	case action == "upload":
		return "Upload(" + strings.Join(each(a.Paths, b.file.relative, b.text), ", ") + ")"
	case action == "drag" && onElement && b.to.path != nil && !hasPoint && a.FromX == nil && a.Via == nil:
		return "DragTo(page." + b.to.path.String() + ")"
	}
	a.Ref, a.To, a.URL = "", "", target
	literal := b.literal(a)
	if b.to.path != nil {
		literal = strings.TrimSuffix(literal, "}") + ", To: page." + b.to.path.String() + ".Ref()}"
	}
	return "Do(" + literal + ")"
}

func (b *testStep) click(after view) string {
	a := b.step
	var options []string
	if a.Button == "right" || a.Button == "middle" {
		options = append(options, map[string]string{"right": "browser.RightButton()", "middle": "browser.MiddleButton()"}[a.Button])
	}
	if a.Double || a.Count == 2 {
		options = append(options, "browser.Double()")
	} else if a.Count == 3 {
		options = append(options, "browser.Triple()")
	}
	if a.Modifiers != nil {
		options = append(options, "browser.Holding("+strings.Join(each(a.Modifiers, b.text), ", ")+")")
	}
	if checks, ok := b.ticked(after); ok && options == nil {
		return map[bool]string{true: "Check()", false: "Uncheck()"}[checks]
	}
	return "Click(" + strings.Join(options, ", ") + ")"
}

// ticked reports whether the step's element is still there, and has been checked or unchecked.
func (b *testStep) ticked(after view) (checked, ok bool) {
	now := after.Node(b.subject.Target)
	checked = now != nil && slices.Contains(now.States, "checked")
	return checked, now != nil && checked != slices.Contains(b.subject.States, "checked")
}

func (b *testStep) waits(ctx context.Context, after view) (lines []string) {
	if text := b.step.Text; text != "" && !b.vault.Mentions(text) {
		path := locator.Path{{Kind: locator.Text, Text: locator.Pattern(text)}}
		if _, count, _ := b.page.LocateIn(ctx, after.Roots, path); count > 1 {
			lines = append(lines, "page."+path.String()+".Nth(0).ExpectVisible()")
		} else if count == 1 {
			lines = append(lines, "page."+path.String()+".ExpectVisible()")
		}
	}
	if gone := b.step.TextGone; gone != "" {
		lines = append(lines, "page.Text("+b.text(gone)+").ExpectHidden()")
	}
	return lines
}

func each(texts []string, changes ...func(string) string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		for _, change := range changes {
			texts[i] = change(texts[i])
		}
	}
	return texts
}

// relative returns a path as a test in the file's folder can use it.
func (f *file) relative(path string) string {
	path, _ = filepath.Abs(path) // it has been uploaded
	if inside, err := filepath.Rel(filepath.Dir(f.path), path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return path
}
