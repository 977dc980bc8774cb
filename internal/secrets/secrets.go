// Package secrets fills placeholders with values that a model must not see, and
// puts the placeholders back wherever those values turn up in text.
package secrets

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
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
}

// A Vault holds named secrets. The zero value holds none.
type Vault struct {
	values  map[string]string
	domains map[string]egress.Domains
	names   []string       // longest value first; in the order of the groups of pattern
	pattern *regexp.Regexp // matches a placeholder or any value
}

// New checks secrets and returns their vault.
func New(all map[string]Secret) (*Vault, error) {
	v := &Vault{values: map[string]string{}, domains: map[string]egress.Domains{}}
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
		v.values[name], v.domains[name] = secret.Value, domains
	}
	if len(all) == 0 {
		return v, nil
	}
	v.names = slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(len(v.values[b])-len(v.values[a]), strings.Compare(a, b))
	})
	var groups, placeholders []string
	for _, name := range v.names {
		groups = append(groups, "("+spellings(v.values[name])+")")
		placeholders = append(placeholders, regexp.QuoteMeta(Placeholder(name)))
	}
	// Matching placeholders first keeps text that is masked twice intact.
	v.pattern = regexp.MustCompile("(?i)" + strings.Join(append(placeholders, groups...), "|"))
	return v, nil
}

// Placeholder returns the text that stands for a secret.
func Placeholder(name string) string { return "{{secret:" + name + "}}" }

// Mask returns text with each secret replaced by its placeholder.
func (v *Vault) Mask(text string) string {
	if v.pattern == nil {
		return text
	}
	return v.maskCuts(v.pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := v.pattern.FindStringSubmatch(match)[1:]
		if i := slices.IndexFunc(groups, func(group string) bool { return group != "" }); i >= 0 {
			return Placeholder(v.names[i])
		}
		return match
	}))
}

// Excerpt is the first limit characters of Mask, without the time that masking
// a huge text takes. It never ends in half a secret.
func (v *Vault) Excerpt(text string, limit int) string {
	if v.pattern == nil {
		return line.Clip(text, limit)
	}
	reach := longestEscape * len(v.values[v.names[0]])
	head := line.Clip(text, limit+reach)
	masked := v.Mask(head)
	if head != text {
		limit = min(limit, max(1, utf8.RuneCountInString(masked)-reach))
	}
	return line.Clip(masked, limit)
}

// Expand returns text with its placeholders filled in, without asking where it goes.
func (v *Vault) Expand(text string) (string, error) {
	var err error
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := placeholder.FindStringSubmatch(match)[1]
		value, known := v.values[name]
		if !known {
			err = fault.InvalidArgument.Errorf("there is no secret %q; the names are %q", name, slices.Sorted(maps.Keys(v.values)))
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
