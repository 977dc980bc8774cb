// Soak drives many sessions at once on each provider, first in peace and then
// while tabs, network processes and browsers are killed. It fails at the first
// wrong result, or if a server that is not on the allowlist gets a request.
// It runs on Linux, against a server of its own on loopback.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/browser/browser/internal/builtin"
)

const (
	sessionBudget = 25   // MB for each extra session
	growthBudget  = 1.15 // from the middle of a run to its end
)

func main() {
	var s soak
	flag.IntVar(&s.sessions, "sessions", 50, "concurrent sessions")
	flag.StringVar(&s.executable, "executable", "", "the browser to start, with -provider")
	flag.IntVar(&s.actions, "actions", 10_000, "actions in each run")
	only := flag.String("provider", "", "run only this provider")
	peace := flag.Bool("peace", true, "do the run without kills")
	kills := flag.Bool("kills", true, "do the run with kills")
	limit := flag.Duration("limit", 20*time.Minute, "longest time for one run")
	flag.Parse()

	for _, p := range builtin.Providers {
		if *only != "" && *only != p.Name() {
			continue
		}
		for _, killEvery := range []int{0, s.actions / 20} {
			if killEvery == 0 && !*peace || killEvery > 0 && !*kills {
				continue
			}
			s.killEvery = killEvery
			ctx, cancel := context.WithTimeout(context.Background(), *limit)
			f, err := s.run(ctx, p)
			cancel()
			if err != nil {
				log.Fatalf("%s: %v", p.Name(), err)
			}
			fmt.Printf("%s: %v\n", p.Name(), f)
			// The budget is for Chromium. Firefox runs once for each session.
			if killEvery == 0 && p.Name() != "firefox" && (f.perSession > sessionBudget || f.memory[3] > growthBudget*f.memory[1]) {
				log.Fatalf("the budget is %d MB a session, and growth by a factor of %v", sessionBudget, growthBudget)
			}
		}
	}
}
