package webdriver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

const (
	// answerLimit bounds a download, which comes whole.
	answerLimit  = 256 << 20
	messageLimit = 300
)

var (
	errNoServer  = errors.New("the address is not a WebDriver server's")
	errNoSession = errors.New("the server has no such session")
	errFailed    = errors.New("the server says")
	errDenied    = errors.New("the server refuses the credentials")
)

// A server is a WebDriver server with the credentials for it.
type server struct {
	url     *url.URL // without its user
	headers map[string]string
	remote  *provider.Remote
}

func newServer(remote *provider.Remote) (*server, error) {
	address, err := url.Parse(remote.URL)
	if err != nil {
		return nil, errNoServer
	}
	s := &server{url: address, headers: map[string]string{}, remote: remote}
	if user := address.User; user != nil { // a WebSocket's URL cannot carry it
		password, _ := user.Password()
		s.headers["Authorization"] = "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
		address.User = nil
	}
	maps.Copy(s.headers, remote.Headers)
	return s, nil
}

// call runs a command, and decodes its value. The path is escaped.
func (s *server) call(ctx context.Context, method, path string, arguments, value any) (err error) {
	var body []byte
	if arguments != nil {
		if body, err = json.Marshal(arguments); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return errNoServer
	}
	request.Close = true
	request.Header.Set("Content-Type", "application/json; charset=utf-8") // a Grid insists on the charset
	for name, value := range s.headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // without the URL, which may hold a token
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, answerLimit))
	switch {
	case err != nil:
		return err
	case len(answer) == answerLimit:
		return fmt.Errorf("the answer is larger than %d MiB", answerLimit>>20)
	case response.StatusCode != http.StatusOK:
		return s.failure(response.StatusCode, answer)
	case decode(answer, value) != nil:
		return errNoServer
	}
	return nil
}

func decode(answer []byte, value any) error {
	return json.Unmarshal(answer, &struct{ Value any }{value})
}

func (s *server) failure(code int, answer []byte) error {
	var failure struct{ Error, Message string }
	_ = decode(answer, &failure) // else the status is all that it says
	switch {
	case code == http.StatusTooManyRequests || code == http.StatusServiceUnavailable:
		return fmt.Errorf("%w (HTTP %d)", provider.ErrBusy, code)
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("%w (HTTP %d)", errDenied, code)
	case failure.Error == "invalid session id":
		return errNoSession
	case failure.Message == "" || failure.Error == "unknown command":
		return fmt.Errorf("%w: it answered HTTP %d", errNoServer, code)
	}
	// Selenium goes on with its host, its build and the whole request.
	message := failure.Message
	for _, trailer := range []string{"Host info:", "Build info:", "Capabilities {"} {
		message, _, _ = strings.Cut(message, trailer)
	}
	return fmt.Errorf("%w %q", errFailed, line.Clip(strings.Join(strings.Fields(secrets.HideRemote(message, s.remote)), " "), messageLimit))
}

// reach returns the way from here to an address that the server has given for a session.
func (s *server) reach(given string) (*provider.Remote, error) {
	address, err := url.Parse(given)
	if err != nil || address.Host == "" {
		return nil, errors.New("the server has started a browser, and gives no address for its CDP or BiDi socket")
	}
	switch {
	// A Grid passes sockets on, and in a container or behind a proxy does not know its own name.
	case strings.Contains(address.Path, "/se/"):
		address.Scheme, address.Host, address.RawQuery = strings.Replace(s.url.Scheme, "http", "ws", 1), s.url.Host, cmp.Or(address.RawQuery, s.url.RawQuery)
	// The server's loopback is not ours.
	case isLoopback(address.Hostname()) && !isLoopback(s.url.Hostname()):
		address.Host = strings.TrimSuffix(s.url.Host, ":"+s.url.Port()) + ":" + address.Port()
	}
	if address.Host != s.url.Host {
		return &provider.Remote{URL: address.String()}, nil
	}
	return &provider.Remote{URL: address.String(), Headers: s.headers}, nil
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}
