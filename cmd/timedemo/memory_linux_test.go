// The race detector cannot start in a limited address space.

//go:build cgo && !race

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestALargeMachineDrawsIn4GiB(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.png")
	cmd := exec.Command("sh", "-c", `ulimit -v 4194304 && exec timedemo "$@"`, "sh",
		"capture", demoPath(t, "s01_point_light"), "--size", "64x48", "-o", out)
	// These are what Go, llvmpipe and the C library choose on 32 cores.
	cmd.Env = append(os.Environ(), "GOMAXPROCS=32", "LP_NUM_THREADS=16", "MALLOC_ARENA_MAX=256")
	if said, err := cmd.CombinedOutput(); err != nil || string(said) != "1 frame written to "+out+"\n" {
		t.Errorf("%v: %s", err, said)
	}
}
