find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(refute_bench ${sources})
refute_unity(refute_bench)
target_link_libraries(refute_bench PRIVATE refute_baseline benchmark::benchmark)

add_executable(refute_bench_formats formats/scaling.cpp)
target_link_libraries(refute_bench_formats PRIVATE refute_format benchmark::benchmark_main)

if(REFUTE_TESTS)
  # One round of each and no timing, so that a benchmark cannot break unnoticed.
  add_test(NAME Benchmarks.SolutionsRun COMMAND refute_bench --benchmark_min_time=0)
  add_test(NAME Benchmarks.FormatsRun COMMAND refute_bench_formats --benchmark_min_time=0)
  # The library exits with 0 after a benchmark has reported an error.
  set_tests_properties(Benchmarks.SolutionsRun Benchmarks.FormatsRun PROPERTIES
                       FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
endif()
