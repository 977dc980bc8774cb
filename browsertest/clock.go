package browsertest

import (
	_ "embed"
	"errors"
	"fmt"
	"time"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/tabs"
)

//go:embed clock/clock.js
var clockSource string

// startClock returns the scripts that put the clock of each document at a time, or none if that is zero.
func (u *user) startClock(at time.Time) []string {
	if at.IsZero() {
		return nil
	}
	ahead := time.Until(at)
	u.ahead = &ahead
	return []string{fmt.Sprintf("(() => {%s\ninstallClock(%d) })()", clockSource, ahead.Milliseconds())}
}

// Advance moves the page's clock on, and runs in order the timers that come due. It needs [Options.Clock].
func (p *Page) Advance(by time.Duration) {
	p.t.Helper()
	if p.ahead == nil || by < 0 {
		p.fail(nil, errors.New("to advance the clock, set Options.Clock and give a time that is not negative"))
	}
	*p.ahead += by
	p.advanced, p.clocked = true, clocked{}
	p.once(nil, func() error {
		return p.run(action.Script{Purpose: "advance the clock by " + by.String(), Code: p.clockOrder()})
	})
}

func (p *Page) clockOrder() string {
	return fmt.Sprintf(`window[Symbol.for('clock')]?.(%d)`, p.ahead.Milliseconds())
}

// A clocked is a page whose clock is known to be right.
type clocked struct {
	tab *tabs.Tab
	url string
}

// keepClock brings another tab or site up to date. Within a tab and a site, the script does that before the page runs.
func (p *Page) keepClock() {
	if !p.advanced {
		return
	}
	_, tab := p.strip()
	if tab == nil {
		return
	}
	now := clocked{tab, tab.Facts().URL}
	if p.clocked != (clocked{}) && now != p.clocked {
		_ = p.engine().ActBlind(p.ctx, action.Script{Code: p.clockOrder()}) // the next action has any error
	}
	p.clocked = now
}
