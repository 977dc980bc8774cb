//go:build !linux

package shell

import (
	"errors"
	"net"
	"os"
)

var resume os.Signal

func peerOf(*net.UnixConn) (*os.Process, error) { return nil, errors.ErrUnsupported }
