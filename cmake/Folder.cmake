# refute_unity(TARGET)
#
# Compiles each of the target's directories as one file. Parsing the library headers once instead of
# for every source halves a first build. The price: file-local names must be unique in a target.
function(refute_unity target)
  if(NOT REFUTE_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET directory FILENAME group)
    if(REFUTE_WHOLE_UNITS)
      set(group all)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# refute_shared_headers(TARGET)
#
# Gives the target the headers that nearly every unit needs, precompiled once. Only with g++, since
# clang-tidy reads the commands of clang's builds before anything is built.
function(refute_shared_headers target)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT REFUTE_UNITY OR REFUTE_HEADER_ONLY_FMT)
    return()
  endif()
  if(NOT TARGET refute_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/headers.cpp CONTENT "")
    add_library(refute_headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
    target_link_libraries(refute_headers PRIVATE fmt::fmt)
    target_precompile_headers(refute_headers PRIVATE <algorithm> <filesystem> <functional> <future>
                              <map> <ranges> <set> <span> <fmt/format.h> <fmt/ranges.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM refute_headers)
endfunction()

# refute_folder(NAME [COLD] [USES folder...] [LIBRARIES target...])
#
# Builds the current folder as the library refute_NAME. That includes its subfolders, except those
# that have a CMakeLists.txt of their own. A COLD one does little for each case, so it is worth
# less of the first build's time.
function(refute_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COLD" "" "USES;LIBRARIES")
  file(GLOB files CONFIGURE_DEPENDS *.cpp */*.cpp)
  file(GLOB nested */CMakeLists.txt)
  foreach(list_file IN LISTS nested)
    cmake_path(GET list_file PARENT_PATH folder)
    file(GLOB theirs ${folder}/*.cpp)
    list(REMOVE_ITEM files ${theirs})
  endforeach()
  add_library(refute_${name} STATIC ${files})
  refute_unity(refute_${name})
  if(arg_COLD)
    target_compile_options(refute_${name} PRIVATE -O1)
  endif()
  if(NOT name STREQUAL "solutions")
    refute_shared_headers(refute_${name})
  endif()
  target_include_directories(refute_${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  list(TRANSFORM arg_USES PREPEND refute_)
  target_link_libraries(refute_${name} PUBLIC ${arg_USES} ${arg_LIBRARIES})
endfunction()

# refute_embed(TARGET NAMESPACE FILE...)
#
# Makes each FILE a std::string_view in NAMESPACE, named after the file (page.css: page_css), in
# the header "embedded/NAMESPACE.h".
function(refute_embed target namespace)
  set(header "#pragma once\n\n#include <string_view>\n\nnamespace refute::${namespace} {\n")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(TOLOWER ${name} name)
    file(READ ${file} text)
    string(APPEND header
           "inline constexpr std::string_view ${name} = R\"embedded(${text})embedded\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(path ${CMAKE_CURRENT_BINARY_DIR}/embedded/${namespace}.h)
  file(WRITE ${path}.new "${header}}\n")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
