# refute_unity(TARGET)
#
# Compiles each of the target's directories as one file. Parsing the library headers once instead of
# for every source halves a first build. The price: file-local names must be unique in a target.
function(refute_unity target)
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

# refute_folder(NAME [USES folder...] [LIBRARIES target...])
#
# Builds the current folder's sources as the library refute_NAME. It is an error for them to include
# a header from a folder that USES does not reach.
function(refute_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  add_library(refute_${name} STATIC ${files})
  refute_unity(refute_${name})
  target_include_directories(refute_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(refute_${name} PUBLIC ${arg_LIBRARIES})

  set(reachable ${name})
  foreach(used IN LISTS arg_USES)
    target_link_libraries(refute_${name} PUBLIC refute_${used})
    get_target_property(through_used refute_${used} REACHABLE_FOLDERS)
    list(APPEND reachable ${through_used})
  endforeach()
  set_target_properties(refute_${name} PROPERTIES REACHABLE_FOLDERS "${reachable}")

  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"[a-z_]+/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z_]+)/.*" "\\1" folder "${include}")
      if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} AND NOT folder IN_LIST reachable)
        message(SEND_ERROR "${file}: ${name}/ may not use ${folder}/")
      endif()
    endforeach()
  endforeach()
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
