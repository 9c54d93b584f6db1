find_package(hwy REQUIRED)

refute_folder(solutions USES problems LIBRARIES hwy::hwy)

# Highway includes each kernel's file once per target, which a unity build would break.
set_target_properties(refute_solutions PROPERTIES UNITY_BUILD OFF)

# Public, because they decide what HWY_TARGETS holds.
target_compile_definitions(refute_solutions PUBLIC
  # The kernels keep vectors in structs, which scalable vectors forbid. Arm runs NEON.
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  # The same fallback under every compiler: Highway distrusts its emulated vectors on g++ 12.2.
  HWY_BROKEN_EMU128=1)
