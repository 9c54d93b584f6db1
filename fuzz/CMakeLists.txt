# One differential target for each built-in problem, and one each for their parsers and for formats.
set(problems 8972 16918 16919 21609)
set(targets ${problems} parsers formats)
list(TRANSFORM targets PREPEND fuzz_)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${REFUTE_HELPER_DIRECTORY})
link_libraries(refute_core)

if(REFUTE_FUZZ_ENGINE)
  foreach(problem IN LISTS problems)
    add_executable(fuzz_${problem} differential.cpp)
    target_compile_definitions(fuzz_${problem} PRIVATE REFUTE_FUZZED_PROBLEM="${problem}")
  endforeach()
  add_executable(fuzz_parsers parsers.cpp)
  add_executable(fuzz_formats formats.cpp)
  target_link_libraries(fuzz_formats PRIVATE refute_format)
  separate_arguments(engine UNIX_COMMAND "${REFUTE_FUZZ_ENGINE}")
  foreach(target IN LISTS targets)
    target_link_libraries(${target} PRIVATE ${engine})
  endforeach()
  add_executable(write_seeds EXCLUDE_FROM_ALL write_seeds.cpp)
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

# The built-in targets need clang and other flags throughout, so they are a build of their own.
find_program(REFUTE_CLANG clang++)
if(libfuzzer AND REFUTE_CLANG AND NOT REFUTE_SANITIZE)
  include(ExternalProject)
  ExternalProject_Add(fuzz_targets
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    CONFIGURE_COMMAND ${CMAKE_COMMAND} -S <SOURCE_DIR> -B <BINARY_DIR> --preset fuzz
                      -DREFUTE_HELPER_DIRECTORY=${REFUTE_HELPER_DIRECTORY}
                      -DREFUTE_WERROR=${REFUTE_WERROR}
    BUILD_COMMAND ${CMAKE_COMMAND} --build <BINARY_DIR>
    BUILD_ALWAYS ON
    INSTALL_COMMAND ""
    LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
  list(TRANSFORM targets PREPEND ${REFUTE_HELPER_DIRECTORY}/)
  install(PROGRAMS ${targets} DESTINATION libexec/refute OPTIONAL)
endif()
