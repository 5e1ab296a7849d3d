version: "2"

run:
  timeout: 30m

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - lll
    - makezero
    - misspell
    - nilerr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # A failed write to the terminal has nowhere to be reported.
      # Files are written through a buffer whose Flush is checked.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocritic:
      # These misread the code that cgo generates.
      disabled-checks: [dupSubExpr, underef]
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # There, a conversion of a float to its own type stops the compiler from fusing a multiply and an add.
      - linters: [unconvert]
        path: ^internal/cpu/
      # Methods that implement a documented interface need no comment of their own.
      - linters: [revive]
        text: "^exported: exported method"

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
