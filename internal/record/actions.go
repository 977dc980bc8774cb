package record

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/secrets"
)

// arguments are the fields of a browser.Step that have a method of their own in a test.
type arguments struct {
	URL, Text, TextGone, Key, Button string
	Double, Slowly, Accept, Corner   bool
	Count, Index                     int
	X, Y                             float64
	FromX                            *float64
	Modifiers, Paths                 []string
	Via                              []any
}

// action returns the lines that repeat the step, or nil if it is not worth one.
func (b *Begun) action(ctx context.Context, after view) []string {
	a := b.arguments
	target := address.Complete(a.URL, b.before.url)
	switch {
	case b.first == nil && (b.step.Action == "navigate" || b.step.Action == "open_tab"):
		return []string{b.visit(target)}
	case b.first == nil && strings.HasPrefix(b.before.url, "http"): // in a browser that was attached to
		visit := b.visit(b.before.url)
		return append([]string{visit}, b.action(ctx, after)...)
	case b.first == nil:
		return nil
	case b.step.Action == "wait":
		return b.waits(ctx)
	}
	receiver := "page."
	if b.subject.path != nil {
		receiver += b.subject.path.String() + "."
	}
	return []string{receiver + b.call(target, after)}
}

// call returns the method that is the plainest way to do the step.
func (b *Begun) call(target string, after view) string {
	a := b.arguments
	hasPoint, onElement := a.X != 0 || a.Y != 0 || a.Corner, b.subject.path != nil
	switch action := b.step.Action; {
	case action == "navigate":
		return "Goto(" + b.address(target) + ")"
	case action == "back", action == "forward", action == "reload", action == "hover" && !hasPoint:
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
	step := reflect.New(reflect.TypeOf(b.step.Value)).Elem()
	step.Set(reflect.ValueOf(b.step.Value))
	step.FieldByName("Ref").SetString("")
	step.FieldByName("To").SetString("")
	if a.URL != "" {
		step.FieldByName("URL").SetString(target)
	}
	literal := b.literal(step)
	if b.to.path != nil {
		literal = strings.TrimSuffix(literal, "}") + ", To: page." + b.to.path.String() + ".Ref()}"
	}
	return "Do(" + literal + ")"
}

func (b *Begun) click(after view) string {
	a := b.arguments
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
	if checks, ok := b.toggled(after); ok && options == nil {
		return map[bool]string{true: "Check()", false: "Uncheck()"}[checks]
	}
	return "Click(" + strings.Join(options, ", ") + ")"
}

// toggled reports whether the step's element is still there, and has been checked or unchecked.
func (b *Begun) toggled(after view) (checked, ok bool) {
	now, there := after.states[b.subject.Target]
	checked = slices.Contains(now, "checked")
	return checked, there && checked != slices.Contains(b.subject.States, "checked")
}

func (b *Begun) waits(ctx context.Context) (lines []string) {
	if text := b.arguments.Text; text != "" && !b.isSecret(text) {
		path := locator.Path{{Kind: locator.Text, Text: locator.Pattern(text)}}
		if _, count, _ := b.page.Locate(ctx, path, drive.WithoutRefs); count > 1 {
			lines = append(lines, "page."+path.String()+".Nth(0).ExpectVisible()")
		} else if count == 1 {
			lines = append(lines, "page."+path.String()+".ExpectVisible()")
		}
	}
	if gone := b.arguments.TextGone; gone != "" {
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

// text returns Go for a text, in which each secret is looked up in the environment.
func (r *Recorder) text(text string) string {
	var parts []string
	for i, part := range secrets.Split(r.hide(text)) {
		if i%2 == 1 {
			parts = append(parts, fmt.Sprintf("os.Getenv(%q)", strings.ToUpper(strings.NewReplacer(".", "_", "-", "_").Replace(part))))
		} else if part != "" {
			parts = append(parts, locator.Pattern(part).GoString())
		}
	}
	if parts == nil {
		return `""`
	}
	return strings.Join(parts, " + ")
}

// literal returns Go for a value of package browser, without its zero fields.
func (r *Recorder) literal(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.String:
		return r.text(v.String())
	case reflect.Pointer:
		return fmt.Sprintf("&[]%s{%s}[0]", v.Type().Elem(), r.literal(v.Elem()))
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, strings.TrimPrefix(r.literal(v.Index(i)), typeName(v.Type().Elem())))
		}
		return "[]" + typeName(v.Type().Elem()) + "{" + strings.Join(parts, ", ") + "}"
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+r.literal(v.Field(i)))
			}
		}
		return typeName(v.Type()) + "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(v)
}

// typeName names a type as package browser exports it, perhaps by an alias.
func typeName(t reflect.Type) string {
	if t.PkgPath() == "" {
		return t.Name()
	}
	return "browser." + t.Name()
}

// relative returns a path as a test in the file's folder can use it.
func (f *file) relative(path string) string {
	path, _ = filepath.Abs(path) // it has been uploaded
	if inside, err := filepath.Rel(filepath.Dir(f.path), path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return path
}
