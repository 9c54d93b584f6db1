#!/usr/bin/env bash
# Run from the project's root. CMake takes the compiler and its flags from CXX and CXXFLAGS.
set -euo pipefail

build=$WORK/sanitizers
built=$build/libexec/refute

# shellcheck disable=SC2016 # $ORIGIN is for the dynamic loader.
cmake -S . -B "$build" -G Ninja -DREFUTE_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
  -DREFUTE_FILES_PER_UNIT=0 -DCMAKE_BUILD_RPATH='$ORIGIN/lib'
cmake --build "$build" --target fuzz_targets write_seeds

"$built/write_seeds" "$build/seeds"
mkdir -p "$OUT/lib"
for target in "$built"/fuzz_*; do
  name=${target##*/}
  cp "$target" "$OUT/"
  zip -q -j -r "$OUT/${name}_seed_corpus.zip" "$build/seeds/$name"
  # The machine that runs the targets has no Highway.
  ldd "$target" | awk '/libhwy/ { print $3 }' | xargs -r cp -L -t "$OUT/lib"
done
