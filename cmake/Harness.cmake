# The rest of src/, and the program itself.

refute_find(CLI11)
refute_find(nlohmann_json)
refute_find(pugixml)
refute_find(tomlplusplus)
refute_find(yaml-cpp)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
refute_require(cpp-httplib ${httplib_VERSION})
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(markup REQUIRED IMPORTED_TARGET gumbo md4c-html)
# Its target has a namespace from version 0.8 on.
set(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# Optimizing these further would mostly slow the build: they do little for each case, and the front
# end nothing.
refute_library(drafts OPTIMIZE -O1 FOLDERS src/format/draft src/format/claims)
refute_library(statement OPTIMIZE -O1 FOLDERS src/statement)
refute_library(harness OPTIMIZE $<IF:${is_sanitized},-O0,-O1>
               FOLDERS src/process src/toolchain src/runner src/problems src/problems/* src/engine
                       src/engine/checks)
refute_library(fix OPTIMIZE -O1 FOLDERS src/engine/fix)
refute_library(front_end OPTIMIZE -O0 FOLDERS src/report src/cli)

target_link_libraries(refute_drafts PUBLIC refute_format)
target_link_libraries(refute_statement PUBLIC refute_drafts PkgConfig::re2 PRIVATE PkgConfig::markup)
target_include_directories(refute_statement SYSTEM PRIVATE ${REFUTE_UTFCPP})
refute_embed(refute_statement statement_files src/statement/phrases.txt)
target_link_libraries(refute_harness
  PUBLIC refute_statement nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE tomlplusplus::tomlplusplus ${yaml})
target_link_libraries(refute_fix PUBLIC refute_harness)
target_link_libraries(refute_front_end PUBLIC refute_fix pugixml::pugixml
                      PRIVATE CLI11::CLI11 PkgConfig::httplib)
target_compile_definitions(refute_front_end PRIVATE REFUTE_VERSION="${PROJECT_VERSION}")
# The linker keeps the first copy that it sees of an inline function, so the most optimized go first.
target_link_options(refute_front_end INTERFACE -Wl,--whole-archive $<TARGET_FILE:refute_core>
  $<TARGET_FILE:refute_format> $<TARGET_FILE:refute_drafts> $<TARGET_FILE:refute_statement>
  $<TARGET_FILE:refute_harness> $<TARGET_FILE:refute_fix> -Wl,--no-whole-archive)

# The page's scripts share one scope, in this order.
set(page ${PROJECT_SOURCE_DIR}/src/report/page)
set(script "\"use strict\";\n")
foreach(name data dom lens overview board run player source drawing report)
  file(READ ${page}/${name}.js text)
  string(APPEND script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/${name}.js)
endforeach()
# The page's content security policy lets only the script with this hash run.
string(SHA256 script_hash "${script}")
file(WRITE ${PROJECT_BINARY_DIR}/page.js "${script}")
file(WRITE ${PROJECT_BINARY_DIR}/page.js.sha256 ${script_hash})
refute_embed(refute_front_end page_sources ${page}/page.html ${page}/page.css ${page}/board.css
             ${PROJECT_BINARY_DIR}/page.js ${PROJECT_BINARY_DIR}/page.js.sha256)

file(GLOB templates CONFIGURE_DEPENDS src/cli/templates/*)
refute_embed(refute_front_end templates ${templates})
refute_embed(refute_front_end cli_files src/cli/manual.1 src/cli/refute.user.js)

add_executable(refute src/cli/main.cpp)
target_link_libraries(refute PRIVATE refute_front_end)
target_compile_options(refute PRIVATE -O0)

add_custom_command(OUTPUT refute.1 COMMAND refute _manual > refute.1 DEPENDS refute)
add_custom_target(manual ALL DEPENDS refute.1)

install(TARGETS refute DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/refute.1 DESTINATION share/man/man1)
