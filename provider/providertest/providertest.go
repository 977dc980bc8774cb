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
	// Serial runs one rule at a time, for a browser whose sessions are slow to open.
	Serial bool
	// PrimitivesOnly leaves out the rules that ask only what the library's own script makes of
	// a page. It is for a quick run, or a further provider of a browser on which another has passed them all.
	PrimitivesOnly bool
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
// One that is [provider.Able], or a [provider.Declarer], is spared nothing: the caller must be
// told of each gap that it declares, and all else must work. Any other provider is
// held to the rules that the required interfaces came with, and may have any gap.
func Run(t *testing.T, p provider.Provider, opts *Options) {
	opts = cmp.Or(opts, &Options{})
	gaps := gapsOf(p)
	defer gaps.checkAllMet(t)
	base := browser.Config{Executable: opts.Executable, AllowEvaluate: true, ActionTimeout: time.Second, MaxDownloadBytes: 1 << 20}
	gaps.checkLaunches(t, p, base)
	aboutScript := func(sets ...[]rule) []rule {
		if opts.PrimitivesOnly {
			return nil
		}
		return slices.Concat(sets...)
	}
	for _, group := range []struct {
		name      string
		configure func(*browser.Config)
		// Each phase ends before the next begins.
		phases [][]batch
	}{
		{"open", func(*browser.Config) {}, [][]batch{
			// The first few share the browser's folders and its clipboard.
			append([]batch{slices.Concat(fileRules, savingRules), dropRules, clipboardRules}, apart(
				aboutScript(waitsForEffects(), noise(), signRules, applicationViews(), views(), refRules, rowRules(), dragRules, pointRules, entryRules, targetRules),
				waitRules, longLifeRules, navigationRules, seeingRules, mouseRules, clickRules, keyboardRules, fillRules, caretRules, holdRules,
				deviceRules, outsideRules, foreignRules, tabRules, dialogRules, sessionRules, secretRules,
				certificateRules, clientHintRules, cookieRules,
				indexedDBRules, lastingRules, permissionRules, contentRules, scrapingRules, connectionRules, personRules,
			)...),
			// Each of these keeps a core busy.
			{slices.Concat(freezeRules, floodRules), slices.Concat(readingRules, pictureRules, printRules, bulkRules, aboutScript(markdownAndFindRules))},
		}},
		{"allowlist", func(c *browser.Config) { c.AllowedDomains = []string{"127.0.0.1"} }, [][]batch{apart(allowlistRules, certificateRules, showRules)}},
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
			t.Cleanup(func() {
				if err := b.Close(); err != nil {
					t.Error(err)
				}
			})
			for _, phase := range group.phases {
				var running errgroup.Group
				if running.SetLimit(lanes); opts.Serial {
					running.SetLimit(1)
				}
				for _, rules := range phase {
					running.Go(func() error {
						for _, r := range rules {
							t.Run(r.name, func(t *testing.T) { newTrial(t, b, cfg, gaps).run(r) })
						}
						return nil
					})
				}
				_ = running.Wait() // the rules report to t
			}
		})
	}
}
