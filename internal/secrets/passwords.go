package secrets

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
)

const (
	// shortestMention is the length from which a password is looked for inside other text. A shorter one would turn up by chance.
	shortestMention = 4
	// unnamedLimit is how many of the values that fields have held on the way are kept, and how many names of fields.
	unnamedLimit = 256
)

// A Field is one for a password.
type Field struct {
	Name  string // in its form
	Value string
	// Shown says that the page shows the text that is about to be entered, as a user's name that is the same.
	Shown bool
}

// Passwords hides and names those that a session has entered: PASSWORD, PASSWORD_2 and so on.
// The zero value has none. It is safe for concurrent use.
type Passwords struct {
	reserved []string // names that declared secrets have

	mu    sync.Mutex
	named []password
	all   sought
	// The last of named may be growing key by key, in the field of that ref.
	growing bool
	ref     string
	grew    bool // in the action under way
}

type password struct{ value, placeholder string }

// sought is what is looked for. Its slices are replaced, and never changed.
type sought struct {
	needles, codes, typed []*needle
	fieldNames            []string
}

// withLatest returns a new list that ends with an item, and lacks the oldest past a limit.
func withLatest[T any](list []T, item T, limit int) []T {
	return append(slices.Clip(list[max(0, len(list)-limit+1):]), item)
}

func (p *Passwords) sought() sought {
	if p == nil {
		return sought{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.all
}

func (p *Passwords) addName(value string) *password {
	for n := len(p.named) + 1; ; n++ {
		name := strings.TrimSuffix(fmt.Sprint("PASSWORD_", n), "_1")
		if !slices.Contains(p.reserved, name) && !slices.ContainsFunc(p.named, func(other password) bool { return other.placeholder == Placeholder(name) }) {
			p.named = append(p.named, password{value, Placeholder(name)})
			return &p.named[len(p.named)-1]
		}
	}
}

func (p *Passwords) nameOf(value string) string {
	if at := slices.IndexFunc(p.named, func(other password) bool { return other.value == value }); at >= 0 {
		return p.named[at].placeholder
	}
	return p.addName(value).placeholder
}

// hide has a value looked for. What was found of it before holds.
func (p *Passwords) hide(value, placeholder string, shown bool) {
	value = strings.ToValidUTF8(value[:min(len(value), valueLimit)], "")
	if strings.TrimSpace(value) == "" {
		return
	}
	needles, ordinary := slices.Clone(p.all.needles), shown || isOrdinary(value)
	if at := slices.IndexFunc(needles, func(n *needle) bool { return n.value == value }); at >= 0 {
		if needles[at].placeholder != Hidden || placeholder == Hidden {
			return
		}
		ordinary, needles = needles[at].ordinary, slices.Delete(needles, at, at+1)
	}
	if len(needles) >= len(p.named)+unnamedLimit {
		if at := slices.IndexFunc(needles, func(n *needle) bool { return n.placeholder == Hidden }); at >= 0 {
			needles = slices.Delete(needles, at, at+1)
		}
	}
	needles = append(needles, newNeedle(value, placeholder, ordinary))
	p.all.needles = needles
}

func (p *Passwords) learnName(f Field) {
	if names := p.all.fieldNames; f.Name != "" && !slices.Contains(names, f.Name) {
		p.all.fieldNames = withLatest(names, f.Name, unnamedLimit)
	}
}

// eachPassword returns a text with its passwords changed. Line breaks, which are the Enter key, and the placeholders of secrets stay.
func eachPassword(text string, change func(password string) string) string {
	var written strings.Builder
	for i, part := range Split(text) {
		if i%2 == 1 {
			written.WriteString(Placeholder(part))
			continue
		}
		for line := range strings.Lines(part) {
			password := strings.TrimRight(line, "\r\n")
			if password != "" {
				written.WriteString(change(password))
			}
			written.WriteString(line[len(password):])
		}
	}
	return written.String()
}

// Enter hides a text from now on, before it goes to a field, or into a URL if that is zero.
// If the field has a value, the text is to be added to that.
func (p *Passwords) Enter(text string, f Field) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.learnName(f)
	eachPassword(text, func(password string) string {
		p.hide(password, p.nameOf(password), f.Shown)
		return ""
	})
	if line, _, _ := strings.Cut(text, "\n"); f.Value != "" && !HasPlaceholder(line) {
		p.hide(f.Value+strings.TrimSuffix(line, "\r"), Hidden, false)
	}
}

// EnterKey is Enter for one character. It returns the placeholder of the whole password, which is
// the same until another action or another field. An empty ref is the field that has the focus.
func (p *Passwords) EnterKey(ref, char string, f Field) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.growing || ref != "" && ref != p.ref {
		p.addName("")
		p.growing, p.ref = true, ref
	}
	last := &p.named[len(p.named)-1]
	// Its first few characters are anybody's.
	p.all.needles = slices.DeleteFunc(slices.Clone(p.all.needles), func(n *needle) bool { return n.placeholder == last.placeholder && n.ordinary })
	last.value, p.grew = last.value+char, true
	p.learnName(f)
	p.hide(last.value, last.placeholder, false)
	p.hide(f.Value+char, Hidden, false)
	return last.placeholder
}

// Saw hides what a field holds after an action. A deletion, a paste or the page may have made that another text than any that was entered.
func (p *Passwords) Saw(f Field) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.learnName(f)
	p.hide(f.Value, Hidden, false)
}

// EndAction is called after each action. One that was no key of a password ends that.
func (p *Passwords) EndAction() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.growing, p.grew = p.grew, false
}

// Name returns what went to a password field with a placeholder for each part of it.
func (p *Passwords) Name(text string) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return eachPassword(text, p.nameOf)
}

// Mask is [Vault.Mask] for the passwords alone. What is looked for in masked text needs it.
func (p *Passwords) Mask(text string) string { return (&Vault{passwords: p}).Mask(text) }

func (p *Passwords) mentions(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.named, func(named password) bool {
		return text == named.value || len(named.value) >= shortestMention && (strings.Contains(text, named.value) || strings.Contains(text, url.QueryEscape(named.value)))
	})
}
