package logs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/provider"
)

func TestTheConsoleKeepsItsLatestMessages(t *testing.T) {
	c := logs.NewConsole(line.Clip)
	for range 500 {
		c.Add(provider.Console{Level: "log", Text: strings.Repeat("x", 5000)})
	}
	c.Add(provider.Console{Level: "assert", Text: "no"})
	c.Add(provider.Console{Level: "error", Text: "Failed to load resource: 404", URL: "http://a/x"})
	messages, dropped := c.Latest()
	if got := fmt.Sprint(dropped, len([]rune(messages[0].Text)), messages[498:]); got != "2 4000 [{error no} {error Failed to load resource: 404 (http://a/x)}]" {
		t.Error(got)
	}
}

func TestEachHopOfARedirectIsARequest(t *testing.T) {
	n := logs.NewNetwork(line.Clip)
	for _, e := range []provider.Detail{
		provider.RequestStarted{ID: "1", Method: "POST", URL: "/a"}, provider.RequestStarted{ID: "2", Method: "GET", URL: "/open"},
		provider.RequestAnswered{ID: "1", Status: 302}, provider.RequestEnded{ID: "1"},
		provider.RequestStarted{ID: "1", Method: "GET", URL: "/b"}, provider.RequestEnded{ID: "1", Failure: "ERR_FAILED"},
		provider.RequestAnswered{ID: "1", Status: 500}, provider.RequestAnswered{ID: "unknown", Status: 500}, provider.PageClosed{},
	} {
		n.Apply(e)
	}
	var got []string
	requests, _ := n.Latest()
	for _, r := range requests {
		got = append(got, fmt.Sprint(r.Method, r.URL, r.Status, r.Failure))
	}
	if fmt.Sprint(got) != "[POST/a302 GET/open0 GET/b0ERR_FAILED]" {
		t.Error(got)
	}
}
