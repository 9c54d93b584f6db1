# What is installed besides the programs, and the Debian package.

install(PROGRAMS packaging/refute-shards DESTINATION bin)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME refute)
install(FILES packaging/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _refute)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/refute)
# Debian looks for the licence under this name.
install(FILES LICENSE DESTINATION share/doc/refute RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/refute)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The refute authors <refute@localhost>")
set(CPACK_PACKAGE_DESCRIPTION "A differential fuzzing and stress-test harness for programming contests.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Libraries are found from the programs themselves. g++ is here because most users bring C++.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang, libclang-rt-dev, llvm, python3, default-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel, pypy3, nodejs, rustc, less")
include(CPack)
