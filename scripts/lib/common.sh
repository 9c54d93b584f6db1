# shellcheck shell=bash
# Sourced by every script. All set-up messages go to standard error.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)

clang_runtime=libclang-rt-dev
# Ubuntu 22.04 is older than that package, and has libFuzzer in this one.
! grep -qsx UBUNTU_CODENAME=jammy /etc/os-release || clang_runtime=libclang-common-14-dev

build_packages=(g++ cmake ninja-build pkg-config libfmt-dev libhwy-dev libcli11-dev
  nlohmann-json3-dev libyaml-cpp-dev libpugixml-dev libutfcpp-dev libtomlplusplus-dev
  libcpp-httplib-dev libre2-dev libgumbo-dev libmd4c-dev libmd4c-html0-dev libclang-dev
  "$clang_runtime")
fuzz_packages=(clang llvm)
test_libraries=(libgtest-dev libgmock-dev libbenchmark-dev)
# The languages and tools that the tests drive.
test_packages=(default-jdk-headless python3 parallel)

say() {
  printf '%s\n' "$*" >&2
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# in_turn COMMAND...: apt and dpkg refuse to run twice at once, so scripts wait for each other.
in_turn() {
  flock --close "$root" "$@"
}

# need_packages PACKAGE...: installs those that are missing. Without apt it can only name them.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    unchecked_packages+=("$@")
    trap name_unchecked_packages EXIT
    return
  fi
  local missing=() package
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Missing packages. As root, run: apt-get install ${missing[*]}"
      exit 3
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing with apt-get: ${missing[*]}"
  # A stale list may still do, so only the installation has to succeed.
  in_turn "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  in_turn "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >&2 </dev/null || exit 3
}

unchecked_packages=()
name_unchecked_packages() {
  (($? == 0)) || say "If something is missing: this needs what Debian calls ${unchecked_packages[*]}"
}

# need_cmake: an old CMake stumbles over the presets before it reads which version is needed.
need_cmake() {
  local needed found
  needed=$(sed -n 's/^cmake_minimum_required(VERSION \(.*\))$/\1/p' "$root/CMakeLists.txt")
  found=$(cmake --version 2>/dev/null | sed -n '1s/.* version //p') || true
  if ! printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet; then
    say "refute needs CMake $needed or later, and found ${found:-none}."
    exit 3
  fi
}

# build PRESET [-DOPTION=VALUE...] [TARGET...]: configures if needed, then builds. Silent when there
# is nothing to do. The lock lets several scripts start at once.
build() {
  local preset=$1 folder=$root/build/$1 options=() targets=() word stale=''
  shift
  for word in "$@"; do
    if [[ $word == -D* ]]; then
      options+=("$word")
      word=${word#-D}
      grep -qsx "${word%%=*}:[A-Z]*=${word#*=}" "$folder/CMakeCache.txt" || stale=yes
    else
      targets+=("$word")
    fi
  done
  mkdir -p "$folder"
  (
    flock 9
    if [[ -n $stale || ! -f $folder/build.ninja ]]; then
      need_cmake
      say "Configuring build/$preset"
      cmake -S "$root" --preset "$preset" --log-level=WARNING "${options[@]}" >/dev/null || exit
    fi
    ninja -C "$folder" -j "$(nproc)" "${targets[@]}" | show_build_progress
    exit "${PIPESTATUS[0]}"
  ) 9>"$folder/.lock" >&2 </dev/null || exit 3
}

# One self-replacing line on a terminal; elsewhere only what the compiler has to say.
show_build_progress() {
  local line announced=''
  while IFS= read -r line; do
    case $line in
      'ninja: Entering'* | 'ninja: no work'* | *'Re-checking globbed'*) ;;
      '['*/*'] '*)
        if [[ -t 2 ]]; then
          printf '\r\033[KBuilding %s]' "${line%%]*}"
        elif [[ -z $announced ]]; then
          say 'Building'
        fi
        announced=yes
        ;;
      *) say "$line" ;;
    esac
  done
  [[ ! -t 2 || -z $announced ]] || printf '\r\033[K'
}

# need_test_packages: Node.js and Rust are often installed by other means, which are as good.
need_test_packages() {
  local packages=("${test_packages[@]}")
  command -v node >/dev/null || packages+=(nodejs)
  command -v rustc >/dev/null || packages+=(rustc)
  need_packages "${packages[@]}"
}

# build_release TARGET...: with the tests, benchmarks and fuzz targets available as targets.
build_release() {
  need_packages "${build_packages[@]}" "${fuzz_packages[@]}" "${test_libraries[@]}"
  build release -DREFUTE_TESTS=ON -DREFUTE_BENCHMARKS=ON \
    "-DREFUTE_CLANG=$(command -v clang++)" "$@"
}
