package main

import (
	"testing"

	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/providers/firefox"
)

func TestShortSoak(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, p provider.Provider) {
		for killEvery, kills := range map[int]int{0: 0, 60: 4} {
			f, err := soak{sessions: 6, actions: 240, killEvery: killEvery, executable: testbrowser.Executable(t)}.run(t.Context(), p)
			if err != nil || f.actions != 240 || f.kills != kills {
				t.Errorf("%v: %v", f, err)
			}
		}
	})
}

func TestShortSoakInFirefox(t *testing.T) {
	f, err := soak{sessions: 3, actions: 120, killEvery: 30, executable: testbrowser.Firefox(t)}.run(t.Context(), firefox.Provider())
	if err != nil || f.actions != 120 || f.kills == 0 {
		t.Errorf("%v: %v", f, err)
	}
}
