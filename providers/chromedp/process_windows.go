package chromedp

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// prepare passes the pipes as inherited handles, which a switch names.
func prepare(cmd *exec.Cmd, in, out *os.File) {
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())},
	}
}

func kill(p *os.Process) { _ = p.Kill() }
