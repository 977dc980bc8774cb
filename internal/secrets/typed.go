package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// This file is about what a person has typed into a session, other than passwords. Views show that
// as the page does, since the agent goes on with the page. Logs, traces and recordings do not.

// typedLimit is how many of the latest such texts are hidden.
const typedLimit = 256

// Typed hides a text that a person has entered, in [Vault.WithTyped] and [Vault.InData].
func (p *Passwords) Typed(text string) {
	text = strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), valueLimit)], ""))
	p.mu.Lock()
	defer p.mu.Unlock()
	if text != "" && !slices.ContainsFunc(p.all.typed, func(n *needle) bool { return n.value == text }) {
		n := newNeedle(text, Hidden, utf8.RuneCountInString(text) < shortestMention)
		n.anyField = true
		p.all.typed = withLatest(p.all.typed, n, typedLimit)
	}
}

// MaskTyped is [Vault.Mask] for those texts alone.
func (p *Passwords) MaskTyped(text string) string {
	return (&Vault{declared: p.sought().typed}).Mask(text)
}

// WithTyped returns the vault that hides those texts too.
func (v *Vault) WithTyped() *Vault {
	wider := *v
	wider.typed = true
	return &wider
}
