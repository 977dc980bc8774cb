//go:build !windows

package firefox

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// tie becomes the program, and leaves a child that kills their process group once descriptor 3 is at its end.
const tie = `(read line <&3; kill -9 0) >/dev/null 2>&1 & exec "$0" "$@" 3<&-`

// startTied starts a program that dies when we do, however we do: Firefox would not notice.
func startTied(path string, args, env []string, output *os.File) (kill func(), err error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd := exec.Command("/bin/sh", append([]string{"-c", tie, path}, args...)...) //nolint:noctx // it outlives the call that starts it
	cmd.Env, cmd.Stderr, cmd.ExtraFiles, cmd.SysProcAttr = env, output, []*os.File{theirs}, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = ours.Close()
		_ = cmd.Wait()
	}, nil
}
