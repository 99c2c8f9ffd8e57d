# shellcheck shell=sh
# What the build-* scripts share. Each runs from the top of the repository, and leaves its package in $target.
set -eu
umask 022
mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
version=$(cargo pkgid | sed 's/.*[#@]//')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rust_notices=$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html
export target version rust_notices

# On Windows the C runtime is linked in, so that nothing else has to be installed.
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-C target-feature=+crt-static"
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-C target-feature=+crt-static"

# add_notices FOLDER [FLAG...]: the flags are the target and the features of the build.
add_notices() {
  folder=$1
  shift
  mkdir -p "$folder"
  # The README links to the docs and the pictures.
  cp -R README.md CHANGELOG.md docs screenshots LICENSE-APACHE LICENSE-MIT "$rust_notices" "$folder"
  python3 packaging/notices "$@" > "$folder/NOTICES.txt"
}
