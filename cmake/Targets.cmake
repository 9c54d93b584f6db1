# refute_unity(TARGET [HEADER...])
#
# Compiles the target's sources REFUTE_FILES_PER_UNIT at a time. Each unit instantiates the
# libraries' templates anew, so larger units make the first build quicker, and smaller ones a
# rebuild. File-local names must be unique in a target. Small units share the precompiled headers.
function(refute_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON
                                             UNITY_BUILD_BATCH_SIZE ${REFUTE_FILES_PER_UNIT})
  if(ARGN AND REFUTE_FILES_PER_UNIT GREATER 0)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

set(common_headers <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <set> <span> <string> <unordered_set> <vector> <fmt/format.h> <fmt/ranges.h>)

# refute_library(NAME [OPTIMIZE FLAG] [HEADERS_OF OTHER] FOLDERS FOLDER...)
#
# The .cpp files of those folders as the library refute_NAME. It can share the precompiled headers of
# another library only if both are optimized alike: g++ 12 crashes otherwise.
function(refute_library name)
  cmake_parse_arguments(library "" "OPTIMIZE;HEADERS_OF" FOLDERS ${ARGN})
  add_library(refute_${name} STATIC)
  foreach(folder IN LISTS library_FOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    target_sources(refute_${name} PRIVATE ${sources})
  endforeach()
  if(library_HEADERS_OF AND REFUTE_FILES_PER_UNIT GREATER 0)
    refute_unity(refute_${name})
    target_precompile_headers(refute_${name} REUSE_FROM refute_${library_HEADERS_OF})
  else()
    refute_unity(refute_${name} ${common_headers})
  endif()
  target_compile_options(refute_${name} PRIVATE ${library_OPTIMIZE})
  target_include_directories(refute_${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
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
