//go:build cgo

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestEngineFrames is the project's use of check on itself: the goldens are
// frames that the dhewm3 engine drew.
func TestEngineFrames(t *testing.T) {
	const frames = "../../testdata/frames"
	scenes, err := os.ReadDir(frames)
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"check", "--golden", frames, "--strict"}
	for _, scene := range scenes {
		args = append(args, "../../testdata/demos/"+scene.Name()+".demo")
	}
	output, err := exec.Command("timedemo", args...).CombinedOutput()
	t.Logf("\n%s", output)
	if want := fmt.Sprintf("%d demos: %[1]d passed\n", len(scenes)); err != nil || !strings.HasSuffix(string(output), want) {
		t.Errorf("%v; docs/regression.md says how to see the pictures", err)
	}
}
