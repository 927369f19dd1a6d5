version: 2
project_name: fairlint

builds:
  - main: ./cmd/fairlint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, "*.md", docs, examples]

snapshot:
  version_template: "{{ .Version }}-snapshot-{{ .ShortCommit }}"

# CHANGELOG.md is written by hand.
changelog:
  disable: true
