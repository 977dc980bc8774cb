package logs_test

import (
	"slices"
	"testing"

	"github.com/browser/browser/internal/logs"
)

func TestARelayKeepsOrderAndNeverHoldsUpItsSender(t *testing.T) {
	var got []string
	gate := make(chan struct{})
	relay := logs.NewRelay(func(m logs.Message) {
		<-gate
		got = append(got, m.Text)
	})
	want := []string{"a", "b", "c"}
	for _, text := range want {
		relay.Send(logs.Message{Text: text})
	}
	close(gate)
	if relay.Flush(t.Context()); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
