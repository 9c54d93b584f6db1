# Highway compiles each file once per instruction set, as it does the solutions. That is by function
# attributes, not -m flags, so the linker can pick no copy of a shared inline function that needs one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(refute_baseline STATIC ${sources})
target_link_libraries(refute_baseline PUBLIC refute_core)

# A ratio means little unless the compiler may do its best.
set(flags -O3 -funroll-loops)
target_compile_options(refute_baseline PRIVATE ${flags})
list(JOIN flags " " flags)
target_compile_definitions(refute_baseline INTERFACE REFUTE_BASELINE_FLAGS="${flags}")
