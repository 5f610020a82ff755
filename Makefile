# make          build timedemo and demorec into bin/
# make run      benchmark the built-in demo (ARGS='--size 1280x720' adds flags)
# make test     lint, vet, cross-build and run every test
# make race     run every test under the race detector
# make bench    Go benchmarks; with DHEWM3 and GAME set, also time that engine
# make dist     release archives and a .deb, into dist/
#
# Each first installs the system packages that it lacks (scripts/packages.sh).

ifndef VERSION
VERSION := $(shell scripts/version.sh)
endif
LDFLAGS := -X github.com/rdemo/rdemo/internal/cli.version=$(VERSION)
# Built with cgo off, as `make dist` ships them and `make test` checks them.
PORTABLE := darwin/arm64 darwin/amd64 windows/amd64
BENCH ?= .

.PHONY: build run test lint cross race bench dist clean
.NOTPARALLEL:

build: packages-build
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

run: packages-run build
	bin/timedemo demo1.demo $(ARGS)

test: packages-test lint cross
	go test -count=1 -timeout 30m ./...

lint: packages-build
	go build ./...
	go vet ./...
	scripts/lint.sh

cross:
	@set -e; for target in linux/amd64 $(PORTABLE); do \
		echo "go build ./... for $$target without cgo"; \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build ./...; \
	done

race: packages-test
	go test -race -count=1 -timeout 60m ./...

bench: packages-bench build
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem ./...
	@if [ -n "$$DHEWM3" ]; then scripts/side-by-side.sh; \
	else echo 'Set DHEWM3 and GAME to time the dhewm3 engine too: see docs/benchmark.md.'; fi

dist: packages-dist
	scripts/dist.sh '$(VERSION)' '$(LDFLAGS)' $(PORTABLE)

clean:
	rm -rf bin dist

packages-%:
	@scripts/packages.sh $*
