package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAProcessThatHasLostItsPlaceEndsAndLeavesItsSuccessorAlone(test *testing.T) {
	t := newTerminal(test)
	old := t.hold()
	folders, _ := filepath.Glob(filepath.Join(t.runtime, "*"))
	if err := os.RemoveAll(folders[0]); err != nil {
		t.Fatal(err)
	}
	t.open("Add")
	if err := old.Wait(); err != nil {
		t.Fatal(err)
	}
	t.expect(0, "Add", "snapshot")
}

func TestAStoppedProcessIsListedAndClosed(test *testing.T) {
	t := newTerminal(test)
	held := t.hold()
	if err := held.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	t.expect(0, "does not answer", "sessions")
	t.expect(0, "The session is closed", "close")
	_ = held.Wait()
}

func TestCommandsRunInADeletedFolder(test *testing.T) {
	t := newTerminal(test)
	t.open("Add")
	gone := t.TempDir()
	t.Chdir(gone)
	if err := os.Remove(gone); err != nil {
		t.Fatal(err)
	}
	t.expect(0, "Basket: 1", "click", "e2")
	t.expect(0, "Note: SAVE_FAILED", "screenshot")
	t.expect(0, "The session is closed", "close")
}
