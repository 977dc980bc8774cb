package browser_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/procs"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

// stuck starts a click that waits for a request, and returns once the request has come.
func stuck(t *testing.T, site *testsite.Site, s *browser.Session) <-chan error {
	t.Helper()
	asked := make(chan struct{}, 1)
	site.Handle("/stuck", func(_ http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		<-r.Context().Done()
	})
	page := must(s.Navigate(t.Context(), site.Add("/", `<button onclick="document.cookie = 'a=1'; fetch('/stuck')">Go</button>`)))(t)
	done := make(chan error, 1)
	go func() { done <- errOf(s.Click(t.Context(), page.Ref("button", "Go"))) }()
	<-asked
	return done
}

func kill(t *testing.T, victims []procs.Process) {
	t.Helper()
	if len(victims) == 0 {
		t.Fatal("there is no process to kill")
	}
	for _, p := range victims {
		p.Kill()
	}
}

// privateTemp gives the test a temporary folder of its own, and returns a check
// that nothing is left of the browsers that run now.
func privateTemp(t *testing.T) (watch func() (check func())) {
	t.Helper()
	dir := must(os.MkdirTemp("", "t"))(t) // short, because the browser puts a socket in it
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.TempDir() // stays outside dir
	t.Setenv("TMPDIR", dir)
	return func() func() {
		running := procs.Descendants()
		return func() {
			t.Helper()
			awaitExit(t, running)
			if left, _ := filepath.Glob(dir + "/*"); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		}
	}
}

func TestACrashedTabIsReplaced(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		site, b := testsite.New(t), testbrowser.Open(t, p, browser.Config{})
		s := session(t, b, "victim")
		done := stuck(t, site, s)
		renderers := procs.Descendants("--type=renderer")
		bystander := session(t, b, "bystander")
		must(bystander.Navigate(t.Context(), site.Add("/calm", "Calm")))(t)

		kill(t, renderers)
		wantError(t, <-done, browser.ErrBrowserCrashed, "tab crashed")
		page := must(s.Navigate(t.Context(), site.Add("/cookie", `<script>document.write(document.cookie)</script>`)))(t)
		wantText(t, page.String(), "crashed and was replaced", `"a=1"`)
		wantText(t, must(bystander.Snapshot(t.Context(), nil))(t).String(), "Calm")
	})
}

func TestAKilledBrowserOrDriverIsStartedAgain(t *testing.T) {
	driver := func() []procs.Process { return procs.Descendants("run-driver") }
	for name, c := range map[string]struct {
		provider provider.Provider
		victims  func() []procs.Process
	}{
		"chromedp": {testbrowser.Providers[0], procs.Browsers}, "playwright": {testbrowser.Providers[1], procs.Browsers},
		"driver": {testbrowser.Providers[1], driver},
	} {
		t.Run(name, func(t *testing.T) {
			watch, site := privateTemp(t), testsite.New(t)
			b := testbrowser.Open(t, c.provider, browser.Config{})
			s := session(t, b, "a")
			done, nothingLeft := stuck(t, site, s), watch()
			kill(t, c.victims())
			wantError(t, <-done, browser.ErrBrowserCrashed, "state was lost")
			wantText(t, must(s.Navigate(t.Context(), site.URL))(t).String(), "state was lost", "[ref=e2]")

			// Between calls, too.
			kill(t, c.victims())
			time.Sleep(500 * time.Millisecond)
			wantText(t, must(s.Navigate(t.Context(), site.URL))(t).String(), "state was lost", "[ref=e3]")
			must(0, b.Close())(t)
			nothingLeft()
		})
	}
}

func TestASessionStaysOfflineInANewBrowser(t *testing.T) {
	site := testsite.New(t)
	s := session(t, testbrowser.Open(t, testbrowser.Providers[0], browser.Config{}), "a")
	must(s.SetOffline(t.Context(), true))(t)
	done := make(chan error, 1)
	go func() { done <- errOf(s.Wait(t.Context(), browser.WaitOptions{Text: "never"})) }()
	kill(t, procs.Browsers())
	<-done
	wantError(t, errOf(s.Navigate(t.Context(), site.URL)), browser.ErrNavigationFailed, "SetOffline")
	must(s.SetOffline(t.Context(), false))(t)
	must(s.Navigate(t.Context(), site.URL))(t)
}

func TestABrowserOrDriverThatHangsIsReplaced(t *testing.T) {
	watch, site := privateTemp(t), testsite.New(t)
	driver := func() []procs.Process { return procs.Descendants("run-driver") }
	var checks []func(*testing.T)
	// All hang and recover at once, because each takes long.
	for _, c := range []struct {
		provider provider.Provider
		victims  func() []procs.Process
	}{{testbrowser.Providers[0], procs.Browsers}, {testbrowser.Providers[1], procs.Browsers}, {testbrowser.Providers[1], driver}} {
		others := c.victims()
		b := testbrowser.Open(t, c.provider, browser.Config{})
		s := session(t, b, "a")
		done := stuck(t, site, s)
		for _, p := range c.victims() {
			if !slices.Contains(others, p) {
				must(0, syscall.Kill(p.PID, syscall.SIGSTOP))(t)
			}
		}
		checks = append(checks, func(t *testing.T) {
			wantError(t, <-done, browser.ErrBrowserCrashed, "state was lost")
			wantText(t, must(s.Navigate(t.Context(), site.URL))(t).String(), "state was lost", `button "Go"`)
			must(0, b.Close())(t)
		})
	}
	nothingLeft := watch()
	var recovering sync.WaitGroup
	for _, check := range checks {
		recovering.Go(func() { t.Run("", check) })
	}
	recovering.Wait()
	nothingLeft()
}

func TestCloseInMidCallLeavesNothing(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		testbrowser.EachBuild(t, func(t *testing.T, executable string) {
			watch := privateTemp(t)
			b := testbrowser.Open(t, p, browser.Config{Executable: executable, AllowedDomains: []string{"127.0.0.1"}})
			done, nothingLeft := stuck(t, testsite.New(t), session(t, b, "a")), watch()
			must(0, b.Close())(t)
			wantError(t, <-done, browser.ErrSessionClosed)
			nothingLeft()
		})
	})
}

func TestALaterStartClearsWhatAKillLeft(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		if executable := os.Getenv("VICTIM_EXECUTABLE"); executable != "" {
			session(t, testbrowser.Open(t, p, browser.Config{Executable: executable}), "a")
			fmt.Println("ready")
			time.Sleep(time.Minute)
		}
		watch := privateTemp(t)
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		victim.Env = append(os.Environ(), "VICTIM_EXECUTABLE="+testbrowser.Executable(t))
		output := must(victim.StdoutPipe())(t)
		must(0, victim.Start())(t)
		wantText(t, must(bufio.NewReader(output).ReadString('\n'))(t), "ready")
		running, nothingLeft := procs.Descendants(), watch()
		must(0, victim.Process.Kill())(t)
		_ = victim.Wait()
		awaitExit(t, running)

		must(0, testbrowser.Open(t, p, browser.Config{}).Close())(t)
		nothingLeft()
	})
}

func TestABrowserThatDoesNotStartSaysWhy(t *testing.T) {
	script := filepath.Join(t.TempDir(), "chromium")
	must(0, os.WriteFile(script, []byte("#!/bin/sh\necho no libnss3 >&2\nexit 1\n"), 0o700))(t)
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		nothingLeft := privateTemp(t)()
		wantError(t, errOf(browser.Open(t.Context(), browser.Config{Executable: script}, p)), browser.ErrLaunchFailed, "no libnss3")
		wantError(t, errOf(browser.Open(t.Context(), browser.Config{Executable: "/no/such"}, p)), browser.ErrNoBrowser, "/no/such")
		nothingLeft()
	})
}

// Pages under a policy have no WebRTC at all. This is the second line, for one that finds a way.
func TestAConfinedBrowserSendsNoUDP(t *testing.T) {
	testbrowser.EachBuild(t, func(t *testing.T, executable string) {
		// Without mDNS, nothing is announced beyond this machine.
		script := must(os.ReadFile(executable))(t)
		must(0, os.WriteFile(executable, append(script[:len(script)-1], " --disable-features=WebRtcHideLocalIpsWithMdns --allow-loopback-in-peer-connection\n"...), 0o700))(t)
		for _, confined := range []bool{false, true} {
			stun := must(new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0"))(t)
			b := must(testbrowser.Providers[0].Launch(t.Context(), provider.LaunchOptions{Executable: executable, Confined: confined}))(t)
			c := must(b.NewContext(t.Context(), provider.ContextOptions{OnEvent: func(provider.Event) {}, Emulation: provider.Emulation{Width: 9, Height: 9, Scale: 1}}))(t)
			must(must(c.NewPage(t.Context()))(t).Evaluate(context.WithoutCancel(t.Context()), fmt.Sprintf(
				`window.c = new RTCPeerConnection({iceServers: [{urls: 'stun:%s'}]}); c.createDataChannel(''); c.setLocalDescription()`, stun.LocalAddr())))(t)
			_ = stun.SetDeadline(time.Now().Add(map[bool]time.Duration{false: 20 * time.Second, true: 2 * time.Second}[confined]))
			if _, _, err := stun.ReadFrom(make([]byte, 1500)); (err == nil) == confined {
				t.Errorf("confined is %v, and waiting for a packet gave %v", confined, err)
			}
			_, _ = stun.Close(), b.Close()
		}
	})
}

func awaitExit(t *testing.T, running []procs.Process) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Second); slices.ContainsFunc(running, procs.Process.Alive); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still running: %v", slices.DeleteFunc(running, func(p procs.Process) bool { return !p.Alive() }))
		}
	}
}

// killNetworkProcess does what the kernel may when memory runs out, and waits for Chromium to start another.
func killNetworkProcess(t *testing.T) {
	t.Helper()
	victims := procs.Descendants("network.mojom.NetworkService")
	kill(t, victims)
	awaitExit(t, victims)
	time.Sleep(time.Second)
}

func TestThePolicyOutlivesTheNetworkProcess(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		testbrowser.EachBuild(t, func(t *testing.T, executable string) {
			site := testsite.New(t)
			s := session(t, testbrowser.Open(t, p, browser.Config{Executable: executable, AllowedDomains: []string{"127.0.0.1"}}), "a")
			url := site.Add("/", `Home<script>setInterval(() => { fetch('{{other}}/poll'); new WebSocket('{{other}}/socket') }, 50)</script>`)
			must(s.Navigate(t.Context(), url))(t)
			killNetworkProcess(t)
			wantText(t, must(s.Navigate(t.Context(), url))(t).String(), "state was lost", "network process died", "Home")
			if leaked := site.Requests("localhost"); leaked != nil {
				t.Errorf("the other site was asked for %v", leaked)
			}
		})
	})
}

func TestAClickWhoseRequestDiesWithTheNetworkProcessFails(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		site, s := testsite.New(t), session(t, testbrowser.Open(t, p, browser.Config{}), "a")
		site.Handle("/save", func(_ http.ResponseWriter, r *http.Request) {
			for _, victim := range procs.Descendants("network.mojom.NetworkService") {
				victim.Kill()
			}
			<-r.Context().Done()
		})
		page := must(s.Navigate(t.Context(), site.Add("/", `<button onclick="fetch('/save').then(() => this.remove())">Save</button>`)))(t)
		wantError(t, errOf(s.Click(t.Context(), page.Ref("button", "Save"))), browser.ErrBrowserCrashed, "network process died")
	})
}

func TestCookiesThatDieWithTheNetworkProcessAreTold(t *testing.T) {
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		var closed []*browser.State
		site, b := testsite.New(t), testbrowser.Open(t, p, browser.Config{})
		s := must(b.Session(t.Context(), "a", &browser.SessionOptions{OnClose: func(held *browser.State) { closed = append(closed, held) }}))(t)
		must(s.Navigate(t.Context(), site.Add("/", `<script>document.cookie = 'a=1'</script>`)))(t)
		killNetworkProcess(t)
		// Neither an open dialog nor a call in progress keeps the next life's state from its owner.
		page := must(s.Navigate(t.Context(), site.Add("/", `<script>localStorage.b = document.cookie = 'b=2'; confirm('Stay?')</script>`)))(t)
		wantText(t, page.String(), "state was lost", "cookies")
		go s.Wait(t.Context(), browser.WaitOptions{Time: time.Minute}) //nolint:errcheck // Close ends it
		must(0, b.Close())(t)
		if len(closed) != 2 || closed[0] != nil || closed[1] == nil || len(closed[1].Cookies) != 1 || len(closed[1].Origins) != 1 {
			t.Errorf("OnClose got %+v", closed)
		}
	})
}
