package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// showPart is how many characters one command carries. Playwright's driver stalls on a very large one.
const showPart = 1 << 18

// Show returns the action that writes HTML into a new tab, which takes the place of the current one. Only a
// tab's first document has no site and may yet load from this machine's network, by Chromium's rules for that.
func Show(html string) *Action {
	action := journey{tabs.Blank, Load, func(ctx context.Context, r *Run) error {
		evaluate := func(code string) error {
			return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
				_, err := page.Evaluate(ctx, code)
				return err
			})
		}
		for part := range slices.Chunk([]rune(html), showPart) {
			quoted, _ := json.Marshal(string(part)) // cannot fail for a string
			if err := evaluate(fmt.Sprintf("(window.parts ??= []).push(%s)", quoted)); err != nil {
				return err
			}
		}
		r.w.state.Sending()
		return IgnoreAfterInput(evaluate("((parts = []) => { delete window.parts; document.open(); document.write(...parts); document.close() })(window.parts)"))
	}}.action()
	action.manner.ready = func(ctx context.Context, r *Run) (err error) {
		r.tab, err = r.w.strip.renew(ctx, r.tab)
		return err
	}
	return action
}
