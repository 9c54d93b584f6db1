#include "format/draft/guesses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/text.h"

namespace refute::format {
namespace {

// With more, the digits may not fit the 64 bits that hold a value.
constexpr std::size_t max_decimal_bytes = 17;
// A repeat without a count may go on this long, even if no sample does.
constexpr std::int64_t least_round_limit = 3;

bool is_decimal(std::string_view word) {
  const std::size_t point = word.find('.');
  const std::string_view whole = word.substr(0, point);
  const std::string_view fraction = point == std::string_view::npos ? "0" : word.substr(point + 1);
  return (plain_integer(whole) || whole == "-0") && word.size() <= max_decimal_bytes &&
         parse_number<std::uint64_t>(fraction);
}

class Namer {
 public:
  Namer(const Sketch& sketch, const Findings& findings) : sketch_(sketch), findings_(findings) {
    const auto note = [&](const std::optional<Size>& size) {
      if (size) {
        sizes_.insert({size->first, size->second});
      }
    };
    note(sketch.loop_count);
    for (const BlockSketch& block : sketch.blocks) {
      note(block.repeats);
      note(block.line.array);
    }
  }

  NamedLayout run(std::string_view last_line) {
    for (std::size_t index = 0; index < sketch_.blocks.size(); ++index) {
      const BlockSketch& block = sketch_.blocks[index];
      const bool is_in_loop = sketch_.loop != Sketch::Loop::no && index >= sketch_.loop_start;
      if (is_in_loop && index == sketch_.loop_start) {
        layout_.source += fmt::format("repeat {}:\n", loop_words(last_line));
      }
      block_ = static_cast<int>(index);
      const std::string line = line_words(block.line);
      const bool has_counter = block.line.array && block.line.array->per_row != 0;
      const std::string repeat = block.repeats
                                     ? fmt::format("repeat {}{}: ", has_counter ? "i = 1.." : "",
                                                   size_words(*block.repeats))
                                     : "";
      layout_.source += fmt::format("{}{}{}\n", is_in_loop ? "  " : "", repeat, line);
    }
    return std::move(layout_);
  }

 private:
  std::string loop_words(std::string_view last_line) const {
    if (sketch_.loop == Sketch::Loop::counted) {
      return size_words(sketch_.loop_count);
    }
    return fmt::format(
        "1..{} until {}", std::max(least_round_limit, std::ranges::max(findings_.repeats.at(none))),
        sketch_.loop == Sketch::Loop::until_end ? "eof" : fmt::format("\"{}\"", last_line));
  }

  std::string size_words(const Size& size) const {
    const std::string offset = size.offset == 0 ? "" : fmt::format("{:+}", size.offset);
    if (size.first == none) {
      return size.per_row == 0 ? std::to_string(size.factor) : "i" + offset;
    }
    return fmt::format("{}{}{}{}{}", size.factor == 1 ? "" : fmt::format("{}*", size.factor),
                       names_.at(size.first),
                       size.second == none ? "" : (size.adds ? "+" : "*") + names_.at(size.second),
                       size.per_row == 0 ? "" : "-i", offset);
  }

  std::string line_words(const LineSketch& line) {
    std::vector<std::string> parts;
    if (line.kind == LineSketch::Kind::alternatives) {
      int slot = line.first_slot;
      for (const auto& [literal, further] : findings_.alternatives.at(line.first_slot)) {
        std::string& part = parts.emplace_back(
            plain_integer(literal) ? std::string(literal) : fmt::format("\"{}\"", literal));
        for (int at = 0; at < further; ++at) {
          part += " " + add_column(slot + at, slot, false);
        }
        slot += LineSketch::max_words;
      }
      return fmt::to_string(fmt::join(parts, " | "));
    }
    if (line.kind == LineSketch::Kind::ragged) {
      const auto [fewest, most] = findings_.widths.at(line.first_slot);
      return fmt::format("{}[{}..{} until eol]", add_column(line.first_slot, line.first_slot, true),
                         std::min<Wide>(fewest, 1), most);
    }
    for (int at = 0; at < line.scalars; ++at) {
      parts.push_back(add_column(line.first_slot + at, line.first_slot, false));
    }
    if (line.array) {
      const std::string name = add_column(line.first_slot + line.scalars, line.first_slot, true);
      parts.push_back(fmt::format("{}[{}]", name, size_words(*line.array)));
    }
    return parts.empty() ? "\"\"" : fmt::to_string(fmt::join(parts, " "));
  }

  std::string add_column(int slot, int line, bool is_element) {
    Column column{.words = findings_.words.at(slot),
                  .slot = slot,
                  .line = line,
                  .block = block_,
                  .is_size = sizes_.contains(slot),
                  .is_element = is_element,
                  .is_repeated = sketch_.blocks[block_].repeats.has_value()};
    column.type = type_of(column.words);
    find_values(column);
    std::string_view letters = column.is_repeated ? "xyzwpqrs" : "kxyzw";
    if (slot == sketch_.loop_count.first && slot == 0) {
      letters = "t";
    } else if (column.is_size) {
      letters = "nmqkc";
    } else if (column.type == Column::Type::text) {
      letters = "swuv";
    } else if (is_element) {
      letters = "abcde";
    }
    column.name = names_[slot] = unused_name(letters);
    layout_.columns.push_back(column);
    return column.name;
  }

  std::string unused_name(std::string_view letters) {
    for (std::size_t index = 0;; ++index) {
      const std::size_t round = index / letters.size();
      std::string name =
          letters[index % letters.size()] + (round == 0 ? "" : std::to_string(round + 1));
      if (taken_.insert(name).second) {
        return name;
      }
    }
  }

  const Sketch& sketch_;
  const Findings& findings_;
  std::set<int> sizes_;
  std::map<int, std::string> names_;
  std::set<std::string> taken_;
  int block_ = 0;
  NamedLayout layout_;
};

}  // namespace

Column::Type type_of(const WordList& words) {
  if (std::ranges::all_of(words,
                          [](std::string_view word) { return plain_integer(word).has_value(); })) {
    return Column::Type::integer;
  }
  return std::ranges::all_of(words, is_decimal) ? Column::Type::decimal : Column::Type::text;
}

void find_values(Column& column) {
  column.values = {infinity, -infinity};
  for (const std::string_view word : column.words) {
    column.values =
        column.values |
        Range::only(column.is_integer() ? plain_integer(word).value_or(0) : std::ssize(word));
  }
}

NamedLayout name_layout(const Sketch& sketch, const Findings& findings,
                        std::string_view last_line) {
  return Namer(sketch, findings).run(last_line);
}

}  // namespace refute::format
