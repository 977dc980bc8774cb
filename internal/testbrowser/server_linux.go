package testbrowser

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/browser/browser/provider"
)

// FreePort returns one of loopback's that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// DriverOf returns the path of the WebDriver server for a provider's browser.
func DriverOf(t testing.TB, p provider.Provider) string {
	t.Helper()
	Need(t)
	path, err := exec.LookPath(map[string]string{provider.Chromium: "chromedriver", provider.Firefox: "geckodriver"}[browserOf(p).Tool])
	if err != nil {
		t.Fatalf("%v; run `make tools`, and put .tools/bin on PATH", err)
	}
	return path
}

// WebDriver runs a WebDriver server, given its command but for the port. Kill ends it with its browsers, as the test's end does.
func WebDriver(t testing.TB, command ...string) (url string, kill func()) {
	t.Helper()
	port, temp := FreePort(t), shortTemp(t)
	cmd := exec.Command(command[0], append(command[1:], "--port="+port)...) //nolint:noctx // it outlasts the browsers' cleanups
	cmd.SysProcAttr, cmd.Env = &syscall.SysProcAttr{Setpgid: true}, append(os.Environ(), "TMPDIR="+temp)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	url = "http://127.0.0.1:" + port
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		response, err := http.Get(url + "/status") //nolint:noctx // on loopback
		if err == nil {
			_ = response.Body.Close()
			return url, kill
		} else if time.Since(began) > time.Minute {
			t.Fatalf("%s did not start: %v", command[0], err)
		}
	}
}

// shortTemp leaves room for the name of a browser's socket.
func shortTemp(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "d")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
