package firefox_test

import (
	"log"
	"os"
	"testing"

	"github.com/browser/browser/internal/testbrowser"
)

func TestMain(m *testing.M) {
	testbrowser.SkipExamplesIfShort("^Example")
	// The example starts Firefox without the script of testbrowser.Firefox, and must reach only loopback too.
	for name, value := range map[string]string{"http_proxy": "http://127.0.0.1:9", "https_proxy": "http://127.0.0.1:9", "no_proxy": "localhost,127.0.0.1"} {
		if err := os.Setenv(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}
