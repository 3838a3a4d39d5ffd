#!/usr/bin/env bash
# Unpacks a release archive outside the checkout, and uses it. Usage: check_archive.sh ARCHIVE
set -Eeuo pipefail
trap 'echo "$0: line $LINENO failed" >&2' ERR

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$1" "$1.sha256" "$work"
cd "$work"
sha256sum --check --quiet decant-*.sha256
mkdir root
tar --extract --file decant-*.tar.gz --strip-components=1 --directory root

[[ $1 == */decant-$(root/bin/decant --version | cut -d ' ' -f 2)-linux-$(uname -m).tar.gz ]]
[[ -s root/share/man/man1/decant.1 ]]
grep -q '^ *gmp=' root/share/doc/decant/NOTICE
for notice in libgmp-dev libabsl-dev LGPL-3 GPL-3; do [[ -s root/share/doc/decant/notices/$notice ]]; done
for program in root/bin/*; do [[ $(file "$program") == *"statically linked"* ]]; done

# These use GMP, threads, the grammar of answers and the checker. The arguments are a command that
# runs a program by its name.
try_programs() {
  [[ $("$@" decant all 8,5,3 --json | tail -n 1) == *'"digest":"c763bf7ddda3dbf5"'* ]]
  [[ $("$@" decant count 4,2,2,1 --goal 2,2,0,0 --threads 2) == 533100 ]]
  [[ $(echo "fill B, pour B into A" | "$@" decant verify 3,5 --moves all --goal 2) == accepted* ]]
  "$@" decant solve 8,5,3 --certificate plan.proof >/dev/null
  [[ $("$@" decant-check plan.proof) == *'"cost":7'* ]]
}

try_programs env -i PATH="$work/root/bin"
if ((EUID == 0)); then enter=(chroot); else enter=(unshare --map-root-user chroot); fi
if "${enter[@]}" / true 2>/dev/null; then
  try_programs "${enter[@]}" root
  echo "archive: its programs run, also in a root folder that holds nothing else"
else
  echo "archive: its programs run; SKIPPED an empty root folder, since this user may not enter one"
fi
