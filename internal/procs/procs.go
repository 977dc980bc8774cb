// Package procs looks at this program's descendants, for the tests, the soak and the
// benchmark that kill and weigh them. It reads /proc, and so finds none outside Linux.
package procs

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A Process is a living process.
type Process struct {
	PID     int
	Command string
	parent  int
}

// Descendants returns the processes below this one whose command line has every text.
func Descendants(texts ...string) []Process {
	all := map[int]Process{}
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		pid, _ := strconv.Atoi(filepath.Base(path))
		if p, ok := find(pid); ok {
			all[pid] = p
		}
	}
	var found []Process
	for _, p := range all {
		above := p.parent
		for above != 0 && above != os.Getpid() {
			above = all[above].parent
		}
		matches := above != 0
		for _, text := range texts {
			matches = matches && strings.Contains(p.Command, text)
		}
		if matches {
			found = append(found, p)
		}
	}
	return found
}

func find(pid int) (Process, bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	p := Process{PID: pid, Command: strings.ReplaceAll(string(command), "\x00", " ")}
	var state string
	_, err := fmt.Sscan(string(stat[strings.LastIndex(string(stat), ")")+1:]), &state, &p.parent)
	return p, err == nil && state != "Z"
}

// Alive reports whether the process is still running.
func (p Process) Alive() bool {
	now, ok := find(p.PID)
	return ok && now.Command == p.Command
}

// Kill ends the process at once.
func (p Process) Kill() {
	if process, err := os.FindProcess(p.PID); err == nil {
		_ = process.Kill() // it may have ended
		_ = process.Release()
	}
}

// PSS returns a process's proportional share of memory, in megabytes.
func PSS(pid int) float64 {
	summary, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	_, rest, _ := strings.Cut(string(summary), "\nPss:")
	var kibibytes float64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6
}

// CPU returns the processor time that a process has used, with that of the children which it has waited for.
func CPU(pid int) time.Duration {
	const (
		tick = 10 * time.Millisecond
		// The place of utime after the command's name. Then come stime, cutime and cstime.
		first = 11
	)
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields, ticks := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:])), 0
	for _, field := range fields[min(first, len(fields)):min(first+4, len(fields))] {
		count, _ := strconv.Atoi(field)
		ticks += count
	}
	return time.Duration(ticks) * tick
}

// Browsers returns the main process of each Chromium and Firefox below this program.
func Browsers() (found []Process) {
	for _, p := range Descendants("--remote-debugging-pipe") {
		if !strings.Contains(p.Command, "--type=") && !strings.HasPrefix(p.Command, "/bin/sh") {
			found = append(found, p)
		}
	}
	for _, p := range Descendants("--remote-debugging-port 0 --no-remote") {
		if !strings.HasPrefix(p.Command, "/bin/sh") {
			found = append(found, p)
		}
	}
	return found
}

// Tabs returns the processes that pages run in.
func Tabs() []Process {
	return append(Descendants("--type=renderer"), Descendants("-contentproc", " tab ")...)
}
