#!/usr/bin/env bash
# Tries each way to ship decant, outside the checkout: runs the release archive's programs, and builds
# a consumer against the .deb and against the last commit by git URL.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$0")/../../tools/scripts/setup.sh"

need_packages "${program_packages[@]}" git dpkg-dev file
build release decant
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/tests/package" "$work/source"
cd "$work"

# A consumer must not need what only the tests, the benchmarks or the program use.
try_consumer() {
  local name=$1
  shift
  cmake -S source -B "$name" -G Ninja --no-warn-unused-cli --log-level=WARNING "$@" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,benchmark,CLI11,pugixml}=ON
  cmake --build "$name" --parallel "$(nproc)" | tail -n 5
  "$name/consumer" >"$name.txt"
  [[ $(wc -l <"$name.txt") == 16 && $(head -n 1 "$name.txt") == "7 moves" ]]
  "$name/own_search" >"$name.txt"
  grep -qx 'astar:own 7 optimal' "$name.txt"
  grep -qx 'wander [0-9]*' "$name.txt"
  echo "$name: the consumer lists 16 solutions"
}

"$root/tests/package/check_archive.sh" "$("$root/tools/package")"

cpack --config "$root/build/release/CPackConfig.cmake" -B "$work"
dpkg-deb --field decant_*.deb Depends | tee depends
for package in libabsl-dev libfmt-dev libpugixml libstdc++; do grep -qF "$package" depends; done
dpkg-deb --extract decant_*.deb unpacked
[[ $(unpacked/usr/bin/decant count 8,5,3) == 16 && -f unpacked/usr/share/man/man1/decant.1 ]]
# The package must take GMP from the consumer's prefix, where it may be that the system has none.
cp "$(c++ -print-file-name=libgmp.a)" unpacked/usr/lib
try_consumer installed -DCMAKE_PREFIX_PATH="$work/unpacked/usr"
grep -qF unpacked/usr/lib/libgmp.a installed/build.ninja
# This compiles the library again, so it does that in the quickest way.
try_consumer fetched -DCMAKE_CXX_FLAGS=-O0 -DDECANT_JOIN_HOT_CODE=ON \
  -DDECANT_GIT_URL="file://$root" -DDECANT_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
