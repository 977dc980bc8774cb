// Package providertest is the conformance suite for providers. It drives a real
// browser through package browser, on pages that it serves on loopback.
//
//	func TestConformance(t *testing.T) {
//		providertest.Run(t, myprovider.Provider(), nil)
//	}
//
// The snapshots that it expects are exact, so providers that pass give the same
// bytes for the same page.
package providertest

import (
	"cmp"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// Options configure [Run].
type Options struct {
	// Executable is the browser to test with. The default is the one that the provider finds.
	Executable string
}

// A rule is one case. Its name is the sentence that a provider has broken if it fails.
type rule struct {
	name string
	test func(*trial)
}

// Run tests a provider. It skips nothing. The options may be nil.
func Run(t *testing.T, p provider.Provider, opts *Options) {
	base := browser.Config{Executable: cmp.Or(opts, &Options{}).Executable, AllowEvaluate: true, ActionTimeout: time.Second, MaxDownloadBytes: 1 << 20}
	for _, group := range []struct {
		name      string
		configure func(*browser.Config)
		rules     [][]rule
	}{
		{"open", func(*browser.Config) {}, [][]rule{
			seeing(), refRules, mouseRules, keyboardRules, waiting(), noise(), navigationRules, tabRules, dialogRules,
			readingRules, sessionRules, secretRules, fileRules, faultRules,
		}},
		{"allowlist", func(c *browser.Config) { c.AllowedDomains = []string{"127.0.0.1"} }, [][]rule{allowlistRules}},
		{"resources", func(c *browser.Config) {
			c.AllowedDomains, c.ResourceDomains = []string{"127.0.0.1"}, []string{"localhost"}
		}, [][]rule{resourceRules}},
	} {
		t.Run(group.name, func(t *testing.T) {
			cfg := base
			cfg.UploadDirs, cfg.DownloadDir = []string{t.TempDir()}, t.TempDir()
			cfg.Secrets = map[string]browser.Secret{"pin": {Value: secretValue, Domains: []string{"127.0.0.1"}}}
			group.configure(&cfg)
			b, err := browser.Open(t.Context(), cfg, p)
			if err != nil {
				t.Fatal(err)
			}
			defer func() {
				if err := b.Close(); err != nil {
					t.Error(err)
				}
			}()
			for _, rules := range group.rules {
				for _, r := range rules {
					t.Run(r.name, func(t *testing.T) { r.test(newTrial(t, b, cfg)) })
				}
			}
		})
	}
}
