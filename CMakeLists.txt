cmake_minimum_required(VERSION 3.22)
project(refute VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Finds the smallest input that breaks a contest solution")

option(REFUTE_TESTS "Build the tests" OFF)
option(REFUTE_BENCHMARKS "Build the benchmarks" OFF)
option(REFUTE_WERROR "Treat warnings as errors" OFF)
option(REFUTE_UNITY "Compile many files as one unit" ON)
# There are enough targets to keep two cores busy.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR core_pairs "(${cores} + 1) / 2")
set(REFUTE_UNITS ${core_pairs} CACHE STRING "Units for each target; more make a rebuild quicker")
# A fuzzing service builds with a C++ library of its own, which the system's libfmt does not match.
option(REFUTE_HEADER_ONLY_FMT "Compile fmt in instead of linking it" OFF)
set(REFUTE_SANITIZE "" CACHE STRING "The value of -fsanitize=, such as address,undefined")
set(REFUTE_FUZZ_ENGINE "" CACHE STRING "Build only the fuzz targets, and link them with this")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Requirements)
include(Settings)
include(Targets)
find_package(PkgConfig REQUIRED)

if(REFUTE_FUZZ_ENGINE)
  include(Core)
  add_subdirectory(fuzz)
  return()
endif()

# Ninja starts the targets in this order, and the harness takes as long as all the others together.
include(Harness)
include(Core)
add_subdirectory(src/runtime)
add_subdirectory(fuzz)

include(Packaging)

enable_testing()
if(REFUTE_BENCHMARKS OR REFUTE_TESTS)
  add_subdirectory(bench/baseline)
endif()
if(REFUTE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(REFUTE_TESTS)
  add_subdirectory(tests)
endif()
