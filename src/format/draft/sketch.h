#pragma once

// A layout that is being inferred. Its values have no names or types yet, only numbered slots.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "format/format.h"

namespace refute::format {

using WordList = std::vector<std::string_view>;

struct SampleLine {
  std::string_view text;
  WordList words;
};
using SampleLines = std::vector<SampleLine>;

// From this many samples on, what they all share is seldom chance.
inline constexpr std::size_t many_samples = 8;

// factor * (first slot) * (second slot) + offset, where a slot that is `none` counts as 1.
struct Size {
  int first = none;
  int second = none;
  int factor = 1;
  int offset = 0;
  int per_row = 0;    // Added for each line of a repeat up to this one, as in a triangle.
  bool adds = false;  // The second slot is added, and is no factor.
};

struct LineSketch {
  enum class Kind : std::uint8_t { words, free_text, alternatives, ragged };

  Kind kind = Kind::words;
  int first_slot = 0;
  int scalars = 0;
  std::optional<Size> array;  // After the scalars, in the next slot.

  // The slots of an alternative's words are set aside in advance.
  static constexpr int max_alternatives = 12;
  static constexpr int max_words = 6;
  int slot_count() const {
    return kind == Kind::alternatives ? max_alternatives * max_words : scalars + (array ? 1 : 0);
  }
};

struct BlockSketch {
  std::optional<Size> repeats;
  LineSketch line;
};

// Some blocks, then perhaps a repeat around all the others.
struct Sketch {
  enum class Loop : std::uint8_t { no, counted, until_sentinel, until_end };

  std::vector<BlockSketch> blocks;
  Loop loop = Loop::no;
  std::size_t loop_start = 0;  // An index into the blocks.
  Size loop_count;
  int slots = 0;
};

// A place in one sample, with the latest integer in each slot.
struct Cursor {
  const SampleLines* lines = nullptr;
  std::size_t next = 0;
  int row = 0;  // Within a repeated line, from 1.
  std::map<int, std::int64_t> integers;

  std::optional<std::int64_t> value_of(const Size& size) const;
};

// What the samples hold, when they are read by a sketch.
struct Findings {
  std::map<int, WordList> words;  // By slot.
  // By a line's first slot: each alternative's first word, and its number of further words.
  std::map<int, std::vector<std::pair<std::string_view, int>>> alternatives;
  // By the index of a block, or `none` for the loop: how often it repeats in each sample.
  std::map<int, std::vector<std::int64_t>> repeats;

  std::map<int, Range> widths;  // By a ragged line's slot.

  std::int64_t word_count() const;
};

// Both are false, or give nothing, if the lines do not fit.
bool read_block(const BlockSketch& block, Cursor& cursor, Findings& findings);
std::optional<Findings> read_samples(const Sketch& sketch, std::span<const SampleLines> samples);

// The simplest that reads all the samples.
std::optional<Sketch> find_sketch(std::span<const SampleLines> samples);

// Written as a judge would: no "+1", "01" or "-0".
std::optional<std::int64_t> plain_integer(std::string_view word);

}  // namespace refute::format
