find_package(GTest REQUIRED)
include(GoogleTest)

# refute_tests(NAME LIBRARY...): the current folder's .cpp files as the program NAME_tests.
function(refute_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_tests PRIVATE REFUTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The time goes into the libraries under test; optimizing the tests only slows the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  refute_unity(${name}_tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
