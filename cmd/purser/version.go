package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/prometheus/client_golang/prometheus"
)

type versionCommand struct{}

// Run prints one line.
func (versionCommand) Run() error {
	_, err := fmt.Printf("purser %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is what the Go toolchain stamped: a tag, or else the commit's time and hash.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "(devel)" && build.Main.Version != "" {
		return build.Main.Version
	}
	return "devel"
}

func buildInfo() prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "purser_build_info", Help: "Always 1, with the running version as a label.", ConstLabels: prometheus.Labels{"version": version()},
	}, func() float64 { return 1 })
}
