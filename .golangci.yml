version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules:
        - systemc
    gocritic:
      disabled-checks:
        - captLocal # the oracle uses the capitals of its specification
  exclusions:
    generated: strict

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/olfsim/olfsim

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
