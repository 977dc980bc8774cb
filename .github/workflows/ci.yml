name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Debian, for its Chromium and headless shell. The init process reaps killed browsers.
    container:
      image: golang:1.26-trixie
      options: --init
    env:
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # for geckodriver, which Debian lacks
      - run: bash .ci/run
