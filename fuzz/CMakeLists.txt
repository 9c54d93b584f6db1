# One differential target for each built-in problem, and one each for their parsers and for formats.
set(problems 8972 16918 16919 21609)
set(targets ${problems} parsers formats)
list(TRANSFORM targets PREPEND fuzz_)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${REFUTE_HELPER_DIRECTORY})
link_libraries(refute_core)

if(REFUTE_FUZZ_ENGINE)
  # They differ only in the problem's number.
  add_library(differential OBJECT differential.cpp)
  foreach(problem IN LISTS problems)
    file(CONFIGURE OUTPUT ${problem}.cpp
         CONTENT "extern const char* const fuzzed_problem = \"${problem}\";\n")
    add_executable(fuzz_${problem} ${CMAKE_CURRENT_BINARY_DIR}/${problem}.cpp)
    target_link_libraries(fuzz_${problem} PRIVATE differential)
  endforeach()
  add_executable(fuzz_parsers parsers.cpp)
  add_executable(fuzz_formats formats.cpp)
  target_link_libraries(fuzz_formats PRIVATE refute_format)
  separate_arguments(engine UNIX_COMMAND "${REFUTE_FUZZ_ENGINE}")
  foreach(target IN LISTS targets)
    target_link_libraries(${target} PRIVATE ${engine})
  endforeach()
  add_executable(write_seeds EXCLUDE_FROM_ALL write_seeds.cpp)
  add_custom_target(fuzz_targets DEPENDS ${targets})
endif()
if(NOT TARGET refute)
  return()
endif()

# The engine for users' programs is not instrumented itself, so any compiler can link it.
file(GLOB libfuzzer /usr/lib*/llvm*/lib/clang/*/lib/linux/libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
     /usr/lib*/clang/*/lib/linux/libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a
     /usr/lib*/clang/*/lib/${CMAKE_SYSTEM_PROCESSOR}-*/libclang_rt.fuzzer.a)
if(libfuzzer)
  list(GET libfuzzer -1 libfuzzer)
  add_executable(fuzz-engine engine.cpp)
  target_link_libraries(fuzz-engine PRIVATE ${libfuzzer} Threads::Threads)
  add_dependencies(refute fuzz-engine)
  install(TARGETS fuzz-engine DESTINATION libexec/refute)
else()
  message(WARNING "libFuzzer (libclang-rt-dev) was not found, so `refute fuzz` will not work")
endif()

# The targets need clang and sanitizers throughout, so any other build takes them from that one.
find_program(REFUTE_CLANG clang++)
if(libfuzzer AND REFUTE_CLANG AND NOT REFUTE_FUZZ_ENGINE)
  set(REFUTE_SANITIZED_BUILD ${PROJECT_BINARY_DIR}/sanitizers CACHE PATH
      "Where the fuzz targets are built")
  set(other ${REFUTE_SANITIZED_BUILD})
  add_custom_command(OUTPUT ${other}/CMakeCache.txt
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${other} --preset sanitizers
            -DREFUTE_WERROR=${REFUTE_WERROR} > configure.log)

  list(TRANSFORM targets PREPEND ${other}/libexec/refute/ OUTPUT_VARIABLE programs)
  add_custom_target(fuzz_targets ALL DEPENDS ${other}/CMakeCache.txt
    COMMAND ${CMAKE_COMMAND} --build ${other} --target fuzz_targets
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${programs} ${REFUTE_HELPER_DIRECTORY})

  list(TRANSFORM targets PREPEND ${REFUTE_HELPER_DIRECTORY}/)
  install(PROGRAMS ${targets} DESTINATION libexec/refute OPTIONAL)
endif()
