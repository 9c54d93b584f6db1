# Compiler settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the layout of an installation, so that refute finds its helpers one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(REFUTE_HELPER_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/refute CACHE PATH
    "Where the programs that refute starts are built")

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports an overlap inside std::string's own operator+ that cannot happen.
  add_compile_options(-Wno-restrict)
endif()
if(REFUTE_WERROR)
  add_compile_options(-Werror)
endif()
set(is_sanitized 0)
if(REFUTE_SANITIZE)
  set(is_sanitized 1)
  add_compile_options(-fsanitize=${REFUTE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${REFUTE_SANITIZE})
endif()
