package access

import (
	"crypto/hmac"
	"crypto/sha256"
)

// Key is the installation's secret. It is kept outside the database.
type Key string

// Derive returns a 32-byte key for one purpose, which tells nothing of those for others.
func (k Key) Derive(purpose string) []byte {
	return sign([]byte(k), purpose)
}

func sign(key []byte, message string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}
