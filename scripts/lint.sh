#!/bin/sh
# Runs golangci-lint at the version that .golangci.yml is written for. It is
# built once into the user's cache, which keeps its hundreds of modules out of
# go.mod and lets a fresh clone reuse it.
set -eu
cd "$(dirname "$0")/.."

version=2.15.0
# A linter cannot read the standard library of a Go newer than its own.
go_version=$(go env GOVERSION | cut -d' ' -f1)
linter=golangci-lint
if ! $linter version 2>/dev/null | grep -qF "version $version built with $go_version "; then
	folder=${XDG_CACHE_HOME:-$HOME/.cache}/rdemo/golangci-lint-$version-$go_version
	linter=$folder/golangci-lint
	if [ ! -x "$linter" ]; then
		echo "Building golangci-lint $version into $folder; this takes a few minutes, once." >&2
		CGO_ENABLED=0 GOBIN=$folder go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	fi
fi
exec "$linter" run "$@"
