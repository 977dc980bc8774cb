// Package secrets fills placeholders with values that a model must not see, and puts
// placeholders wherever those values, or the passwords that a session has entered, turn up in text.
package secrets

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
)

const valueLimit = 8192

var (
	validName   = regexp.MustCompile(`^[\w.-]+$`)
	placeholder = regexp.MustCompile(`\{\{\s*secret:\s*([^{}\s]*)\s*\}\}`)
)

// A Secret is a value and the domains that may receive it. No domains means any.
type Secret struct {
	Value   string
	Domains []string
	TOTP    bool
}

// A Vault holds named secrets. The zero value holds none.
type Vault struct {
	values     map[string]string
	generators map[string]*generator // of the values that are seeds
	domains    map[string]egress.Domains
	declared   []*needle

	passwords     *Passwords // may be nil
	inData, typed bool
}

// New checks secrets and returns their vault.
func New(all map[string]Secret) (*Vault, error) {
	v := &Vault{values: map[string]string{}, generators: map[string]*generator{}, domains: map[string]egress.Domains{}}
	for name, secret := range all {
		domains, err := egress.ParseDomains(secret.Domains)
		switch {
		case !validName.MatchString(name):
			return nil, fault.InvalidArgument.Errorf("the secret name %q may have only letters, digits, '_', '.' and '-'", name)
		case strings.TrimSpace(secret.Value) == "" || len(secret.Value) > valueLimit || !utf8.ValidString(secret.Value):
			return nil, fault.InvalidArgument.Errorf("the secret %q must be text of 1 to %d bytes", name, valueLimit)
		case err != nil:
			return nil, fault.InvalidArgument.Errorf("the domains of the secret %q: %w", name, err)
		}
		if v.values[name], v.domains[name] = secret.Value, domains; secret.TOTP {
			if v.generators[name], err = newGenerator(secret.Value); err != nil {
				return nil, fault.InvalidArgument.Errorf("the secret %q is no TOTP seed: %w", name, err)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if g := v.generators[name]; g != nil {
			v.declared = append(v.declared, inGroups(g.seed, 4, Hidden), newNeedle(v.values[name], Hidden, false))
		} else {
			v.declared = append(v.declared, newNeedle(v.values[name], Placeholder(name), false))
		}
	}
	return v, nil
}

// Placeholder returns the text that stands for a secret.
func Placeholder(name string) string { return "{{secret:" + name + "}}" }

// With returns the vault of one session, which hides that session's passwords too.
func (v *Vault) With(p *Passwords) *Vault {
	for name := range v.values {
		p.reserved = append(p.reserved, strings.ToUpper(name))
	}
	own := *v
	own.passwords = p
	return &own
}

// InData returns the vault for what programs send and log, as opposed to what pages show.
// It hides an ordinary password as the value of any field, and what a person has typed.
func (v *Vault) InData() *Vault {
	strict := v.WithTyped()
	strict.inData = true
	return strict
}

// Expand returns text with its placeholders filled in, without asking where it goes. That of
// a seed becomes the present code, which the vault of a session hides from then on.
func (v *Vault) Expand(text string) (string, error) {
	var err error
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := placeholder.FindStringSubmatch(match)[1]
		value, known := v.values[name]
		if !known {
			err = fault.InvalidArgument.Errorf("there is no secret %q; the names are %q", name, slices.Sorted(maps.Keys(v.values)))
		}
		if g := v.generators[name]; g != nil {
			value = g.code()
			v.passwords.hideCode(value, Placeholder(name))
		}
		return value
	}), err
}

// HasPlaceholder reports whether text names a secret.
func HasPlaceholder(text string) bool { return placeholder.MatchString(text) }

// Tied reports whether text has a secret that is for some domains only.
func (v *Vault) Tied(text string) bool { return v.Allow(text, "") != nil }

// Allow returns an error unless every secret in text may go to a document of that origin.
func (v *Vault) Allow(text, origin string) error {
	host, err := egress.HostOf(origin)
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		if domains := v.domains[match[1]]; len(domains) > 0 && (err != nil || !domains.Covers(host)) {
			return fault.SecretNotAllowed.Errorf("the secret %q is for %v, and this field belongs to %q", match[1], domains, origin)
		}
	}
	return nil
}

// Split returns the parts of a text: plain ones, and between them the names of its placeholders.
func Split(text string) (parts []string) {
	from := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		parts, from = append(parts, text[from:at[0]], text[at[2]:at[3]]), at[1]
	}
	return append(parts, text[from:])
}
