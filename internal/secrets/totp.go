package secrets

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/browser/browser/internal/lazy"
)

// This file is about secrets whose value is the seed of one-time codes, as in RFC 6238.

const (
	// shortestSeed, in characters, is the 80 bits that the shortest seeds in use have.
	shortestSeed = 16
	// codeMargin is how long a code must still hold, for a model's next turn to send its form.
	codeMargin = 5 * time.Second
	// codeLimit is how many of a session's latest codes are hidden.
	codeLimit = 32
)

// A generator makes the codes of one seed.
type generator struct {
	seed string // in base32, with nothing between its characters
	opts totp.ValidateOpts
}

// newGenerator reads a seed as a site shows it, or as its QR code holds it. No error repeats any of it.
func newGenerator(value string) (*generator, error) {
	if value = strings.TrimSpace(value); !strings.Contains(value, ":") {
		value = "otpauth://totp/?secret=" + url.QueryEscape(value)
	}
	key, err := otp.NewKeyFromURL(value)
	if err != nil || !strings.HasPrefix(strings.ToLower(value), "otpauth://totp/") {
		return nil, errors.New("it is neither base32 nor a URL that starts with otpauth://totp/")
	}
	g := &generator{
		strings.NewReplacer("-", "", "=", "").Replace(strings.Join(strings.Fields(key.Secret()), "")),
		totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm(), Encoder: key.Encoder()},
	}
	// For a parameter that it cannot read, the library takes the default, whose codes would all be wrong.
	address, _ := url.Parse(value) // as the library has
	for name, taken := range map[string]string{
		"period": strconv.FormatUint(key.Period(), 10), "digits": strconv.Itoa(key.Digits().Length()), "algorithm": key.Algorithm().String(),
	} {
		if !strings.EqualFold(cmp.Or(address.Query().Get(name), taken), taken) {
			return nil, errors.New("its " + name + " cannot be read")
		}
	}
	switch {
	case g.opts.Period < 1 || g.opts.Period > 300 || g.opts.Digits < 5 || g.opts.Digits > 9 || g.opts.Algorithm == otp.AlgorithmMD5:
		return nil, errors.New("it needs a period of 1 to 300 s, 5 to 9 digits, and SHA1, SHA256 or SHA512")
	case len(g.seed) < shortestSeed:
		return nil, errors.New("it has fewer than 16 characters; give the key that the site shows beside its QR code, not a code")
	}
	if _, err := totp.GenerateCodeCustom(g.seed, time.Now(), g.opts); err != nil {
		return nil, errors.New("it is cut short, or has characters other than base32's, A to Z and 2 to 7")
	}
	return g, nil
}

func (g *generator) code() string {
	code, _ := totp.GenerateCodeCustom(g.seed, time.Now(), g.opts) // it was tried at the start
	return code
}

// delay returns the time until the next code if this one is about to end, or else zero.
func (g *generator) delay() time.Duration {
	period := time.Duration(g.opts.Period) * time.Second //nolint:gosec // at most 300
	if left := period - time.Duration(time.Now().UnixNano())%period; left < min(codeMargin, period/2) {
		return left
	}
	return 0
}

// inGroups returns a needle that also finds a value where a page spaces it for reading.
func inGroups(value string, size int, placeholder string) *needle {
	var groups []string
	for group := range slices.Chunk([]byte(value), size) {
		groups = append(groups, string(group))
	}
	n := newNeedle(strings.Join(groups, " "), placeholder, false)
	n.value = value
	return n
}

// HasCode reports whether a text names a secret that is a seed.
func (v *Vault) HasCode(text string) bool { return len(v.generatorsIn(text)) > 0 }

// CodeDelay returns how long to wait before a text is expanded, so that no code in it is about to end.
func (v *Vault) CodeDelay(text string) (delay time.Duration) {
	for _, g := range v.generatorsIn(text) {
		delay = max(delay, g.delay())
	}
	return delay
}

func (v *Vault) generatorsIn(text string) (found []*generator) {
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		if g := v.generators[match[1]]; g != nil {
			found = append(found, g)
		}
	}
	return found
}

// hideCode hides a code wherever it stands, though it has the shape of an ordinary password.
func (p *Passwords) hideCode(code, placeholder string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.ContainsFunc(p.all.codes, func(n *needle) bool { return n.value == code }) {
		p.all.codes = withLatest(p.all.codes, inGroups(code, (len(code)+1)/2, placeholder), codeLimit)
	}
}

// shortNumber is what a box may hold, or else an index in a field's name.
var shortNumber = lazy.Regexp(`\[\d\]|\b\d{1,4}\b`)

// spreadCodes finds the codes that a row of boxes has sent, as the values of one field after another.
func (v *Vault) spreadCodes(text string) (finds []find) {
	codes := v.passwords.sought().codes
	if codes == nil {
		return nil
	}
	numbers := shortNumber().FindAllStringIndex(text, -1)
	for i, at := range numbers {
		for _, code := range codes {
			if strings.HasPrefix(code.value, text[at[0]:at[1]]) && v.isBox(text, at) {
				finds = append(finds, v.boxesOf(code, text, numbers[i:])...)
			}
		}
	}
	return finds
}

func (v *Vault) isBox(text string, at []int) bool {
	return text[at[0]] != '[' && v.isField(text[:at[0]], text[at[1]:], true)
}

// boxesOf returns the first fields among some numbers, if they spell a code.
func (v *Vault) boxesOf(code *needle, text string, numbers [][]int) (boxes []find) {
	rest := code.value
	for _, at := range numbers {
		if !v.isBox(text, at) {
			continue
		}
		var fits bool
		if rest, fits = strings.CutPrefix(rest, text[at[0]:at[1]]); !fits {
			break
		}
		if boxes = append(boxes, find{at[0], at[1], code.placeholder}); rest == "" {
			return boxes
		}
	}
	return nil
}
