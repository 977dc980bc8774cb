# Tools that are installed for this checkout alone go to .tools.
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/node/bin:$(PATH)

GOLANGCI_LINT := 2.12.2
FUZZ_TIME ?= 20s
MODULES := $(dir $(wildcard tools/*/go.mod examples/*/*/go.mod))

.PHONY: demo test test-all lint tools fuzz bench crawl table soak widgets

# Fills in and submits a bundled page through refs.
demo:
	scripts/setup demo
	go run ./examples/form

# The race detector would spend most of its time in PNG coding and type checking, and sleep a second at each exit.
RACE := -race -gcflags=image/...=-race=false -gcflags=compress/...=-race=false -gcflags=go/...=-race=false
export GORACE ?= atexit_sleep_ms=0
GO_TEST := go test $(RACE) -vet=off -timeout 30m

# CI has no build cache, so it builds all with the tests' flags and compiles each package once. They need gcc.
ifneq ($(and $(CI),$(shell command -v gcc)),)
export GOFLAGS += $(RACE)
endif

# Runs a command in each further module. The linters get the tests' flags, so that a vendor's SDK is compiled once; the largest are not optimised.
in_modules = for module in $(MODULES); do (cd $$module && export GOFLAGS="$$GOFLAGS $(RACE) $(QUICK_SDKS)" && $(1)) || exit; done
QUICK_SDKS := '-gcflags=github.com/anthropics/...=-N -l -dwarf=false' '-gcflags=google.golang.org/...=-N -l -dwarf=false'

# playwright-go races with itself on a popup's first request, so test-all runs these without the detector.
POPUP_TRIALS := TestTheTable/playwright/tabs

# The providers' packages run one by one: the conformance suite fills two cores, and has rules about timing.
test: lint
	npm test --silent
	$(GO_TEST) -p 2 -skip $(POPUP_TRIALS) $$(go list ./... | grep -v /providers/)
	$(GO_TEST) -p 1 ./providers/...
	$(call in_modules,$(GO_TEST) .)

# Every rule on every provider and build of the browser.
test-all:
	TEST_ALL=1 $(MAKE) test
	TEST_ALL=1 go test -race=false -run $(POPUP_TRIALS) ./browsertest
	GOOS=darwin go build -race=false ./...
	GOOS=windows go build -race=false ./...

# Cached findings name a checkout's files, and lose their nolint comments once it is deleted.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

# These analyse every dependency, and anew in each module.
DEEP_LINTERS := bodyclose,gosec,govet,noctx,staticcheck,unparam

lint: tools .tools/bin/golangci-lint node_modules
	test -z "$$(gofmt -l $$(go list -f '{{.Dir}}/*.go' ./...) $(MODULES) | tee /dev/stderr)"
	go vet ./...
	go run ./internal/crosscheck darwin
	go run ./internal/crosscheck windows
	golangci-lint run
	npm run --silent lint
	$(call in_modules,go vet . && golangci-lint run $(if $(TEST_ALL),,--disable $(DEEP_LINTERS)))

tools:
	scripts/setup test

.tools/bin/golangci-lint:
	scripts/setup linter $(GOLANGCI_LINT)

node_modules: package-lock.json | tools
	npm ci --ignore-scripts
	touch $@

fuzz:
	for file in $$(git grep -l '^func Fuzz' -- '*_test.go'); do \
		go test ./$$(dirname $$file) -run '^$$' -fuzz "$$(grep -o -m 1 'Fuzz[A-Za-z]*' $$file)" -fuzztime $(FUZZ_TIME) || exit; \
	done

# The five that follow are described in docs/performance.md.
bench: tools
	scripts/setup bench
	go build -o .tools/bin/browserctl ./cmd/browserctl
	go run ./internal/bench $(ARGS)
	$(if $(ARGS),,$(MAKE) crawl)

crawl: tools
	go run -C internal/bench/crawl . $(ARGS)

table: tools
	npm install --prefix .tools/table --ignore-scripts --no-fund --no-audit --loglevel=error @playwright/test@1.66.1
	TEST_ALL=1 go test -count 1 -tags playwright -run 'TestTheTable|TestPlaywrightAgrees' ./browsertest

soak: tools
	go run ./internal/soak $(ARGS)

widgets: tools
	scripts/setup widgets
	WIDGETS=$(CURDIR)/.tools/widgets go test -count 1 -v ./internal/widgets
