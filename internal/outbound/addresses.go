package outbound

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
)

// RefusedError means that an address is private and not allowed. Its text is safe to show.
type RefusedError struct{ Address string }

func (e *RefusedError) Error() string {
	return fmt.Sprintf("%s is a loopback, private or link-local address; to reach it, start the server with --outbound-allow and a range that covers it", e.Address)
}

// reserved lists what netip calls global and not private, though it is no host on the internet.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // carrier-grade NAT
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b:1::/48"), // a site's own NAT64
	netip.MustParsePrefix("2001::/32"),      // Teredo
	netip.MustParsePrefix("2002::/16"),      // 6to4
	netip.MustParsePrefix("fec0::/10"),
}

// nat64 addresses end in the IPv4 address that they lead to.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// Check returns a *RefusedError unless the address is public or allowed.
func (p Policy) Check(address netip.Addr) error {
	address = address.WithZone("").Unmap()
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	covers := func(prefix netip.Prefix) bool { return prefix.Contains(address) }
	if public := address.IsGlobalUnicast() && !address.IsPrivate() && !slices.ContainsFunc(reserved, covers); public || slices.ContainsFunc(p.Allow, covers) {
		return nil
	}
	return &RefusedError{Address: address.String()}
}

// numeric matches spellings of an IPv4 address that C libraries accept and Go does not, such as 0x7f.1.
var numeric = regexp.MustCompile(`(?i)(^|\.)(\d+|0x[0-9a-f]*)\.?$`)

// CheckHost checks every address that a host has now. A name that does not resolve passes, since
// in many networks only the proxy can resolve outside names.
func (p Policy) CheckHost(ctx context.Context, host string) error {
	if address, err := netip.ParseAddr(host); err == nil {
		return p.Check(address)
	}
	if numeric.MatchString(host) {
		return fmt.Errorf("%q is neither a host name nor an address in its usual form", host)
	}
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	for _, address := range addresses {
		if err := p.Check(address); err != nil {
			return err
		}
	}
	return nil
}
