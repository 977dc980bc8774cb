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
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// Options configure [Run].
type Options struct {
	// Executable is the browser to test with. The default is the one that the provider finds.
	Executable string
	// Serial runs one rule at a time, for a browser whose sessions share the focus or are slow to open.
	Serial bool
}

// A rule is one case. Its name is the sentence that a provider has broken if it fails.
type rule struct {
	name string
	test func(*trial)
}

// lanes is how many rules run at once. Most of a rule's time is spent waiting,
// but on two cores more than this would starve the ones that are about timing.
const lanes = 3

// A batch is rules that run one after another, beside other batches.
type batch []rule

// apart makes each rule a batch of its own.
func apart(sets ...[]rule) (batches []batch) {
	for _, r := range slices.Concat(sets...) {
		batches = append(batches, batch{r})
	}
	return batches
}

// Run tests a provider. The options may be nil.
//
// A [provider.Declarer] is spared nothing: each gap that it declares must end in
// UNSUPPORTED, and all else must work. Any other provider is held to the rules
// that the required interfaces came with, and may have any gap.
func Run(t *testing.T, p provider.Provider, opts *Options) {
	gaps := gapsOf(p)
	defer gaps.checkAllMet(t)
	base := browser.Config{Executable: cmp.Or(opts, &Options{}).Executable, AllowEvaluate: true, ActionTimeout: time.Second, MaxDownloadBytes: 1 << 20}
	for _, group := range []struct {
		name      string
		configure func(*browser.Config)
		// Each phase ends before the next begins.
		phases [][]batch
	}{
		{"open", func(*browser.Config) {}, [][]batch{
			// The first few share the browser's folders and its clipboard.
			append([]batch{fileRules, dropRules, clipboardRules}, apart(
				waiting(), noise(), signRules, longLifeRules, applicationViews(), navigationRules, seeing(), refRules, rowRules(), mouseRules, clickRules, dragRules, keyboardRules, fillRules, caretRules,
				tabRules, dialogRules, sessionRules, secretRules,
				certificateRules, clientHintRules, cookieRules,
				indexedDBRules, permissionRules, contentRules,
			)...),
			// Each of these keeps a core busy.
			{freezeRules, slices.Concat(readingRules, pictureRules, markdownAndFindRules, printRules, floodRules)},
		}},
		{"allowlist", func(c *browser.Config) { c.AllowedDomains = []string{"127.0.0.1"} }, [][]batch{apart(allowlistRules, certificateRules)}},
		{"resources", func(c *browser.Config) {
			c.AllowedDomains, c.ResourceDomains = []string{"127.0.0.1"}, []string{"localhost"}
		}, [][]batch{apart(resourceRules, indexedDBRules)}},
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
			for _, phase := range group.phases {
				runBatches(t, phase, opts != nil && opts.Serial, func(t *testing.T) *trial { return newTrial(t, b, cfg, gaps) })
			}
		})
	}
}

func runBatches(t *testing.T, batches []batch, serial bool, begin func(*testing.T) *trial) {
	var running errgroup.Group
	if running.SetLimit(lanes); serial {
		running.SetLimit(1)
	}
	for _, rules := range batches {
		running.Go(func() error {
			for _, r := range rules {
				t.Run(r.name, func(t *testing.T) { begin(t).run(r) })
			}
			return nil
		})
	}
	_ = running.Wait()
}
