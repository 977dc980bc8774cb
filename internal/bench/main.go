// Bench times browserctl beside its peers, on one Chromium build, and counts
// their tokens. "make bench" installs the peers and runs it; docs/performance.md
// describes the rows.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/firefox"
)

// A lab is where the tools run.
type lab struct {
	ctx        context.Context
	dir        string // the working folder of every tool
	modules    string
	browserctl string
	chromium   string
	firefox    string
	gitea      string
	manual     string
}

func main() {
	only := flag.String("rows", "", "the rows to measure, with commas (default: all)")
	names := flag.String("tools", "chromedp,chromedp+diff,chromedp+compact,chromedp+batch,playwright,firefox,playwright-mcp,devtools-mcp,agent-browser", "the tools to run")
	manual := flag.String("manual", "/usr/share/doc/python3/html", "the Python manual")
	flag.Parse()
	if err := run(strings.Split(*names, ","), *only, *manual); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, only, manual string) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Minute)
	defer cancel()
	l := &lab{ctx: ctx, manual: manual}
	l.modules, _ = filepath.Abs(".tools/bench/node_modules")
	l.browserctl, _ = filepath.Abs(".tools/bin/browserctl")
	l.gitea, _ = filepath.Abs(".tools/gitea/bin/gitea")
	if l.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(l.dir)
	if err := errors.Join(l.writeChromium(), l.writeFirefox()); err != nil {
		return err
	}

	fmt.Printf("| | %s |\n|---|%s\n", strings.Join(names, " | "), strings.Repeat("--:|", len(names)))
	for _, r := range rows {
		if only == "" || slices.Contains(strings.Split(only, ","), r.name) {
			cells, err := l.measure(r, names)
			if err != nil {
				return fmt.Errorf("%s: %w", r.name, err)
			}
			fmt.Printf("| %s | %s |\n", r.name, strings.Join(cells, " | "))
		}
	}
	if only == "" || strings.Contains(only, "measure") {
		return l.coldMeasure()
	}
	return nil
}

// writeChromium gives every tool the same browser, which can resolve no name but loopback's.
func (l *lab) writeChromium() error {
	shell, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		return err
	}
	flags := "'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'"
	if os.Geteuid() == 0 {
		flags += " --no-sandbox"
	}
	l.chromium = filepath.Join(l.dir, "chromium")
	return os.WriteFile(l.chromium, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' \"$@\" %s\n", shell, flags), 0o700) //nolint:gosec // it is a program
}

// writeFirefox sends all but loopback to a proxy that is not there.
func (l *lab) writeFirefox() error {
	path, err := firefox.Provider().Requirements(provider.LaunchOptions{})[0].Probe()
	if err != nil {
		return err
	}
	l.firefox = filepath.Join(l.dir, "firefox")
	const proxies = "http_proxy=http://127.0.0.1:9 https_proxy=http://127.0.0.1:9 no_proxy=127.0.0.1"
	return os.WriteFile(l.firefox, fmt.Appendf(nil, "#!/bin/sh\n%s exec '%s' \"$@\"\n", proxies, path), 0o700) //nolint:gosec // it is a program
}

// measure gives the tools turns at a row, so that a slow minute slows them all.
func (l *lab) measure(r row, names []string) ([]string, error) {
	samples := make([][][]float64, len(names))
	for range r.rounds {
		for i, name := range names {
			if r.oursOnly && name != "chromedp" && name != "playwright" || strings.Contains(name, "+") && !r.inAllWays {
				continue
			}
			sample, err := l.sample(r, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			samples[i] = append(samples[i], sample)
		}
	}
	cells := make([]string, len(names))
	for i, all := range samples {
		if all == nil {
			continue
		}
		medians := make([]any, len(all[0]))
		for column := range medians {
			var values []float64
			for _, sample := range all {
				values = append(values, sample[column])
			}
			medians[column] = median(values)
		}
		cells[i] = fmt.Sprintf(r.format, medians...)
	}
	return cells, nil
}

func (l *lab) sample(r row, name string) ([]float64, error) {
	a := &agent{lab: l, started: time.Now(), batches: strings.HasSuffix(name, "+batch")}
	if a.tool, a.err = l.start(name); a.err != nil {
		return nil, a.err
	}
	defer a.tool.close()
	sample := r.run(a)
	return sample, a.err
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// timed returns the median time of so many runs, in milliseconds.
func timed(runs int, f func(run int)) float64 {
	times := make([]float64, runs)
	for run := range times {
		began := time.Now()
		f(run)
		times[run] = time.Since(began).Seconds() * 1000
	}
	return median(times)
}

func (l *lab) command(words ...string) *exec.Cmd {
	cmd := exec.CommandContext(l.ctx, words[0], words[1:]...)
	cmd.Dir = l.dir
	cmd.Env = append(os.Environ(), "NODE_PATH="+l.modules, "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1",
		"AGENT_BROWSER_EXECUTABLE_PATH="+l.chromium, "AGENT_BROWSER_SESSION="+filepath.Base(l.dir))
	return cmd
}
