package access

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
)

// Key is the installation's secret. It is kept outside the database.
type Key string

// Derive returns a 32-byte key for one purpose, which tells nothing of those for others.
func (k Key) Derive(purpose string) []byte {
	return sign([]byte(k), purpose)
}

// Seal encrypts a secret that the server must be able to read again. Only Open with the same key
// and purpose recovers it.
func (k Key) Seal(purpose, secret string) []byte {
	return k.cipher(purpose).Seal(nil, nil, []byte(secret), nil)
}

// Open returns the secret that Seal encrypted.
func (k Key) Open(purpose string, sealed []byte) (string, error) {
	secret, err := k.cipher(purpose).Open(nil, nil, sealed, nil)
	if err != nil {
		return "", fmt.Errorf("decrypting a stored secret (%s): %w", purpose, err)
	}
	return string(secret), nil
}

func (k Key) cipher(purpose string) cipher.AEAD {
	// Neither call fails for a 32-byte key.
	block, _ := aes.NewCipher(k.Derive("seal " + purpose))
	gcm, _ := cipher.NewGCMWithRandomNonce(block)
	return gcm
}

// Sign returns a signature that is fit for a URL or a cookie, and good for one purpose.
func (k Key) Sign(purpose, message string) string {
	return base64.RawURLEncoding.EncodeToString(sign(k.Derive(purpose), message))
}

// Signed reports whether Sign made signature.
func (k Key) Signed(purpose, message, signature string) bool {
	return hmac.Equal([]byte(signature), []byte(k.Sign(purpose, message)))
}

// Fingerprint is what the database keeps to know its key again.
func (k Key) Fingerprint() []byte { return k.Derive("fingerprint") }

func sign(key []byte, message string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}
