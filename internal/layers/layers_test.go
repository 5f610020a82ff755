// Package layers_test holds the module to its architecture: imports point one
// way, and cgo stays at the edge.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rdemo/rdemo/"

// layers lists the packages from the top down. A package may import its own
// row and those below. A name covers the folders under it too.
var layers = [][]string{
	{"cmd", "examples"},
	{"internal/cli", "internal/demotest", "internal/viewer"},
	{"internal/playback"},
	{"internal/game", "internal/locate", "internal/video"},
	{"internal/report"},
	{"internal/bench", "internal/golden", "internal/imagediff"},
	{"internal/display", "internal/speaker"},
	{"internal/opengl"},
	{"internal/scene", "internal/mixer"},
	{"internal/draw", "internal/voice"},
	{"replay"},
	{"internal/demojson", "internal/inventory"},
	{"internal/asset"},
	{"internal/level"},
	{"internal/stream"},
	{"renderworld", "soundworld"},
	{"demofile"},
	{"internal/wire"},
	{"internal/framelist", "internal/geom", "internal/guard", "internal/overlay", "internal/safetext", "internal/wav"},
	{"testdata"},
}

var (
	openGL  = []string{"internal/opengl", "internal/display", "github.com/go-gl/gl", "github.com/go-gl/glfw"}
	devices = append([]string{"internal/speaker", "github.com/hajimehoshi/oto"}, openGL...)
	worlds  = []string{"renderworld", "soundworld"}
	demos   = []string{"replay", "demofile"}
	flags   = []string{"github.com/spf13", "flag"}
)

// ignorant lists what a package must not reach, even through others, beyond
// what the layers forbid.
var ignorant = map[string][]string{
	"internal/playback":  flags,
	"internal/game":      openGL,
	"internal/report":    openGL,
	"internal/bench":     openGL,
	"internal/golden":    openGL,
	"internal/imagediff": openGL,
	"internal/display":   demos,
	"internal/speaker":   demos,
	"internal/opengl":    slices.Concat(worlds, demos),
	"internal/scene":     devices,
	"internal/mixer":     devices,
	"internal/level":     devices,
	"internal/voice":     devices,
	"internal/asset":     slices.Concat(worlds, devices),
	"replay":             append([]string{"internal/asset/builtin", "C"}, devices...),
	"renderworld":        {"soundworld"},
	"soundworld":         {"renderworld"},
}

var (
	public  = []string{"demofile", "renderworld", "replay", "soundworld"}
	withCgo = []string{"internal/display", "internal/opengl", "internal/speaker", "internal/asset/sound"}
)

func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func layer(pkg string) int {
	return slices.IndexFunc(layers, func(row []string) bool { return under(pkg, row...) })
}

// imports returns what each package imports on any platform, tests aside.
func imports(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		list := graph[path.Dir(name)]
		for _, spec := range file.Imports {
			list = append(list, strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module))
		}
		slices.Sort(list)
		graph[path.Dir(name)] = slices.Compact(list)
		return nil
	})
	if err != nil || len(graph) == 0 {
		t.Fatalf("found %d packages: %v", len(graph), err)
	}
	return graph
}

func TestImportsPointDown(t *testing.T) {
	graph := imports(t)
	for pkg, list := range graph {
		if layer(pkg) < 0 {
			t.Errorf("%s is in no layer; add it to the table in this test", pkg)
		}
		for _, imported := range list {
			if to := layer(imported); to >= 0 && to < layer(pkg) {
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			}
		}
	}
}

func TestPackagesKeepTheirIgnorance(t *testing.T) {
	graph := imports(t)
	for start := range graph {
		var forbidden []string
		for folder, list := range ignorant {
			if under(start, folder) {
				forbidden = append(forbidden, list...)
			}
		}
		route := map[string]string{start: start}
		for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range graph[queue[0]] {
				if route[next] != "" {
					continue
				}
				route[next] = route[queue[0]] + " -> " + next
				if under(next, forbidden...) {
					t.Errorf("%s must know nothing of %s: %s", start, next, route[next])
				} else {
					queue = append(queue, next)
				}
			}
		}
	}
}

func TestCgoStaysAtTheEdge(t *testing.T) {
	for pkg, list := range imports(t) {
		if slices.Contains(list, "C") && !under(pkg, withCgo...) {
			t.Errorf("%s uses cgo", pkg)
		}
	}
}

func TestOnlyFourPackagesArePublic(t *testing.T) {
	for pkg := range imports(t) {
		if !under(pkg, "cmd", "examples", "internal", "testdata") && !slices.Contains(public, pkg) {
			t.Errorf("%s is public, so all that it exports must be kept for good", pkg)
		}
	}
}
