#include "base/text.h"
#include "format/format.h"
#include "format/make/legal_values.h"

namespace refute::format {
namespace {

class TextWriter {
 public:
  TextWriter(int variable, const Solver& solver, Choices& choices)
      : variable_(variable), solver_(solver), choices_(choices) {}

  // Appends a match whose length is in the range. False if there is none.
  bool write(const Pattern& pattern, Range wanted) {
    wanted = wanted & lengths_of(pattern);
    if (wanted.empty()) {
      return false;
    }
    switch (pattern.kind) {
      case Pattern::Kind::symbol:
        append(pattern.symbols, 1);
        return true;
      case Pattern::Kind::sequence:
        return write_sequence(pattern.parts, wanted);
      case Pattern::Kind::choice:
        return write_choice(pattern.parts, wanted);
      default:
        return write_repeat(pattern, wanted);
    }
  }

  // Changes single characters until the symbol comes as often as the range asks. Those in `counted`
  // are left alone, and not brought in.
  void adjust_count(char symbol, Range wanted, std::string_view counted) {
    const Wide count = std::ranges::count(text_, symbol);
    const bool adds = count < wanted.low;
    std::vector<std::pair<std::size_t, char>> edits;
    for (std::size_t place = 0; !wanted.contains(count) && place < text_.size(); ++place) {
      const std::string_view symbols = *classes_[place];
      const std::size_t other = symbols.find_first_not_of(counted);
      if (adds && !contains(counted, {&text_[place], 1}) && contains(symbols, {&symbol, 1})) {
        edits.emplace_back(place, symbol);
      } else if (!adds && text_[place] == symbol && symbols.size() > 1) {
        edits.emplace_back(
            place,
            symbols[other != std::string_view::npos ? other : symbols.find_first_not_of(symbol)]);
      }
    }
    for (Wide left = magnitude(wanted.nearest(count) - count); left > 0 && !edits.empty(); --left) {
      std::swap(edits[choices_.index(edits.size())], edits.back());
      text_[edits.back().first] = edits.back().second;
      edits.pop_back();
    }
  }

  std::string take_text() { return std::move(text_); }

 private:
  Range counts_of(const Pattern& repeat) const {
    return {std::max<Wide>(0, solver_.range_of(repeat.fewest).low),
            solver_.range_of(repeat.most).high};
  }

  Range lengths_of(const Pattern& pattern) const {
    if (pattern.kind == Pattern::Kind::symbol) {
      return Range::only(1);
    }
    if (pattern.kind == Pattern::Kind::repeat) {
      return counts_of(pattern) * lengths_of(pattern.parts[0]);
    }
    const bool is_choice = pattern.kind == Pattern::Kind::choice;
    Range lengths = is_choice ? Range{infinity, 0} : Range::only(0);
    for (const Pattern& part : pattern.parts) {
      lengths = is_choice ? lengths | lengths_of(part) : lengths + lengths_of(part);
    }
    return lengths;
  }

  void append(const std::string& symbols, Wide count) {
    classes_.insert(classes_.end(), static_cast<std::size_t>(count), &symbols);
    for (; count > 0; --count) {
      text_ += symbols.size() == 1 ? symbols[0] : choices_.symbol(variable_, text_.size(), symbols);
    }
  }

  // Writes one part, with room for what follows it, and takes its length off `wanted`.
  bool write_part(const Pattern& part, Range& wanted, Range following) {
    const std::size_t before = text_.size();
    const bool is_written = write(part, wanted - following);
    wanted = wanted - Range::only(text_.size() - before);
    return is_written;
  }

  bool write_sequence(const std::vector<Pattern>& parts, Range wanted) {
    std::vector<Range> following(parts.size(), Range::only(0));
    for (std::size_t index = parts.size(); index > 1; --index) {
      following[index - 2] = following[index - 1] + lengths_of(parts[index - 1]);
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (!write_part(parts[index], wanted, following[index])) {
        return false;
      }
    }
    return true;
  }

  bool write_choice(const std::vector<Pattern>& branches, Range wanted) {
    std::vector<const Pattern*> fitting;
    for (const Pattern& branch : branches) {
      if (!(lengths_of(branch) & wanted).empty()) {
        fitting.push_back(&branch);
      }
    }
    return !fitting.empty() && write(*fitting[choices_.index(fitting.size())], wanted);
  }

  bool write_repeat(const Pattern& repeat, Range wanted) {
    const Pattern& part = repeat.parts[0];
    const Range each = lengths_of(part);
    const Range counts =
        counts_of(repeat) & Range{ceiling_quotient(wanted.low, std::max<Wide>(each.high, 1)),
                                  wanted.high / std::max<Wide>(each.low, 1)};
    if (counts.empty()) {
      return wanted.contains(0);
    }
    Wide count =
        counts.is_point() ? counts.low : counts.nearest(choices_.number(variable_, counts));
    if (part.kind == Pattern::Kind::symbol) {
      append(part.symbols, count);
      return true;
    }
    for (; count > 0; --count) {
      if (!write_part(part, wanted, Range::only(count - 1) * each)) {
        return false;
      }
    }
    return true;
  }

  int variable_;
  const Solver& solver_;
  Choices& choices_;
  std::string text_;
  std::vector<const std::string*> classes_;  // What each character may be.
};

}  // namespace

std::optional<std::string> make_text(const Format& format, int variable, const Solver& solver,
                                     Choices& choices) {
  const Pattern& pattern = format.variables[variable].pattern.value();
  std::string counted;
  std::vector<Range> wanted_counts;
  for (const int other : format.scopes[format.variables[variable].scope].variables) {
    if (format.variables[other].source == variable && format.variables[other].needle.size() == 1) {
      counted += format.variables[other].needle;
      wanted_counts.push_back(solver.domain(other));
    }
  }
  if (const std::string* const known = choices.known_text(variable)) {
    bool fits = solver.domain(variable).contains(known->size());
    for (std::size_t index = 0; index < counted.size(); ++index) {
      fits = fits && wanted_counts[index].contains(std::ranges::count(*known, counted[index]));
    }
    if (fits &&
        matches(pattern, *known, [&](const Expr& count) { return solver.range_of(count).low; })) {
      return *known;
    }
  }
  TextWriter writer(variable, solver, choices);
  if (!writer.write(pattern, solver.domain(variable))) {
    return std::nullopt;
  }
  for (std::size_t index = 0; index < counted.size(); ++index) {
    writer.adjust_count(counted[index], wanted_counts[index], counted);
  }
  return writer.take_text();
}

}  // namespace refute::format
