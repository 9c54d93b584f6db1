cmake_minimum_required(VERSION 3.22)
project(refute VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Finds the smallest input that breaks a contest solution")

option(REFUTE_TESTS "Build the tests" OFF)
option(REFUTE_BENCHMARKS "Build the benchmarks" OFF)
option(REFUTE_WERROR "Treat warnings as errors" OFF)
set(REFUTE_FILES_PER_UNIT "" CACHE STRING "Sources that are compiled together; 0 is a whole target")
set(REFUTE_SANITIZE "" CACHE STRING "The value of -fsanitize=, such as address,undefined")
set(REFUTE_FUZZ_ENGINE "" CACHE STRING "Build the fuzz targets, and link them with this")

# Whole targets are the least work. Small units suit those who edit, and machines with cores to spare.
if(REFUTE_FILES_PER_UNIT STREQUAL "")
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  if(REFUTE_TESTS OR cores GREATER 4)
    set(REFUTE_FILES_PER_UNIT 9)
  else()
    set(REFUTE_FILES_PER_UNIT 0)
  endif()
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Requirements)
include(Settings)
include(Targets)
find_package(PkgConfig REQUIRED)

include(Core)
# A fuzzing service has none of the harness's libraries.
if(REFUTE_FUZZ_ENGINE AND NOT REFUTE_TESTS)
  add_subdirectory(fuzz)
  return()
endif()

include(Harness)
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
