#pragma once

// What refute and the programs in fuzz/ agree on.

#include <cstddef>
#include <cstdint>

namespace refute::fuzz {

// The fuzzing engine (fuzz/engine.cpp) chooses which input of its corpus to go on from, and refute
// does all that needs to know the problem. For each case:
//
// 1. The engine writes an input, and perhaps a donor after it, at the start of the text file, and
//    sends a Proposal.
// 2. refute mutates the input if it is asked to, and runs the program, which fills the CoverageMap.
// 3. refute writes the input that it ran at the start of the text file, and replies with its size
//    as a size_t. That is 0 if there is none for the corpus.
struct Proposal {
  std::size_t input_bytes;
  std::size_t donor_bytes;
  std::size_t max_bytes;  // Of the reply. 0 means that the input is to be run as it is.
  std::uint64_t seed;     // For the mutation.
};

// The engine's descriptors. CoverageMap names a further one.
inline constexpr int text_descriptor = 1;
inline constexpr int reply_descriptor = 3;
inline constexpr int proposal_descriptor = 4;

// For the targets that test built-in code.
inline constexpr const char* mistake_variable = "REFUTE_MISTAKE";
// Such a target prints this line before it aborts.
inline constexpr const char* outputs_differ = "refute: the outputs differ";

}  // namespace refute::fuzz
