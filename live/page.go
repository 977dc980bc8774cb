package live

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
)

var (
	//go:embed page/index.html
	markup string
	//go:embed page/style.css
	style string
	//go:embed page/link.js
	linkScript string
	//go:embed page/scene.js
	sceneScript string
	//go:embed page/input.js
	inputScript string
)

func script() string { return linkScript + sceneScript + inputScript }

// contentPolicy lets the page run its own script and reach its own socket, and nothing else.
func contentPolicy(origin string, ancestors []string) string {
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; img-src data:; connect-src ws%s; "+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; frame-ancestors %s",
		hash(script()), hash(style), strings.TrimPrefix(origin, "http"), cmp.Or(strings.Join(ancestors, " "), "'none'"))
}

func servePage(w http.ResponseWriter, policy string) {
	for name, value := range map[string]string{
		"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy, "Cache-Control": "no-store",
		"Cross-Origin-Opener-Policy": "same-origin", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff",
	} {
		w.Header().Set(name, value)
	}
	_, _ = io.WriteString(w, markup+"<style>"+style+"</style><script type=module>"+script()+"</script>") // the viewer may have gone
}
