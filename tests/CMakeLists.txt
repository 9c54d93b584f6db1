find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/page/[^/]*$")
if(is_sanitized)
  # The release build runs all of cli/. Here a few of its files take each command through sanitizers.
  set(all_sources ${sources})
  list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
  list(FILTER all_sources INCLUDE
       REGEX "/cli/(builtin|formats|interactive|listen|packages|release|slowest)_test")
  list(APPEND sources ${all_sources})
endif()
add_executable(refute_tests ${sources})
refute_unity(refute_tests ${common_headers} <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(refute_tests PRIVATE refute_front_end refute_baseline GTest::gmock
                                           GTest::gtest_main)
# The tests run the program. With add_dependencies(), even compiling them would wait for it.
set_target_properties(refute_tests PROPERTIES LINK_DEPENDS $<TARGET_FILE:refute>)
target_compile_definitions(refute_tests PRIVATE
  REFUTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  REFUTE_PROGRAM="$<TARGET_FILE:refute>")
# The time goes into the libraries under test; optimizing the tests only slows the build.
target_compile_options(refute_tests PRIVATE -O0)
gtest_discover_tests(refute_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# Millions of cases: this file is optimized, and sanitizers get smaller boards.
set_source_files_properties(solutions/bomberman_exhaustive_test.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS -O2
  COMPILE_DEFINITIONS REFUTE_EXHAUSTIVE_CELLS=$<IF:${is_sanitized},10,16>)

add_test(NAME Requirements.AreAsDocumented
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/requirements/documented.cmake)
add_test(NAME Requirements.AllowTheNewestFmt
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/requirements/fmt_headers.cmake)

# Only scripts/test-page needs it.
add_executable(page_fixture EXCLUDE_FROM_ALL page/fixture.cpp)
target_link_libraries(page_fixture PRIVATE refute_front_end)
target_compile_options(page_fixture PRIVATE -O0)
