package main

import (
	"context"
	"errors"
)

type scaleOptions struct {
	Versions []int `default:"100000,1000000" help:"The sizes of the catalog at which to measure."`
}

func (*scaleOptions) run(context.Context, string, string) error { return errors.ErrUnsupported }
