package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// This file has what the actions that enter text share.

const (
	textLimit = 1 << 20
	keysLimit = 2000
)

// A typedText is the text of a step, with its secrets filled in.
type typedText struct {
	text string
	// placeholder is the text as it was given, if that names a secret.
	placeholder string
	// tied says that a secret in it is for some domains only, and so must not go by the keyboard.
	tied  bool
	scope *Scope
}

func needsText(text string) error {
	if text == "" {
		return fault.InvalidArgument.Errorf("give a text")
	}
	return nil
}

func (s *Scope) expand(given string, keyByKey bool) (typedText, error) {
	t := typedText{scope: s, tied: s.Vault.Tied(given)}
	if secrets.HasPlaceholder(given) {
		t.placeholder = given
	}
	var err error
	switch t.text, err = s.Vault.Expand(given); {
	case len(t.text) > textLimit:
		err = fault.InvalidArgument.Errorf("the text is longer than %d bytes", textLimit)
	case keyByKey && !t.canBeKeys():
		err = fault.InvalidArgument.Errorf("at most %d characters can be typed key by key; fill the field at once", keysLimit)
	}
	return t, err
}

// renewCodes is for Aim. A one-time code may have grown old since the plan, as in a wait for approval.
func (t *typedText) renewCodes(ctx context.Context) (err error) {
	if vault := t.scope.Vault; vault.HasCode(t.placeholder) {
		if err = drive.Pause(ctx, vault.CodeDelay(t.placeholder)); err == nil {
			t.text, err = vault.Expand(t.placeholder)
		}
	}
	return err
}

func (t typedText) canBeKeys() bool { return utf8.RuneCountInString(t.text) <= keysLimit }

// admit makes a field the text's destination, if the secrets in it may go there.
func (t typedText) admit(field inpage.Field) error {
	t.goesTo(field.Password)
	return t.scope.Vault.Allow(t.placeholder, field.Origin)
}

// goesTo says that the text is for a password field, or for another if that is nil.
func (t typedText) goesTo(password *secrets.Field) {
	if t.scope.sawInputGo(password != nil); password != nil {
		t.scope.Passwords.Enter(cmp.Or(t.placeholder, t.text), secrets.Field{Name: password.Name, Shown: password.Shown})
	}
}

// typeOut sends the text key by key to a document, and no faster than that follows. It stops if a dialog opens or the page leaves.
func (t typedText) typeOut(ctx context.Context, r *drive.Run, d *drive.Document) error {
	chars := []rune(strings.ReplaceAll(t.text, "\r", ""))
	inPassword := false
	for i, char := range chars {
		// What is left must not go to another page, least of all a secret.
		if r.Interrupted() {
			r.Notef("the page interrupted the typing, and %d of %d keystrokes were not sent", len(chars)-i, len(chars))
			return nil
		}
		// A key, such as Enter, may have moved the focus on.
		field, _ := d.PasswordInFocus(ctx) // an error here is the key's too
		if field != nil && !inPassword {
			t.scope.sawInputGo(true)
			t.scope.Passwords.Enter(cmp.Or(t.placeholder, string(chars[i:])), *field)
		}
		inPassword = field != nil
		err := typeKey(ctx, r, char)
		if err == nil && i < len(chars)-1 {
			err = r.AwaitHandlers(ctx, d, settle.KeyPace)
		}
		if err := drive.IgnoreAfterInput(err); err != nil {
			return err
		}
	}
	return nil
}

// noteDifference tells what a field holds in place of the text.
func (t typedText) noteDifference(r *drive.Run, field any, held inpage.Held) {
	if held.Holds == nil || t.placeholder != "" {
		r.Notef("%s does not hold the text as it was given; the page has changed or refused it", field)
		return
	}
	r.Notef("%s holds %s, which is not the text as it was given%s", field, r.Quote(*held.Holds), firstDifference(*held.Holds, t.text, r.Quote))
}

// firstDifference points into a text of many lines, of which a note quotes only the start.
func firstDifference(held, given string, quote func(string) string) string {
	heldLines, givenLines := strings.Split(held, "\n"), strings.Split(strings.ReplaceAll(given, "\r\n", "\n"), "\n")
	if len(givenLines) < 3 {
		return ""
	}
	for i, line := range heldLines[:min(len(heldLines), len(givenLines))] {
		if line != givenLines[i] {
			return fmt.Sprintf("; its line %d is %s", i+1, quote(line))
		}
	}
	return fmt.Sprintf("; it has %d lines and not %d", len(heldLines), len(givenLines))
}

// typeKey presses the key that enters a character.
func typeKey(ctx context.Context, r *drive.Run, char rune) error {
	switch {
	case char == '\n':
		return pressKeys(ctx, r, "Enter")
	case keys.OnKeyboard(char):
		return pressKeys(ctx, r, keys.ChordFor(char)...)
	case !unicode.IsGraphic(char): // a Tab key would leave the field
		return insertText(ctx, r, string(char))
	}
	typer, err := drive.Capability[provider.KeyTyper](r, provider.ForeignKeys)
	if err != nil {
		r.Notef("the provider cannot %v, so such characters went in without key events", err)
		return insertText(ctx, r, string(char))
	}
	return r.Input(ctx, func(ctx context.Context, _ provider.Page) error { return typer.TypeKey(ctx, char) })
}

func pressKeys(ctx context.Context, r *drive.Run, chord ...string) error {
	if !slices.ContainsFunc(chord, keys.IsFurther) {
		return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Press(ctx, chord...) })
	}
	presser, err := drive.Capability[provider.CodePresser](r, provider.KeyCodes)
	if err != nil {
		return err
	}
	return r.Input(ctx, func(ctx context.Context, _ provider.Page) error { return presser.PressCodes(ctx, chord...) })
}

func insertText(ctx context.Context, r *drive.Run, text string) error {
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.InsertText(ctx, text) })
}
