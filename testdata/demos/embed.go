// Package demos embeds the built-in demo. It is here only because a Go file can embed nothing
// outside its own folder, and is no part of the module's API.
package demos

import _ "embed" // for Demo1

// Demo1 is the file demo1.demo.
//
//go:embed demo1.demo
var Demo1 string
