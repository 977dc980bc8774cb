package firefox

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/provider"
)

// heard gives an instance with one tab, T, the events, each a method and its parameters. It returns what the context is told of them.
func heard(events ...string) (told []string) {
	ours := listening(func(e provider.Event) { told = append(told, string(e.Page)+" "+inWords(e.Detail)) })
	for _, event := range append([]string{`browsingContext.contextCreated {"context":"T","userContext":"ours"}`}, events...) {
		method, parameters, _ := strings.Cut(event, " ")
		ours.handle(method, json.RawMessage(parameters))
	}
	return told[1:]
}

// listening returns the context "ours" of a Firefox without a connection.
func listening(onEvent func(provider.Event)) *userContext {
	in := &instance{contexts: map[string]*userContext{}, frames: map[string]*frame{}, downloads: map[string][]*download{}, downloaded: map[string]bool{}}
	in.contexts["ours"] = &userContext{instance: in, id: "ours", origins: map[string]bool{}, opts: provider.ContextOptions{OnEvent: onEvent}}
	return in.contexts["ours"]
}

func inWords(detail provider.Detail) string {
	switch d := detail.(type) {
	case provider.Navigation:
		step := []string{"requested", "started", "committed", "moved", "stopped"}[d.Step]
		return strings.TrimSpace(fmt.Sprint(step, " ", d.Frame, " ", d.URL, map[bool]string{true: " (error page)"}[d.ErrorPage]))
	case provider.PageOpened:
		return "opened"
	case provider.Content:
		return "content " + d.ID
	case provider.Dialog:
		return fmt.Sprint(d.Type, " ", d.Message, " ", d.Default)
	case provider.Download:
		return "download " + d.Name
	}
	return strings.TrimPrefix(fmt.Sprintf("%T%v", detail, detail), "provider.")
}

func TestEvents(t *testing.T) {
	const (
		starts  = `browsingContext.navigationStarted {"context":"T","navigation":"1","url":"http://a/"}`
		commits = `browsingContext.navigationCommitted {"context":"T","navigation":"1","url":"http://a/"}`
		intends = `script.message {"source":{"context":"T"},"data":{"type":"string","value":"leave http://a/"}}`
		embeds  = `browsingContext.contextCreated {"context":"F","parent":"T","userContext":"ours"}`
		started = "T started T http://a/"
	)
	for name, c := range map[string]struct{ events, want []string }{
		"a navigation has its steps, and no request once it has started": {
			[]string{intends, starts, intends, commits, `browsingContext.fragmentNavigated {"context":"T","url":"http://a/#b"}`},
			[]string{"T requested T http://a/", started, "T committed T http://a/", "T moved T http://a/#b"},
		},
		"an error page stands for where the tab was going": {
			[]string{starts, `browsingContext.navigationCommitted {"context":"T","url":"about:neterror?e=dnsNotFound"}`},
			[]string{started, "T committed T http://a/ (error page)"},
		},
		"only the navigation under way can fail": {
			[]string{starts, `browsingContext.navigationFailed {"context":"T","navigation":"0"}`, `browsingContext.navigationAborted {"context":"T","navigation":"1"}`},
			[]string{started, "T stopped T"},
		},
		"a download ends its navigation": {
			[]string{starts, `browsingContext.downloadWillBegin {"context":"T","navigation":"1","suggestedFilename":"a.csv"}`},
			[]string{started, "T download a.csv", "T stopped T"},
		},
		"so does an answer without content": {
			[]string{starts, `network.responseStarted {"context":"T","navigation":"1","request":{"request":"7"},"response":{"status":204}}`},
			[]string{started, "T RequestAnswered{7#0 204}", "T content 7#0", "T stopped T"},
		},
		"frames go with their document, and are not heard again": {
			[]string{embeds, commits, `browsingContext.contextDestroyed {"context":"F"}`},
			[]string{"T stopped F", "T committed T http://a/"},
		},
		"a closed tab says nothing more": {
			[]string{`browsingContext.contextDestroyed {"context":"T"}`, starts},
			[]string{"T PageClosed{}"},
		},
		"the page of a crashed tab is no navigation": {
			[]string{
				commits, `browsingContext.navigationCommitted {"context":"T","navigation":"1","url":"about:blank"}`,
				`browsingContext.navigationCommitted {"context":"T","navigation":"1","url":"about:tabcrashed?e=1"}`,
			},
			[]string{"T committed T http://a/", "T PageCrashed{}"},
		},
		"a popup is announced once, and another context's tab never": {
			[]string{
				`script.message {"source":{"context":"T"},"data":{"type":"string","value":"popup http://b/"}}`,
				`browsingContext.contextCreated {"context":"P","userContext":"ours","originalOpener":"T"}`, `browsingContext.contextCreated {"context":"P","userContext":"ours"}`,
				`browsingContext.contextCreated {"context":"X","userContext":"default"}`, `browsingContext.navigationStarted {"context":"X"}`,
			},
			[]string{"T PopupRequested{http://b/}", "P opened"},
		},
		"each hop of a redirect is a request, and only the tab's own is main": {
			[]string{
				embeds, `network.beforeRequestSent {"context":"T","navigation":"1","redirectCount":1,"request":{"request":"7","method":"GET","url":"http://a/"}}`,
				`network.beforeRequestSent {"context":"F","navigation":"2","request":{"request":"8","method":"GET","url":"http://b/"}}`,
				`network.responseCompleted {"context":"T","redirectCount":1,"request":{"request":"7"}}`,
			},
			[]string{"T RequestStarted{7#1 GET http://a/ document true}", "T content 7#1", "T RequestStarted{8#0 GET http://b/ document false}", "T content 8#0", "T RequestEnded{7#1 }"},
		},
		"a failed request has Chromium's name and message, unless it was aborted": {
			[]string{
				`network.fetchError {"context":"T","errorText":"NS_ERROR_CONNECTION_REFUSED","request":{"request":"7","url":"http://a/"}}`,
				`network.fetchError {"context":"T","errorText":"NS_BINDING_ABORTED","request":{"request":"8"}}`,
			},
			[]string{"T RequestEnded{7#0 ERR_CONNECTION_REFUSED}", "T Console{error Failed to load resource: net::ERR_CONNECTION_REFUSED http://a/}", "T RequestEnded{8#0 ERR_ABORTED}"},
		},
		"a frame's messages and prompts are its tab's": {
			[]string{
				embeds, `log.entryAdded {"source":{"context":"F"},"type":"console","method":"warn","args":[{"type":"string","value":"low"},{"type":"number","value":3}]}`,
				`log.entryAdded {"source":{"context":"F"},"type":"javascript","level":"error","text":"uncaught exception: oops"}`,
				`browsingContext.userPromptOpened {"context":"F","type":"prompt","message":"Name?","defaultValue":"Kim"}`,
			},
			[]string{"T Console{warning low 3 }", "T Console{error Uncaught oops }", "T prompt Name? Kim"},
		},
	} {
		if got := heard(c.events...); !slices.Equal(got, c.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
		}
	}
}
