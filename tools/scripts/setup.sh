# shellcheck shell=bash
# Sourced by the scripts: installs what is missing, and builds. Says nothing on standard output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# shellcheck disable=SC2034 # Each script uses some of these.
{
  program_packages=(g++ cmake ninja-build libabsl-dev libcli11-dev libfmt-dev libgmp-dev
    libhwy-dev libpugixml-dev nlohmann-json3-dev)
  bench_packages=(libbenchmark-dev libbenchmark-tools python3 python3-matplotlib python3-scipy)
  python_packages=(python3-dev python3-venv pybind11-dev)
  test_packages=("${program_packages[@]}" "${bench_packages[@]}" libgtest-dev libgmock-dev
    python3-pytest python3-jsonschema procps)
  aarch64_packages=(g++-aarch64-linux-gnu cmake ninja-build libcli11-dev nlohmann-json3-dev
    lib{absl,fmt,gmp,hwy,pugixml}-dev:arm64)
  # A test that needs one of these is skipped without it.
  optional_packages=(chromium graphviz parallel rumur spin)
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Set DECANT_NO_INSTALL=1 where the libraries come from elsewhere.
need_packages() {
  if [[ -n ${DECANT_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then return 0; fi
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then as_root=(sudo); fi
  if [[ ${missing[*]} == *:arm64* ]]; then "${as_root[@]}" dpkg --add-architecture arm64; fi
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"; } </dev/null >&2; then
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    exit 2
  fi
}

# Usage: build PRESET TARGET [NAME=VALUE...], with the CMake options that the target needs.
build() {
  local preset=$1 target=$2 folder=$root/build/$1 option settings=() log
  shift 2
  for option in "$@"; do
    grep -qs "^${option%%=*}:BOOL=${option#*=}$" "$folder/CMakeCache.txt" || settings+=("-D$option")
  done
  if [[ ! -f $folder/build.ninja ]]; then
    echo "Building decant ($preset); the first time takes a few minutes" >&2
    settings=(-DDECANT_BUILD_TESTS=OFF -DDECANT_BUILD_BENCHMARKS=OFF "${@/#/-D}")
  fi
  if ((${#settings[@]} > 0)) && ! log=$(cmake -S "$root" --preset "$preset" "${settings[@]}" 2>&1); then
    printf '%s\n' "$log" >&2
    exit 2
  fi
  if ! log=$(cmake --build "$folder" --target "$target" --parallel "$(nproc)" 2>&1 </dev/null); then
    printf '%s\n' "$log" >&2
    exit 2
  fi
}

# Usage: acceptance PROGRAM. The cases are kept beside the checkout, so most checkouts have none.
acceptance_folder=$root/../shared/acceptance
acceptance() {
  printf '%s\0' "$acceptance_folder"/cases/*.jsonl \
    "$acceptance_folder"/more/{rules,replies,typing,readings,goals,picks,verdicts,prices}.jsonl |
    xargs -0 -n 1 -P "$(nproc)" python3 -B "$acceptance_folder"/check.py "$1"
}

# Builds the wheel in the release folder, and installs it in FOLDER/env. That environment also sees
# Debian's Python modules, for pytest.
install_wheel() {
  /usr/bin/python3 -m venv --system-site-packages "$1/env"
  DECANT_BUILD=$root/build/release PYTHONDONTWRITEBYTECODE=1 \
    "$1/env/bin/pip" wheel --quiet --no-index --no-deps --wheel-dir "$1" "$root" >&2
  "$1/env/bin/pip" install --quiet --no-index "$1"/decant-*.whl >&2
}
