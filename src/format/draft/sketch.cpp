#include "format/draft/sketch.h"

#include <limits>

#include "base/text.h"

namespace refute::format {
namespace {

bool read_alternative(const LineSketch& line, const WordList& words, Findings& findings) {
  auto& known = findings.alternatives[line.first_slot];
  const int further = static_cast<int>(words.size()) - 1;
  if (!Range{0, LineSketch::max_words}.contains(further) ||
      words[0].find_first_of("\"'") != std::string_view::npos) {
    return false;
  }
  const auto index =
      std::ranges::find(known, words[0], [](auto& one) { return one.first; }) - known.begin();
  if (index == std::ssize(known)) {
    known.emplace_back(words[0], further);
  }
  for (int at = 0; at < further; ++at) {
    findings.words[line.first_slot + static_cast<int>(index) * LineSketch::max_words + at]
        .push_back(words[at + 1]);
  }
  return known.size() <= LineSketch::max_alternatives && known[index].second == further;
}

bool read_line(const LineSketch& line, Cursor& cursor, Findings& findings) {
  // A last line that holds an empty array is often left out.
  static const SampleLine blank;
  const SampleLine& next =
      cursor.next < cursor.lines->size() ? (*cursor.lines)[cursor.next] : blank;
  if (cursor.next++ > cursor.lines->size()) {
    return false;
  }
  if (line.kind == LineSketch::Kind::alternatives) {
    return read_alternative(line, next.words, findings);
  }
  if (line.kind == LineSketch::Kind::free_text) {
    findings.words[line.first_slot].push_back(next.text);
    return !next.words.empty();
  }
  if (line.kind == LineSketch::Kind::ragged) {
    std::ranges::copy(next.words, std::back_inserter(findings.words[line.first_slot]));
    const Range width = Range::only(std::ssize(next.words));
    Range& widths = findings.widths.try_emplace(line.first_slot, width).first->second;
    widths = widths | width;
    return true;
  }
  if (std::ssize(next.words) < line.scalars) {
    return false;
  }
  for (int at = 0; at < line.scalars; ++at) {
    cursor.integers[line.first_slot + at] = plain_integer(next.words[at]).value_or(-1);
  }
  const std::optional<std::int64_t> elements = line.array ? cursor.value_of(*line.array) : 0;
  if (!elements || std::ssize(next.words) != line.scalars + *elements) {
    return false;
  }
  for (int at = 0; at < std::ssize(next.words); ++at) {
    findings.words[line.first_slot + std::min(at, line.scalars)].push_back(next.words[at]);
  }
  return true;
}

bool read_blocks(const Sketch& sketch, std::size_t first, std::size_t end, Cursor& cursor,
                 Findings& findings) {
  for (std::size_t index = first; index < end; ++index) {
    const std::size_t before = cursor.next;
    if (!read_block(sketch.blocks[index], cursor, findings)) {
      return false;
    }
    findings.repeats[static_cast<int>(index)].push_back(
        static_cast<std::int64_t>(cursor.next - before));
  }
  return true;
}

bool read_sample(const Sketch& sketch, const SampleLines& lines, Findings& findings) {
  Cursor cursor{&lines};
  const std::size_t blocks = sketch.blocks.size();
  if (!read_blocks(sketch, 0, sketch.loop == Sketch::Loop::no ? blocks : sketch.loop_start, cursor,
                   findings)) {
    return false;
  }
  const std::size_t end = lines.size() - (sketch.loop == Sketch::Loop::until_sentinel ? 1 : 0);
  const std::optional<std::int64_t> count = cursor.value_of(sketch.loop_count);
  std::int64_t rounds = 0;
  for (; sketch.loop != Sketch::Loop::no && cursor.next < end; ++rounds) {
    const std::size_t before = cursor.next;
    const bool meets_sentinel =
        sketch.loop == Sketch::Loop::until_sentinel && lines[before].words == lines.back().words;
    if (meets_sentinel || !read_blocks(sketch, sketch.loop_start, blocks, cursor, findings) ||
        cursor.next == before) {
      return false;
    }
  }
  findings.repeats[none].push_back(rounds);
  if (sketch.loop == Sketch::Loop::until_sentinel) {
    return cursor.next == end && rounds > 0;
  }
  return cursor.next >= end && (sketch.loop != Sketch::Loop::counted || rounds == count);
}

}  // namespace

std::optional<std::int64_t> plain_integer(std::string_view word) {
  const std::optional<std::int64_t> value = parse_number<std::int64_t>(word);
  const bool is_padded = (word.size() > 1 && word[0] == '0') || word.starts_with("-0");
  return is_padded || value == std::numeric_limits<std::int64_t>::min() ? std::nullopt : value;
}

std::optional<std::int64_t> Cursor::value_of(const Size& size) const {
  constexpr Range plausible{0, 10'000'000};
  Wide value = size.factor;
  for (const int slot : {size.first, size.second}) {
    const auto found = integers.find(slot);
    if (slot != none && (found == integers.end() || !plausible.contains(found->second))) {
      return std::nullopt;
    }
    if (slot != none) {
      value = size.adds && slot == size.second ? value + found->second : value * found->second;
    }
  }
  value += size.offset + size.per_row * row;
  return plausible.contains(value) ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
}

std::int64_t Findings::word_count() const {
  std::int64_t count = 0;
  for (const auto& [slot, list] : words) {
    count += std::ssize(list);
  }
  return count;
}

bool read_block(const BlockSketch& block, Cursor& cursor, Findings& findings) {
  const std::optional<std::int64_t> count = block.repeats ? cursor.value_of(*block.repeats) : 1;
  for (std::int64_t done = 0; count && done < *count; ++done) {
    cursor.row = static_cast<int>(done) + 1;
    if (!read_line(block.line, cursor, findings)) {
      return false;
    }
  }
  return count.has_value();
}

std::optional<Findings> read_samples(const Sketch& sketch, std::span<const SampleLines> samples) {
  Findings findings;
  for (const SampleLines& lines : samples) {
    if (!read_sample(sketch, lines, findings)) {
      return std::nullopt;
    }
  }
  return findings;
}

}  // namespace refute::format
