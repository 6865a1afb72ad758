package main

import (
	"math/rand/v2"
	"strings"
)

// The packages that are as large in a catalog of any size.
const (
	largestPackage  = "design-tokens"
	largestArtifact = "nightly"
	largestImage    = "storefront"
)

const (
	// rareWord is in the names of as many packages at every size.
	rareWord     = "quokka"
	rarePackages = 12

	// Each word is rarer than the one before, and in the same share of the names at every size.
	vocabulary = `client core service utils api plugin config common server parser auth logger test cli sdk worker model schema gateway
		cache events stream adapter loader proxy metrics storage queue router billing search payments orders theme icons forms charts
		session scheduler mailer webhook inventory shipping pricing checkout reports import export migration telemetry tracing identity
		ledger invoice catalog profile media upload render template locale calendar notify audit backup sync bridge agent operator`
)

func commonWord() string { return strings.Fields(vocabulary)[0] }

// seededPackage is a row of the table that the seed starts from.
type seededPackage struct {
	format, name, description string
	keywords                  []string
	versions                  int
}

// namer makes the same names in every run.
type namer struct {
	*rand.Rand
	words []string
	ranks *rand.Zipf
}

func (n namer) word() string { return n.words[n.ranks.Uint64()] }

// coined is a product's or a team's name.
func (n namer) coined() string {
	const consonants, vowels = "bcdfghjklmnprstvwz", "aeiou"
	var name []byte
	for range 2 + n.IntN(2) {
		name = append(name, consonants[n.IntN(len(consonants))], vowels[n.IntN(len(vowels))])
	}
	return string(name)
}

func (n namer) name(format, team, product string) string {
	for range n.IntN(3) {
		product += "-" + n.word()
	}
	switch {
	case format == "MAVEN":
		return "com.example." + team + ":" + product
	case n.IntN(3) == 0:
		return product
	case format == "NPM":
		return "@" + team + "/" + product
	}
	return team + "/" + product
}

// packagesFor returns packages of the three formats that have so many versions in all: the three
// largest, and others of ten versions on average.
func (o *scaleOptions) packagesFor(versions int) []seededPackage {
	n := namer{Rand: rand.New(rand.NewPCG(1, 1)), words: strings.Fields(vocabulary)}
	n.ranks = rand.NewZipf(n.Rand, 1.1, 4, uint64(len(n.words)-1))
	all := []seededPackage{
		{"NPM", largestPackage, "Published by every build", []string{}, o.Longest},
		{"MAVEN", "com.example:" + largestArtifact, "Deployed by every build", []string{}, o.Longest},
		{"OCI", largestImage, "", []string{}, o.Tags},
	}
	taken, team := map[string]bool{}, ""
	for left := versions - 2*o.Longest - o.Tags; left > 0; {
		if team == "" || n.IntN(50) == 0 {
			team = n.coined()
		}
		product := n.coined()
		if len(taken) < rarePackages {
			product += "-" + rareWord
		}
		next := seededPackage{format: all[len(all)%3].format, keywords: []string{}, versions: min(left, 1+n.IntN(19))}
		if next.name = n.name(next.format, team, product); taken[next.name] {
			continue
		}
		if next.format != "OCI" {
			next.description = "The " + n.word() + " and " + n.word() + " of " + product
		}
		if next.format == "NPM" {
			next.keywords = []string{team, n.word()}
		}
		all, taken[next.name], left = append(all, next), true, left-next.versions
	}
	return all
}
