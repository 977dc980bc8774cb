package shell

import (
	"errors"
	"net"
	"os"
	"syscall"
)

const resume = syscall.SIGCONT

// peerOf returns the process at the other end of a connection.
func peerOf(conn *net.UnixConn) (*os.Process, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var peer *syscall.Ucred
	if failed := raw.Control(func(fd uintptr) {
		peer, err = syscall.GetsockoptUcred(int(fd), syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	}); failed != nil || err != nil {
		return nil, errors.Join(failed, err)
	}
	if peer.Pid <= 0 {
		return nil, errors.New("it is in another container")
	}
	return os.FindProcess(int(peer.Pid))
}
