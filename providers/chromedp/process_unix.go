//go:build !windows

package chromedp

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare passes the pipes as descriptors 3 and 4. The browser gets a process
// group, because the executable may be a script that stays its parent.
func prepare(cmd *exec.Cmd, in, out *os.File) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
