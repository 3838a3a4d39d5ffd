#!/usr/bin/env bash
# Builds the wheel, installs it in a clean environment, and tests it from outside the checkout.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "$0")/../../tools/scripts/setup.sh"

need_packages "${program_packages[@]}" "${python_packages[@]}" python3-pytest mypy
build release decant
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
install_wheel "$work"
"$work/env/bin/python" -B -m pytest -q -p no:cacheprovider "$root/tests/python/test_backend.py"
cp -r "$root/tests/python" "$work/tests"
rm "$work/tests/test_backend.py"
cp "$root/docs/python.md" "$work/tests"
cd "$work/tests"

# Nothing but the system's own C and C++ runtime may come from outside the package.
package=$("$work/env/bin/python" -c 'import decant; print(decant.__path__[0])')
ldd "$package"/_core*.so "$package/decant_packaged" | grep '=>' | grep -vF "=> $package/" |
  grep -vE 'lib(c|m|gcc_s|stdc\+\+)\.so' && exit 1
PATH=$work/env/bin:$PATH python -B -m pytest -q -p no:cacheprovider

# An editable install, as `uv run` makes, with the same build folder.
DECANT_BUILD=$root/build/release PYTHONDONTWRITEBYTECODE=1 \
  "$work/env/bin/pip" install --quiet --no-index --editable "$root"
"$work/env/bin/python" -B -c 'import decant, os
assert os.path.islink(decant.__file__) and decant.count(decant.Puzzle([8, 5, 3])).count == 16'
