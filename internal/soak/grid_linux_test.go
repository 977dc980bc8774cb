package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/builtin"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/internal/testwant"
	"github.com/browser/browser/provider"
)

const slotsEach = 2

// A grid is a hub with two nodes.
type grid struct {
	url   string
	kills []func() // of each node
}

func startGrid(t *testing.T, jar string, p provider.Provider) (g grid) {
	t.Helper()
	selenium := func(role string, flags ...string) []string {
		// Selenium's parser takes no value after an equals sign.
		return append([]string{"sh", "-c", `for last; do :; done; exec java -jar "$0" $1 --port "${last#*=}"`, jar}, role+" --host 127.0.0.1 "+strings.Join(flags, " "))
	}
	bus := fmt.Sprintf("--publish-events tcp://127.0.0.1:%s --subscribe-events tcp://127.0.0.1:%s", testbrowser.FreePort(t), testbrowser.FreePort(t))
	g.url, _ = testbrowser.WebDriver(t, selenium("hub", bus, "--healthcheck-interval 10")...)
	name, settings := map[bool]string{true: "firefox", false: "chrome"}[p.Name() == "firefox"], filepath.Join(t.TempDir(), "node.toml")
	if err := os.WriteFile(settings, fmt.Appendf(nil, `[node]
		detect-drivers = false
		enable-managed-downloads = true
		override-max-sessions = true
		max-sessions = %[1]d
		heartbeat-period = 5
		grid-url = %[2]q
		[[node.driver-configuration]]
		display-name = %[3]q
		max-sessions = %[1]d
		webdriver-executable = %[4]q
		stereotype = '{"browserName": %[3]q}'`, slotsEach, g.url, name, testbrowser.DriverOf(t, p)), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		_, kill := testbrowser.WebDriver(t, selenium("node", bus, "--config", settings)...)
		g.kills = append(g.kills, kill)
	}
	g.await(t, `"UP"`, 2)
	return g
}

// await waits until the hub's status has a text so many times.
func (g grid) await(t *testing.T, text string, times int) {
	t.Helper()
	var status []byte
	for began := time.Now(); status == nil || strings.Count(string(status), text) != times; time.Sleep(200 * time.Millisecond) {
		response, err := http.Get(g.url + "/status") //nolint:noctx // on loopback
		if err != nil || time.Since(began) > 90*time.Second {
			t.Fatalf("%v: want %s %d times in %s", err, text, times, status)
		}
		status, _ = io.ReadAll(response.Body)
		_ = response.Body.Close()
	}
}

// docs/remote.md says how to run it.
func TestGrid(t *testing.T) {
	jar := os.Getenv("SELENIUM_SERVER_JAR")
	if jar == "" {
		t.Skip("opt-in: set SELENIUM_SERVER_JAR")
	}
	for _, p := range builtin.Providers {
		t.Run(p.Name(), func(t *testing.T) {
			g, executable := startGrid(t, jar, p), testbrowser.For(t, p)
			if p.Name() != "firefox" {
				executable = testbrowser.FullExecutable(t)
			}
			remote := &browser.Remote{URL: g.url, WebDriver: true, PerSession: true}
			f, err := soak{sessions: 2 * slotsEach, actions: 240, executable: executable, remote: remote}.run(t.Context(), p)
			if t.Log(f); err != nil {
				t.Fatal(err)
			}
			g.await(t, `"sessionId"`, 0)
			g.outlivesANode(t, testbrowser.Open(t, p, browser.Config{
				Executable: executable, Remote: remote, NoSandbox: true, DownloadDir: t.TempDir(), LaunchTimeout: 20 * time.Second,
			}))
			g.await(t, `"sessionId"`, 0)
		})
	}
}

// outlivesANode fills the grid, kills a node, and has that one's owners go on in the places of the others.
func (g grid) outlivesANode(t *testing.T, b browser.Browser) {
	t.Helper()
	ctx, page := t.Context(), testsite.New(t).Add("/", `<a href="data:,tea" download="my order.txt">Get</a>`)
	download := func(owner string) error {
		s, err := b.Session(ctx, owner, nil)
		if err == nil {
			_, err = s.Navigate(ctx, page)
		}
		if err != nil {
			return err
		}
		view, err := s.Click(ctx, "Get")
		testwant.Text(t, fmt.Sprint(view, err), `downloaded "my order.txt"`)
		return nil
	}
	owners := strings.Split("abcdefgh"[:2*slotsEach], "")
	for _, owner := range owners {
		if err := download(owner); err != nil {
			t.Fatal(err)
		}
	}
	testwant.Error(t, download("one too many"), browser.ErrBrowserBusy)

	g.kills[0]()
	var bereft []string
	for _, owner := range owners {
		s, _ := b.Session(ctx, owner, nil) // it is known
		if _, err := s.Click(ctx, "Get"); err != nil {
			testwant.Error(t, err, browser.ErrBrowserCrashed)
			bereft = append(bereft, owner)
		} else if err := b.Release(ctx, owner); err != nil {
			t.Error(err)
		}
	}
	if len(bereft) != slotsEach {
		t.Fatalf("the node took the sessions %v with it", bereft)
	}
	for _, owner := range bereft {
		if err := download(owner); err != nil {
			t.Error(err)
		}
	}
	if err := b.Close(); err != nil {
		t.Error(err)
	}
}
