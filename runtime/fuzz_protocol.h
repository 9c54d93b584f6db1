#pragma once

// What refute and the programs in fuzz/ agree on.
//
// The engine uses the descriptors of runtime/host_protocol.h with the roles turned round. For each
// byte on the request descriptor, it reads the coverage of its last proposal, writes a new input at
// the start of its standard output, and sends that input's size as a size_t on the reply
// descriptor.

namespace refute::fuzz {

inline constexpr const char* problem_variable = "REFUTE_PROBLEM";  // For the engine.
inline constexpr const char* mistake_variable = "REFUTE_MISTAKE";  // For a differential target.

// A differential target prints this line before it aborts.
inline constexpr const char* outputs_differ = "refute: the outputs differ";

}  // namespace refute::fuzz
