package egress

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"os"

	"golang.org/x/net/http/httpproxy"
)

// A route gives the upstream proxy for a URL, or nil to dial its host directly.
type route func(*url.URL) (*url.URL, error)

var proxyPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}

// environmentRoute follows the proxy variables, as the browser would have had it not been given our proxy.
func environmentRoute() route {
	config, all := httpproxy.FromEnvironment(), cmp.Or(os.Getenv("all_proxy"), os.Getenv("ALL_PROXY"))
	config.HTTPProxy, config.HTTPSProxy = cmp.Or(config.HTTPProxy, all), cmp.Or(config.HTTPSProxy, all)
	choose := config.ProxyFunc()
	return func(target *url.URL) (*url.URL, error) {
		address := withLoopback(net.JoinHostPort(target.Hostname(), cmp.Or(target.Port(), "80")))
		chosen, err := choose(&url.URL{Scheme: target.Scheme, Host: address})
		if chosen == nil {
			return nil, err
		}
		port, known := proxyPorts[chosen.Scheme]
		if !known {
			return nil, errors.New("the proxy in the environment is not an http, https or socks5 URL")
		}
		return &url.URL{Scheme: chosen.Scheme, User: chosen.User, Host: net.JoinHostPort(chosen.Hostname(), cmp.Or(chosen.Port(), port))}, nil
	}
}
