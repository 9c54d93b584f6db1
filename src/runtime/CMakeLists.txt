# Code that runs outside refute's process, much of it inside users' programs. None of it takes
# refute's own sanitizers or instrumentation.
add_compile_options(-fno-sanitize=all -O2)
add_link_options(-fno-sanitize=all)
include_directories(${PROJECT_SOURCE_DIR}/src)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${REFUTE_HELPER_DIRECTORY})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${REFUTE_HELPER_DIRECTORY})

add_executable(keeper keeper.cpp)
# With the library built in, it starts and forks faster.
target_link_options(keeper PRIVATE -static-libstdc++ -static-libgcc)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.cpp)
add_library(native_host STATIC ${native_sources})
refute_unity(native_host)
list(FILTER native_sources EXCLUDE REGEX "/(host|wrappers)\\.cpp$")
add_library(python_snapshot MODULE python/snapshot_entry.cpp ${native_sources})
refute_unity(python_snapshot)
set_target_properties(python_snapshot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${REFUTE_HELPER_DIRECTORY}
                                                 CXX_VISIBILITY_PRESET hidden)
# Its signal handlers cannot wait for the loader, whose memory is read-only by then.
target_link_options(python_snapshot PRIVATE -Wl,-z,now -Wl,--as-needed)
add_library(coverage_hooks STATIC coverage_hooks.cpp)
add_library(profile_hooks STATIC profile_hooks.cpp)
add_library(seeded_clock STATIC seeded_clock.cpp)
add_library(switchboard STATIC switchboard/switch.cpp)
set(linked_libraries native_host python_snapshot coverage_hooks profile_hooks seeded_clock
                     switchboard)
foreach(library IN LISTS linked_libraries)
  # A fortified longjmp() refuses to go from one stack to another.
  target_compile_options(${library} PRIVATE -fno-exceptions -U_GLIBCXX_ASSERTIONS -U_FORTIFY_SOURCE)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()

set(host_sources java/JavaHost.java java/ProgramClasses.java java/ClassPatch.java java/Cases.java
                 python/python_host.py python/python_probe.py
                 outline/JavaOutline.java outline/WarmJavac.java
                 outline/python_outline.py switchboard/RefuteSwitch.java
                 switchboard/python_switch.py switchboard/switch_prelude.txt)
foreach(source IN LISTS host_sources)
  cmake_path(GET source FILENAME name)
  configure_file(${source} ${REFUTE_HELPER_DIRECTORY}/${name} COPYONLY)
endforeach()
# In a folder of its own, which goes on a generator's module path.
configure_file(python/sitecustomize.py ${REFUTE_HELPER_DIRECTORY}/seeded_clock/sitecustomize.py
               COPYONLY)

foreach(header checked/debug/assertions.h checked/lean/bits/stdc++.h checked/wide_integers.h)
  configure_file(${header} ${REFUTE_HELPER_DIRECTORY}/${header} COPYONLY)
endforeach()

# Without libclang, `refute fix` says what to install.
file(GLOB llvm_folders /usr/lib/llvm-*)
find_path(REFUTE_LIBCLANG_HEADERS clang-c/Index.h PATHS ${llvm_folders} PATH_SUFFIXES include)
find_library(REFUTE_LIBCLANG clang HINTS ${REFUTE_LIBCLANG_HEADERS}/../lib)
if(REFUTE_LIBCLANG_HEADERS AND REFUTE_LIBCLANG)
  add_executable(c_outline outline/c_outline.cpp)
  target_compile_options(c_outline PRIVATE -O0)
  target_include_directories(c_outline SYSTEM PRIVATE ${REFUTE_LIBCLANG_HEADERS})
  target_link_libraries(c_outline PRIVATE ${REFUTE_LIBCLANG})
  add_dependencies(refute c_outline)
  install(TARGETS c_outline DESTINATION libexec/refute)
endif()

add_dependencies(refute keeper ${linked_libraries})

install(TARGETS keeper ${linked_libraries} DESTINATION libexec/refute)
install(FILES ${host_sources} DESTINATION libexec/refute)
install(DIRECTORY checked DESTINATION libexec/refute)
install(FILES python/sitecustomize.py DESTINATION libexec/refute/seeded_clock)
