// Package model gives each type of the schema its Go type.
package model

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/duration"
)

// MarshalID writes a row's key as a string.
func MarshalID(id int64) graphql.Marshaler { return graphql.MarshalString(strconv.FormatInt(id, 10)) }

// UnmarshalID reads an ID that the server cannot have given out as 0, which no row has.
func UnmarshalID(value any) (int64, error) {
	text, err := graphql.UnmarshalID(value)
	if id, malformed := strconv.ParseInt(text, 10, 64); malformed == nil {
		return id, nil
	}
	return 0, err
}

// MarshalInt64 writes a JSON number.
func MarshalInt64(number int64) graphql.Marshaler { return graphql.MarshalInt64(number) }

// UnmarshalInt64 reads a whole number.
func UnmarshalInt64(value any) (int64, error) {
	number, err := graphql.UnmarshalInt64(value)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a whole number of at most 64 bits", fmt.Sprint(value))
	}
	return number, nil
}

// MarshalTime writes an instant in UTC.
func MarshalTime(instant time.Time) graphql.Marshaler {
	return graphql.MarshalString(instant.UTC().Format(time.RFC3339Nano))
}

// UnmarshalTime reads RFC 3339 and nothing looser: a time without a zone would be a guess.
func UnmarshalTime(value any) (time.Time, error) {
	text := fmt.Sprint(value)
	instant, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return time.Time{}, fmt.Errorf("%.40q is not a time such as 2026-01-31T12:00:00Z", text)
	}
	return instant, nil
}

// MarshalDuration writes a length of time in the largest whole unit.
func MarshalDuration(length time.Duration) graphql.Marshaler {
	return graphql.MarshalString(duration.Format(length))
}

// UnmarshalDuration reads a whole number of seconds, which is how lengths of time are stored.
func UnmarshalDuration(value any) (time.Duration, error) {
	length, err := duration.Parse(fmt.Sprint(value))
	if err == nil && length%time.Second != 0 {
		return 0, errors.New("a length of time is a whole number of seconds")
	}
	return length, err
}
