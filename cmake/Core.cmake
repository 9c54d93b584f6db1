# The libraries that the fuzz targets hold too: the built-in problems, and the format language.

refute_find(fmt)
find_path(REFUTE_UTFCPP utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
# Highway has a CMake package only from 1.0.4 on.
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)
refute_require(hwy ${hwy_VERSION})

refute_library(core FOLDERS src/base src/input src/input/board src/cases reference solutions/wrong
               generators src/catalog)
target_include_directories(refute_core SYSTEM PRIVATE ${REFUTE_UTFCPP})
target_link_libraries(refute_core PUBLIC PkgConfig::hwy)
if(REFUTE_FUZZ_ENGINE)
  # A fuzzing service builds with a C++ library of its own, which the system's libfmt does not match.
  target_link_libraries(refute_core PUBLIC fmt::fmt-header-only)
else()
  target_link_libraries(refute_core PUBLIC fmt::fmt)
endif()

# Highway includes each kernel's file once per instruction set, which a unity build would break.
file(GLOB kernels CONFIGURE_DEPENDS solutions/*.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                  SKIP_PRECOMPILE_HEADERS ON)
target_sources(refute_core PRIVATE ${kernels})

# The kernels keep vectors in structs, which scalable vectors forbid. Arm runs NEON.
set(scalable_targets HWY_SVE|HWY_SVE2|HWY_RVV)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0)
  string(APPEND scalable_targets |HWY_SVE_256|HWY_SVE2_128)
endif()

# Public, because they decide what HWY_TARGETS holds.
target_compile_definitions(refute_core PUBLIC
  "HWY_DISABLED_TARGETS=(${scalable_targets})"
  # The same fallback under every compiler: Highway distrusts its emulated vectors on g++ 12.2.
  HWY_BROKEN_EMU128=1)

refute_library(format HEADERS_OF core
               FOLDERS src/format src/format/syntax src/format/make src/format/edit)
target_link_libraries(refute_format PUBLIC refute_core)

# Only what libFuzzer tests tells it about its coverage.
if(REFUTE_FUZZ_ENGINE AND REFUTE_SANITIZE)
  target_compile_options(refute_core PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(refute_format PRIVATE -fsanitize=fuzzer-no-link)
endif()
