refute_find(CLI11)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
refute_require(cpp-httplib ${httplib_VERSION})

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(refute ${sources})
refute_unity(refute)
refute_shared_headers(refute)
target_link_libraries(refute PRIVATE refute_report CLI11::CLI11 PkgConfig::httplib)
target_compile_definitions(refute PRIVATE REFUTE_VERSION="${PROJECT_VERSION}")
# CLI11 and JSON take long to optimize, and nothing here is hot. With -O0, though, the linker would
# pick this target's slow copies of the standard templates for the whole program.
target_compile_options(refute PRIVATE -O1)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
refute_embed(refute templates ${templates})
refute_embed(refute cli_files manual.1)

add_custom_command(OUTPUT refute.1 COMMAND refute _manual > refute.1 DEPENDS refute)
add_custom_target(manual ALL DEPENDS refute.1)

install(TARGETS refute DESTINATION bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/refute.1 DESTINATION share/man/man1)
