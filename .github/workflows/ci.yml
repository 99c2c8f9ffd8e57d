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
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - if: runner.os == 'Linux'
        run: .ci/run && packaging/build-deb
      - if: runner.os != 'Linux'
        run: cargo test --locked && cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: modelcap-${{ runner.os }}
          path: |
            target/*.deb
            target/release/modelcap
            target/release/modelcap-gui
            target/release/modelcap*.exe
