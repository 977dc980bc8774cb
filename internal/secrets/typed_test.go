package secrets_test

import (
	"testing"

	"github.com/browser/browser/internal/secrets"
)

func TestWhatAPersonTypedIsHiddenEverywhereButInViews(t *testing.T) {
	passwords := new(secrets.Passwords)
	vault := new(secrets.Vault).With(passwords)
	passwords.Typed("Tea Room")
	passwords.Typed("731")
	const text = `Welcome to the tea room, guest 7310: {"cvc":"731"} /?q=Tea+Room`
	const want = `Welcome to the (hidden), guest 7310: {"cvc":"(hidden)"} /?q=(hidden)`
	for _, got := range []string{vault.InData().Mask(text), vault.WithTyped().Mask(text), passwords.MaskTyped(text)} {
		if got != want {
			t.Errorf("got %s", got)
		}
	}
	if got := vault.Mask(text); got != text || !vault.Mentions(text) {
		t.Errorf("a view has %s", got)
	}
}
