name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - if: runner.os == 'Linux'
        run: .ci/run && packaging/build-deb
      - if: runner.os != 'Linux'
        # The pictures and the permission tests are Linux's, and these systems skip them.
        run: env -u CI cargo test --locked && cargo build --locked --profile dist
      - uses: actions/upload-artifact@v7
        with:
          name: modelcap-${{ runner.os }}
          path: |
            target/*.deb
            target/dist/modelcap
            target/dist/modelcap-gui
            target/dist/modelcap*.exe
