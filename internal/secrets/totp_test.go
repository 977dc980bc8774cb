package secrets_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/browser/browser/internal/secrets"
)

// rfcSeed is that of the test vectors in RFC 6238, and rfcTime one of their times, at which the code is 69279037.
const rfcSeed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

var rfcTime = time.Unix(2_000_000_000, 0)

func seeded(value string) (*secrets.Vault, error) {
	vault, err := secrets.New(map[string]secrets.Secret{"code": {Value: value, TOTP: true}})
	if err != nil {
		return nil, err
	}
	return vault.With(new(secrets.Passwords)), nil
}

func TestASeedGivesItsCodeHoweverItIsWritten(t *testing.T) {
	pasted := " gezd gnbv gy3t qojq\u00a0gezd gnbv gy3t qojq\r\n"
	for value, want := range map[string]string{
		rfcSeed: "279037",
		pasted:  "279037",
		"GEZD-GNBV-GY3T-QOJQ-GEZD-GNBV-GY3T-QOJQ":                                                                        "279037",
		"otpauth://totp/Shop:tester?issuer=Shop&secret=" + rfcSeed:                                                       "279037",
		"otpauth://totp/Shop?digits=8&algorithm=sha1&secret=" + rfcSeed:                                                  "69279037",
		"otpauth://totp/Shop?digits=8&algorithm=SHA256&period=30&secret=" + rfcSeed + "GEZDGNBVGY3TQOJQGEZA%3D%3D%3D%3D": "90698825",
	} {
		synctest.Test(t, func(t *testing.T) {
			time.Sleep(time.Until(rfcTime))
			vault, err := seeded(value)
			if err != nil {
				t.Fatalf("%q: %v", value, err)
			}
			if got, _ := vault.Expand("{{secret:code}}"); got != want {
				t.Errorf("%q gives %s, want %s", value, got, want)
			}
		})
	}
}

func TestABadSeedIsRefusedByNameAndNotRepeated(t *testing.T) {
	for value, cause := range map[string]string{
		"279037":                  "fewer than 16",
		"GEZDGNBVGY3TQOJQ0189":    "base32",
		"otpauth://totp/GEZDGNBV": "fewer than 16",
		"otpauth://hotp/Shop?counter=1&secret=" + rfcSeed:      "otpauth://totp/",
		"otpauth-migration://offline?data=" + rfcSeed:          "otpauth://totp/",
		"otpauth://totp/%zz?secret=" + rfcSeed:                 "otpauth://totp/",
		"otpauth://totp/Shop?period=0&secret=" + rfcSeed:       "period",
		"otpauth://totp/Shop?digits=six&secret=" + rfcSeed:     "digits",
		"otpauth://totp/Shop?algorithm=SHA3&secret=" + rfcSeed: "algorithm",
		"otpauth://totp/Shop?algorithm=MD5&secret=" + rfcSeed:  "SHA1",
	} {
		_, err := seeded(value)
		if err == nil || !strings.Contains(err.Error(), `"code"`) || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "GEZD") {
			t.Errorf("%q: got %v, want the name and %q", value, err, cause)
		}
	}
}

func TestACodeThatIsAboutToEndIsNotWorthEntering(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		vault, _ := seeded(rfcSeed)
		time.Sleep(25 * time.Second) // a bubble starts with a period
		if delay := vault.CodeDelay("{{secret:code}}"); delay != 0 {
			t.Errorf("with 5 s left, the delay is %v", delay)
		}
		time.Sleep(time.Second)
		if delay, plain := vault.CodeDelay("{{secret:code}}"), vault.CodeDelay("code"); delay != 4*time.Second || plain != 0 {
			t.Errorf("with 4 s left, the delay is %v, and for plain text %v", delay, plain)
		}
	})
}

func TestNeitherSeedNorCodeShows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(rfcTime))
		vault, _ := seeded("otpauth://totp/Shop?secret=" + rfcSeed)
		_, _ = vault.Expand("{{secret:code}}")
		time.Sleep(time.Hour)
		got := vault.Mask("279037 or 279 037 is wrong for " + rfcSeed + " or gezd gnbv gy3t qojq gezd gnbv gy3t qojq")
		if want := "{{secret:code}} or {{secret:code}} is wrong for (hidden) or (hidden)"; got != want {
			t.Errorf("got %q", got)
		}
	})
}

func TestACodeInBoxesIsHiddenAndOtherDigitsAreNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(rfcTime))
		vault, _ := seeded(rfcSeed)
		_, _ = vault.Expand("{{secret:code}}")
		for text, want := range map[string]string{
			"page=2&c=2&c=7&c=9&c=0&c=3&c=7&n=7":               "page=2&c=*&c=*&c=*&c=*&c=*&c=*&n=7",
			"/verify?d1=2&d2=7&d3=9&d4=0&d5=3&d6=7":            "/verify?d1=*&d2=*&d3=*&d4=*&d5=*&d6=*",
			"c[0]=27&c[1]=90&c[2]=37":                          "c[0]=*&c[1]=*&c[2]=*",
			`{"digits":["2","7","9","0","3","7"]}`:             `{"digits":["*","*","*","*","*","*"]}`,
			`{"1": 279, "2": "037"}`:                           `{"1": *, "2": "*"}`,
			"c=2&c=7&c=9&c=0&c=3&c=8 and 2 or 7, 9 0 of 3 + 7": "c=2&c=7&c=9&c=0&c=3&c=8 and 2 or 7, 9 0 of 3 + 7",
		} {
			if got := strings.ReplaceAll(vault.Mask(text), "{{secret:code}}", "*"); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}
