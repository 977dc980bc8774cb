package egress

import (
	"errors"
	"net"
	"os"
	"syscall"

	"github.com/browser/browser/provider"
)

// NetworkError returns the name that a browser would have given the proxy's
// failure to connect, had it dialled itself. If there is none, it returns otherwise.
func NetworkError(err error, otherwise provider.NetworkError) provider.NetworkError {
	switch {
	case errors.As(err, new(*net.DNSError)):
		return "ERR_NAME_NOT_RESOLVED"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "ERR_CONNECTION_REFUSED"
	case errors.Is(err, syscall.EHOSTUNREACH), errors.Is(err, syscall.ENETUNREACH):
		return "ERR_ADDRESS_UNREACHABLE"
	case os.IsTimeout(err):
		return "ERR_CONNECTION_TIMED_OUT"
	}
	return otherwise
}
