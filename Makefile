# docs/install.md describes the targets for users, and docs/architecture.md those for developers.

BINARY ?= bin/fieldlab
# TAGS=ci leaves out the window, and with it the need for OpenGL and X11.
TAGS ?=
TESTFLAGS ?=
export PREFIX DESTDIR

VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
PACKAGE = fieldlab-$(VERSION)-linux-$(shell go env GOARCH)
LIBRARIES = gcc libc6-dev $(if $(findstring ci,$(TAGS)),,pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev)

GO = scripts/with-cgo go

# These fetch their tools on first use. The PTX is compared byte for byte, so its compiler is pinned.
NVCC_ENV = scripts/conda-env nvcc cuda-version=12.4 cuda-nvcc-tools=12.4.131 cuda-nvcc-impl=12.4.131 cuda-cudart-dev
LINT_ENV = scripts/conda-env lint golangci-lint=2.12.2 mypy numpy shellcheck
ACTIONLINT_ENV = scripts/conda-env actionlint actionlint

.PHONY: run build build-gpu libraries patchelf test test-gpu test-opencl ptx check-ptx check-api vet lint
.PHONY: install uninstall package package-linux package-windows package-macos windows test-wine pictures clean
# Several targets write the same binary.
.NOTPARALLEL:

run:
	@if scripts/has-driver; then $(build-best); else $(MAKE) --no-print-directory build; fi
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" != Linux ]; then exec "$(BINARY)"; fi; \
	echo "There is no display, so here is an example without the window."; \
	mkdir -p bin && "$(BINARY)" run dipole -o "$(CURDIR)/bin/dipole.png"

# Builds for the GPU if the CUDA headers can be had. If not, with-cuda says how to get them.
build-best = if scripts/with-cuda true; then $(MAKE) --no-print-directory build-gpu; \
	else echo "Building for the CPU alone."; $(MAKE) --no-print-directory build; fi

libraries:
	@scripts/need $(LIBRARIES)

patchelf:
	@command -v patchelf >/dev/null || scripts/need patchelf

build: libraries
	@echo "Building $(BINARY). The first build takes about two minutes on two cores."
	$(GO) build -tags "$(TAGS)" -o "$(BINARY)" .

build-gpu: libraries patchelf
	@echo "Building $(BINARY) with the GPU back end. The first build takes about two minutes on two cores."
	scripts/with-cuda go build -tags "$(strip cuda $(TAGS))" -o "$(BINARY)" .
	scripts/unlink-driver "$(BINARY)"

# Without a C compiler and its headers, the plain Go kernels are tested alone.
test:
	@echo '#include <stdlib.h>' | $$(go env CC) -fsyntax-only -x c - 2>/dev/null || export CGO_ENABLED=0; \
	set -x; $(GO) test -tags ci -timeout 30m $(TESTFLAGS) ./...

GPU_TEST = scripts/with-cuda go test -tags cuda -exec "'$(CURDIR)/scripts/unlink-driver' --run" -timeout 30m
GPU_TESTED = ./gpu/... ./internal/... ./sim/...

test-gpu: patchelf
	@scripts/need gcc libc6-dev
	@if scripts/has-driver; then set -x; FIELDLAB_REQUIRE_GPU=1 $(GPU_TEST) $(TESTFLAGS) $(GPU_TESTED); \
	else $(GPU_TEST) -run '^$$' $(GPU_TESTED) && \
	echo "The GPU tests are built. There is no NVIDIA driver, so none was run."; fi

# On the first OpenCL device, which is PoCL's if there is no GPU.
test-opencl:
	@scripts/need ocl-icd-libopencl1 pocl-opencl-icd
	scripts/test-opencl $(TESTFLAGS)

KERNELS = kernels

ptx:
	@scripts/need g++
	tools=$$($(NVCC_ENV)) && $(MAKE) -C "$(KERNELS)" -j "$$(nproc)" NVCC="$$tools/bin/nvcc"

check-ptx:
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -R kernels/. "$$copy" && rm "$$copy"/ptx/*.ptx && \
	$(MAKE) --no-print-directory ptx KERNELS="$$copy" && \
	{ diff -rq kernels/ptx "$$copy/ptx" || \
	{ echo 'The PTX is stale: delete the files named above, and run "make ptx".' >&2; exit 1; }; }

check-api:
	scripts/check-api

vet: libraries
	$(GO) vet ./...
	$(GO) vet -tags ci ./...
	scripts/with-cuda go vet -tags cuda ./...
	CGO_ENABLED=0 go vet -tags ci ./...
	CGO_ENABLED=0 GOARCH=arm64 go vet -tags ci ./...

# Between them, the two sets of tags cover both sides of each tag. The linter's cache holds whole paths, so each
# checkout has its own: findings cached by another that has since been deleted would lose their nolint comments.
lint: libraries
	@tools=$$($(LINT_ENV))/bin && export GOLANGCI_LINT_CACHE="$(CURDIR)/bin/lint-cache" && set -x && \
	scripts/with-cgo "$$tools/golangci-lint" run --build-tags ci && \
	scripts/with-cuda "$$tools/golangci-lint" run --build-tags cuda && \
	"$$tools/mypy" --config-file peers/mypy.ini peers && \
	"$$tools/shellcheck" --severity warning $$(grep -rlE '^#!.*sh$$' .ci packaging scripts) && \
	workflows=$$($(ACTIONLINT_ENV))/bin && "$$workflows/actionlint" -shellcheck "$$tools/shellcheck"

install:
	@$(build-best)
	packaging/stage "$(BINARY)" "dist/$(PACKAGE)"
	"dist/$(PACKAGE)/install"

uninstall:
	packaging/install --uninstall

package: $(if $(filter Darwin,$(shell uname)),package-macos,package-linux package-windows)

package-linux: build-gpu
	packaging/stage "$(BINARY)" "dist/$(PACKAGE)"
	tar -C dist --owner=0 --group=0 -czf "dist/$(PACKAGE).tar.gz" "$(PACKAGE)"

WINDOWS_PACKAGE = fieldlab-$(VERSION)-windows-amd64

package-windows: windows
	@command -v zip >/dev/null || scripts/need zip
	rm -rf "dist/$(WINDOWS_PACKAGE)" "dist/$(WINDOWS_PACKAGE).zip"
	packaging/stage-manual bin/fieldlab.exe "dist/$(WINDOWS_PACKAGE)/manual"
	cp bin/fieldlab.exe bin/fieldlabw.exe "dist/$(WINDOWS_PACKAGE)"
	cd dist && zip -qr "$(WINDOWS_PACKAGE).zip" "$(WINDOWS_PACKAGE)"

package-macos:
	packaging/macos/bundle "$(VERSION)" dist/Fieldlab.app
	ditto -c -k --keepParent dist/Fieldlab.app "dist/fieldlab-$(VERSION)-macos.zip"

# The icon, the version and the manifest. Go links this file into any build for Windows.
rsrc_windows_amd64.syso: packaging/windows/winres.json assets/icon.png FyneApp.toml
	go tool -modfile=scripts/winres.mod go-winres make --in $< --out rsrc --arch amd64 \
		--product-version "$(VERSION)" --file-version "$(VERSION)"

# Windows marks a program as having either a console or none, so there is one of each.
windows: rsrc_windows_amd64.syso
	scripts/for-windows go build -ldflags "-s -extldflags=-static" -o bin/fieldlab.exe .
	scripts/for-windows go build -ldflags "-s -extldflags=-static -H=windowsgui" -o bin/fieldlabw.exe .

WINE_TESTED = ./...

test-wine:
	@command -v wine >/dev/null || scripts/need wine wine64
	scripts/for-windows go test -tags ci,wine -ldflags=-checklinkname=0 -exec "'$(CURDIR)/scripts/wine'" \
		-vet=off -timeout 30m $(TESTFLAGS) $(WINE_TESTED)

pictures: build
	scripts/pictures

clean:
	rm -rf bin dist *.syso
