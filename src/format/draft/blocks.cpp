#include "format/draft/blocks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "format/draft/costs.h"

namespace refute::format {
namespace {

constexpr int max_scalars_on_line = 8;
constexpr int max_scalars_before_array = 3;
constexpr int least_fixed_array = 5;
constexpr int least_fixed_repeat = 3;
// Rows of up to this many words are edges or queries more often than a matrix's rows.
constexpr int max_record_width = 3;
// A number is the length of the next word by chance if that is short, or if it happens seldom.
constexpr int least_telling_length = 3;
constexpr std::size_t words_per_telling_pair = 5;

constexpr int words_for_stray_one = 50;

template <class Item>
struct Priced {
  Item item;
  int cost;
};

using LinesAhead = std::vector<const SampleLine*>;

// Where two counts are equal in the samples, each is likely to count something, and in their order.
std::vector<Priced<Size>> sizes_from(const Sketch& sketch, const std::vector<int>& slots) {
  std::vector<Priced<Size>> sizes;
  for (std::size_t index = 0; index < slots.size(); ++index) {
    const int slot = slots[index];
    const int cost = static_cast<int>(index) +
                     (is_used_as_size(sketch, slot) ? costs::reused_size : 0) +
                     (slot == sketch.loop_count.first ? costs::loop_count_as_size : 0);
    sizes.insert(sizes.end(), {{{slot}, cost},
                               {{.first = slot, .offset = -1},
                                cost + costs::size_minus_one + (index > 0 ? 1 : 0)},
                               {{.first = slot, .offset = 1}, cost + costs::size_plus_one},
                               {{.first = slot, .factor = 2}, cost + costs::doubled_size},
                               {{.first = slot, .factor = 3}, cost + costs::tripled_size}});
    for (std::size_t other = index; other < std::min(slots.size(), index + 2); ++other) {
      sizes.push_back({{slot, slots[other]}, cost + costs::product_of_sizes});
    }
  }
  return sizes;
}

bool is_numeric(std::string_view word) {
  return word.find_first_not_of("0123456789-.") == std::string_view::npos;
}

bool has_text(const SampleLine* line) {
  return !std::ranges::all_of(line->words, is_numeric);
}

bool is_ragged(const LinesAhead& lines) {
  return std::ranges::any_of(
      lines, [&](const SampleLine* line) { return line->words.size() != lines[0]->words.size(); });
}

// As in "1 i x" and "2 l r": many lines start with one of a few words, unlike the ends of edges.
bool start_with_types(const LinesAhead& lines) {
  constexpr std::size_t least_lines = 24;
  constexpr std::size_t max_numbered_types = 4;
  std::set<std::string_view> firsts;
  std::set<std::string_view> seconds;
  for (const SampleLine* const line : lines) {
    if (line->words.size() < 2 || firsts.size() > LineSketch::max_alternatives) {
      return false;
    }
    firsts.insert(line->words[0]);
    seconds.insert(line->words[1]);
  }
  return lines.size() >= least_lines && firsts.size() > 1 && seconds.size() > 2 * firsts.size() &&
         (firsts.size() <= max_numbered_types || !is_numeric(lines[0]->words[0]));
}

// Empty if a sample has too few.
LinesAhead lines_ahead(const PartialSketch& partial, const std::optional<Size>& repeats) {
  LinesAhead lines;
  for (const Cursor& cursor : partial.cursors) {
    const std::optional<std::int64_t> count = repeats ? cursor.value_of(*repeats) : 1;
    if (!count || cursor.next + *count > cursor.lines->size() + (repeats ? 0 : 1)) {
      return {};
    }
    const std::size_t end = std::min<std::size_t>(cursor.next + *count, cursor.lines->size());
    for (std::size_t at = cursor.next; at < end; ++at) {
      lines.push_back(&(*cursor.lines)[at]);
    }
  }
  return lines;
}

// How many lines in a row have as many words as the next one.
int count_lines_alike(const Cursor& cursor) {
  const SampleLines& lines = *cursor.lines;
  std::size_t end = cursor.next;
  while (end < lines.size() && lines[end].words.size() == lines[cursor.next].words.size()) {
    ++end;
  }
  return static_cast<int>(end - cursor.next);
}

// A width that never changes may equal a size by chance.
int cost_of_matrix_row(const Priced<Size>& size, int width, bool is_width_fixed) {
  const bool is_plain = size.item.offset == 0 && size.item.factor == 1 && size.item.second == none;
  const bool is_doubtful = is_width_fixed && (width <= max_record_width || !is_plain);
  return costs::matrix_row + std::max(size.cost - costs::matrix_reuse_discount, 0) +
         (is_doubtful ? costs::doubtful_matrix : 0);
}

void add_array_lines(const PartialSketch& partial, const LinesAhead& lines, bool is_repeated,
                     std::vector<Priced<LineSketch>>& sketches) {
  const int slot = partial.sketch.slots;
  const int width = static_cast<int>(lines[0]->words.size());
  const bool is_width_fixed = !is_ragged(lines);
  std::vector<int> known = partial.scalars;
  for (int scalars = 0; scalars <= std::min(width, max_scalars_before_array); ++scalars) {
    for (const Priced<Size>& size : sizes_from(partial.sketch, known)) {
      const bool has_own_size = size.item.first >= slot;
      const int cost = is_repeated && !has_own_size
                           ? cost_of_matrix_row(size, width, is_width_fixed)
                           : costs::array_line + size.cost;
      sketches.push_back(
          {{.first_slot = slot, .scalars = scalars, .array = size.item},
           cost + scalars * (has_own_size ? costs::size_before_array : costs::word_before_array)});
    }
    known.push_back(slot + scalars);
  }
}

// Rows of numbers whose widths no earlier number gives.
void add_uneven_lines(const PartialSketch& partial, const std::optional<Size>& repeats,
                      std::vector<Priced<LineSketch>>& sketches) {
  const int slot = partial.sketch.slots;
  if (repeats) {
    for (const int offset : {0, 1}) {
      for (const Size width : {Size{.factor = 0, .offset = offset, .per_row = 1},
                               Size{.first = repeats->first, .offset = offset, .per_row = -1}}) {
        if (width.first != none || width.factor == 0) {
          sketches.push_back({{.first_slot = slot, .array = width}, costs::triangle_row + offset});
        }
      }
    }
  }
  // Any text has ragged lines, so they only count where nothing before them could give their size.
  const auto is_plain = [](const BlockSketch& block) {
    return !block.repeats && !block.line.array;
  };
  const Sketch::Loop loop = partial.sketch.loop;
  const std::size_t loop_counts = loop == Sketch::Loop::counted ? 1 : 0;
  if ((loop == Sketch::Loop::no || loop == Sketch::Loop::counted) &&
      std::ranges::all_of(partial.sketch.blocks, is_plain) &&
      (repeats ? repeats->first != none && repeats->factor == 1
               : partial.scalars.size() == loop_counts)) {
    sketches.push_back({{LineSketch::Kind::ragged, slot, 1}, costs::ragged_line});
  }
}

std::vector<Priced<LineSketch>> line_sketches(const PartialSketch& partial, const LinesAhead& lines,
                                              const std::optional<Size>& repeats) {
  const bool is_repeated = repeats.has_value();
  const bool has_types = is_repeated && start_with_types(lines);
  const int slot = partial.sketch.slots;
  const WordList& first = lines[0]->words;
  const int width = static_cast<int>(first.size());
  std::vector<Priced<LineSketch>> sketches;
  if (width <= max_scalars_on_line) {
    const int cost = is_repeated ? std::max(0, width - 2) * costs::further_word_of_row
                                 : width * costs::word_of_line;
    sketches.push_back({{.first_slot = slot, .scalars = width},
                        costs::plain_line + cost + (has_types ? costs::hidden_types : 0)});
  }
  if (width >= least_fixed_array) {
    sketches.push_back({{.first_slot = slot, .array = Size{.factor = width}}, costs::fixed_array});
  }
  add_array_lines(partial, lines, is_repeated, sketches);
  if (is_ragged(lines) && std::ranges::none_of(lines, has_text)) {
    add_uneven_lines(partial, repeats, sketches);
  }

  const bool is_in_loop = partial.sketch.loop != Sketch::Loop::no;
  if (has_types || (is_repeated && is_ragged(lines)) ||
      (is_in_loop && std::ranges::any_of(lines, has_text))) {
    sketches.push_back({{LineSketch::Kind::alternatives, slot}, costs::alternatives});
  }
  if (std::ranges::all_of(lines, has_text)) {
    const bool is_prose = std::ranges::none_of(first, is_numeric) && !is_repeated && width > 2;
    sketches.push_back(
        {{LineSketch::Kind::free_text, slot, 1}, is_prose ? costs::prose : costs::free_text});
  }
  return sketches;
}

// True if every line starts with two numbers that can be vertices of the graph of that size.
bool are_edges(const PartialSketch& partial, const LinesAhead& lines, int vertex_slot) {
  std::int64_t vertices = 0;
  for (const Cursor& cursor : partial.cursors) {
    vertices = std::max(vertices, cursor.value_of({vertex_slot}).value_or(0));
  }
  const auto is_vertex = [&](std::string_view word) {
    return Range{0, vertices}.contains(plain_integer(word).value_or(-1));
  };
  return std::ranges::all_of(lines, [&](const SampleLine* line) {
    return Range{2, max_record_width}.contains(std::ssize(line->words)) &&
           is_vertex(line->words[0]) && is_vertex(line->words[1]);
  });
}

std::vector<Priced<std::optional<Size>>> repeat_counts(const PartialSketch& partial) {
  std::vector<Priced<std::optional<Size>>> counts{{std::nullopt, 0}};
  for (const auto& [size, cost] : sizes_from(partial.sketch, partial.scalars)) {
    counts.push_back({size, costs::repeat + cost});
  }
  // As in "m updates and k queries, in any order".
  if (const std::size_t known = partial.scalars.size(); known >= 2) {
    counts.push_back({Size{.first = partial.scalars[known - 2],
                           .second = partial.scalars[known - 1],
                           .adds = true},
                      costs::repeat + costs::sum_of_sizes});
  }
  if (const int alike = count_lines_alike(partial.cursors[0]); alike >= least_fixed_repeat) {
    counts.push_back({Size{.factor = alike}, costs::fixed_repeat});
  }
  return counts;
}

// As in "4", "0110", "3", "101", where texts of digits pass for numbers like their lengths.
bool mixes_lengths_and_texts(const WordList& words) {
  std::size_t pairs = 0;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::int64_t length = std::ssize(words[at]);
    pairs += length >= least_telling_length && plain_integer(words[at - 1]) == length ? 1 : 0;
  }
  return pairs * words_per_telling_pair >= words.size();
}

// The bits that it takes to tell each word's magnitude. "n, then n lines, then one" and "n, then
// one line, then n" read the same samples, but the wrong one mixes unlike values.
double disorder_of(const WordList& words) {
  std::map<int, double> counts;
  for (const std::string_view word : words) {
    const std::optional<std::int64_t> value = plain_integer(word);
    ++counts[value ? static_cast<int>(std::bit_width<std::uint64_t>(std::abs(*value))) : -1];
  }
  double bits = 0;
  for (const auto& [magnitude, count] : counts) {
    bits -= count * std::log2(count / static_cast<double>(words.size()));
  }
  return bits;
}

std::optional<PartialSketch> with_block(const PartialSketch& partial, const BlockSketch& block,
                                        std::int64_t& effort) {
  const LineSketch& line = block.line;
  Findings findings;
  std::vector<Cursor> cursors;
  for (Cursor cursor : partial.cursors) {
    const std::size_t before = cursor.next;
    const bool fits = read_block(block, cursor, findings);
    effort += static_cast<std::int64_t>(cursor.next - before) + 1;
    if (!fits) {
      return std::nullopt;
    }
    cursors.push_back(std::move(cursor));
  }
  effort += findings.word_count();
  if (line.array && !findings.words.contains(line.first_slot + line.scalars)) {
    return std::nullopt;
  }
  PartialSketch next{partial.sketch, std::move(cursors), partial.scalars, partial.cost};
  next.sketch.blocks.push_back(block);
  next.sketch.slots += line.slot_count();
  if (!block.repeats && line.kind == LineSketch::Kind::words) {
    for (int at = 0; at < line.scalars; ++at) {
      next.scalars.push_back(line.first_slot + at);
    }
  }
  return next;
}

}  // namespace

bool is_used_as_size(const Sketch& sketch, int slot) {
  const auto uses = [&](const std::optional<Size>& size) {
    return size && (size->first == slot || size->second == slot);
  };
  return uses(sketch.loop_count) ||
         std::ranges::any_of(sketch.blocks, [&](const BlockSketch& block) {
           return uses(block.repeats) || uses(block.line.array);
         });
}

std::vector<PartialSketch> with_next_block(const PartialSketch& partial, std::int64_t& effort) {
  std::vector<PartialSketch> longer;
  for (const auto& [repeats, repeat_cost] : repeat_counts(partial)) {
    const LinesAhead lines = lines_ahead(partial, repeats);
    effort += std::ssize(lines);
    if (lines.empty()) {
      continue;
    }
    // Of two equal numbers above a graph, the second counts the edges.
    const bool counts_edges = repeats && repeats->first > 0 &&
                              repeats->first == partial.scalars.back() &&
                              are_edges(partial, lines, repeats->first - 1);
    for (const auto& [line, line_cost] : line_sketches(partial, lines, repeats)) {
      if (repeats && repeats->adds && line.kind != LineSketch::Kind::alternatives) {
        continue;
      }
      if (std::optional<PartialSketch> next = with_block(partial, {repeats, line}, effort)) {
        next->cost += repeat_cost + line_cost - (counts_edges ? costs::edge_count_discount : 0);
        longer.push_back(std::move(*next));
      }
    }
  }
  return longer;
}

double cost_of_findings(const Findings& findings) {
  const auto is_integer = [](std::string_view word) { return plain_integer(word).has_value(); };
  const auto is_label = [](std::string_view word) { return word.size() > 1 && !is_numeric(word); };
  double cost = 0;
  for (const auto& [slot, words] : findings.words) {
    cost += disorder_of(words) / static_cast<double>(findings.word_count());
    // Among very many names, one may happen to be all digits.
    const auto fewer =
        std::min(std::ranges::count_if(words, is_integer), std::ranges::count_if(words, is_label));
    if (fewer > std::ssize(words) / words_for_stray_one) {
      cost += costs::numbers_among_words;
    } else if (mixes_lengths_and_texts(words)) {
      cost += costs::lengths_among_texts;
    }
  }
  for (const auto& [slot, alternatives] : findings.alternatives) {
    for (const auto& [literal, further] : alternatives) {
      // Types of queries are numbered from 0 or 1, and samples show nearly all of them.
      const Range usual_types{0, std::ssize(alternatives) + 1};
      const bool is_stray = !usual_types.contains(plain_integer(literal).value_or(0));
      cost += (further + 1) * costs::word_of_alternative + (is_stray ? costs::stray_type : 0);
    }
  }
  return cost;
}

}  // namespace refute::format
