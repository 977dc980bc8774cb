// Package testwant has the assertions that the tests of several packages share. Each stops its test.
package testwant

import (
	"errors"
	"strings"
	"testing"
)

// Error wants one of a kind, which starts with that kind's code and has some words.
func Error(t testing.TB, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.HasPrefix(err.Error(), kind.Error()+": ") {
		t.Fatalf("got the error %v, want %v", err, kind)
	}
	Text(t, err.Error(), words...)
}

// Text wants each part in a text.
func Text(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in\n%s", part, text)
		}
	}
}
