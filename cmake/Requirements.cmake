# The oldest compilers and libraries that build refute. docs/installing.md repeats them.

set(oldest_g++ 11)
set(oldest_clang 14)
set(oldest_fmt 8.1)
set(oldest_hwy 0.16)
set(oldest_CLI11 2.1)
set(oldest_nlohmann_json 3.10)
set(oldest_yaml-cpp 0.7)
set(oldest_pugixml 1.11)
set(oldest_tomlplusplus 3.0)
set(oldest_cpp-httplib 0.10)

# refute_require(NAME VERSION [ADVICE...]): stops if that version of NAME is too old.
function(refute_require name version)
  if(version VERSION_LESS "${oldest_${name}}")
    message(FATAL_ERROR "refute needs ${name} ${oldest_${name}} or later, and found ${version}. "
                        ${ARGN})
  endif()
endfunction()

# refute_find(PACKAGE)
#
# find_package's own version argument will not do: some packages then refuse a later major version.
macro(refute_find package)
  find_package(${package} REQUIRED)
  refute_require(${package} "${${package}_VERSION}")
endmacro()

set(advice "To use another compiler, delete ${PROJECT_BINARY_DIR} and name the compiler in CXX.")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  refute_require(g++ ${CMAKE_CXX_COMPILER_VERSION} "${advice}")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  refute_require(clang ${CMAKE_CXX_COMPILER_VERSION} "${advice}")
endif()
