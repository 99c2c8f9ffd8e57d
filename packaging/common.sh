# shellcheck shell=sh
# What the build-* scripts share. Each runs from the top of the repository, and leaves its package in $target.
set -eu
umask 022
mkdir -p "${CARGO_TARGET_DIR:-target}"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
version=$(cargo pkgid | sed 's/.*[#@]//')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
export target version

# On Windows the C runtime is linked in, so that nothing else has to be installed.
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-C target-feature=+crt-static"
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-C target-feature=+crt-static"

# add_notices FOLDER [FLAG...]: the flags are the target and the features of the build.
add_notices() {
  folder=$1
  shift
  mkdir -p "$folder"
  cp README.md LICENSE-APACHE LICENSE-MIT "$folder"
  python3 packaging/notices "$@" > "$folder/NOTICES.txt"
}
