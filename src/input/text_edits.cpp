#include "input/text_edits.h"

#include <algorithm>
#include <limits>

#include "base/text.h"

namespace refute {
namespace {

constexpr std::size_t max_leading_integers = 64;
constexpr Bounds any_integer{"", std::numeric_limits<std::int64_t>::min(),
                             std::numeric_limits<std::int64_t>::max()};

std::vector<std::string_view> leading_integer_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty() && tokens.size() < max_leading_integers) {
    if (const std::string_view token = take_token(text); parse_number<std::int64_t>(token)) {
      tokens.push_back(token);
    }
  }
  return tokens;
}

// The token is a view into the text.
std::string with_token(std::string_view text, std::string_view token, std::string_view instead) {
  return std::string(text).replace(token.data() - text.data(), token.size(), instead);
}

// A line's things are its tokens, or the characters of its only token.
int width_of(std::string_view line) {
  const std::size_t tokens = count_tokens(line);
  return static_cast<int>(tokens == 1 ? take_token(line).size() : tokens);
}

// From the start of the thing at `first` to that of the one `count` further on. At the end of the
// line it has the gap before it instead.
std::string_view things_of(std::string_view line, int first, int count) {
  if (count_tokens(line) == 1) {
    return take_token(line).substr(first, count);
  }
  const auto skip = [&](int tokens) {
    for (; tokens > 0; --tokens) {
      take_token(line);
    }
    return line.data();
  };
  const char* const start = skip(first);
  const char* const end = skip(count);
  return {start, first == 0 && !line.empty() ? end + 1 : end};
}

class BlindCuts {
 public:
  explicit BlindCuts(Shrinker& shrinker) : shrinker_(shrinker) {}

  // False if nothing was cut.
  bool cut_in(int parts) {
    constexpr std::size_t max_lines_cut_within = 24;
    const std::size_t before = shrinker_.successes();
    const auto try_parts = [&](const Length& length, const TryRun& try_run) {
      // A power of two keeps records of two lines together.
      if (const std::vector<int> counts = halvings(length() * 2 / parts); !counts.empty()) {
        try_runs(shrinker_, length, (counts.front() + 1) / 2, try_run);
      }
    };
    const Length later_lines = [&] { return std::max(0, static_cast<int>(lines_.size()) - 1); };
    const TryRun cut_later_lines = [&](int first, int count) {
      return cut_lines(first + 1, count);
    };
    try_parts(later_lines, cut_later_lines);
    if (parts >= later_lines() && parts / 2 < later_lines()) {
      try_any_run(shrinker_, later_lines(), cut_later_lines);
    }
    for (std::size_t line = 0; line < std::min(lines_.size(), max_lines_cut_within); ++line) {
      const auto width = [&] { return line < lines_.size() ? width_of(lines_[line]) : 0; };
      try_parts(width, [&](int first, int count) {
        return count < width() && (cut_within(line, lines_.size(), first, count) ||
                                   cut_within(line, line + 1, first, count));
      });
    }
    return shrinker_.successes() > before;
  }

 private:
  bool cut_lines(std::size_t first, int count) {
    const char* const end = first + count < lines_.size() ? lines_[first + count].data()
                                                          : text_.str().data() + text_.size();
    return attempt({{lines_[first].data(), end}}, first, count);
  }

  // Cuts every line up to `end` that is as wide as this one, as the rows of a matrix are.
  bool cut_within(std::size_t line, std::size_t end, int first, int count) {
    const int width = width_of(lines_[line]);
    std::vector<std::string_view> pieces;
    for (const std::string_view other : std::span(lines_).subspan(line, end - line)) {
      if (width_of(other) == width) {
        pieces.push_back(things_of(other, first, count));
      }
    }
    return attempt(pieces, line, count);
  }

  // The words that may count something at a line: the first few of the text, of that line, of the
  // lines just above it, and of the nearest headings.
  std::vector<std::string_view> likely_counts(std::size_t line) const {
    constexpr std::size_t max_distance = 32;
    std::vector<std::string_view> words;
    const auto add = [&](std::string_view from, int count) {
      for (; count > 0 && !from.empty(); --count) {
        words.push_back(take_token(from));
      }
    };
    add(lines_[0], 3);
    add(lines_[line], 1);
    for (std::size_t above = line; above > 1 && line - above < max_distance && words.size() < 8;
         --above) {
      if (count_tokens(lines_[above - 1]) != count_tokens(lines_[above - 2]) || line - above < 4) {
        add(lines_[above - 1], 3);
      }
    }
    return words;
  }

  // Tries the text without the pieces: with a count lowered by what went, by half that, or by one
  // for a record; and with all numbers as they are.
  bool attempt(const std::vector<std::string_view>& pieces, std::size_t line, int removed) {
    const char* const start = text_.str().data();
    std::string cut;
    const char* kept = start;
    for (const std::string_view piece : pieces) {
      cut.append(kept, piece.data());
      kept = piece.data() + piece.size();
    }
    cut.append(kept, start + text_.size());

    for (const int amount : {removed, removed / 2, removed <= longest_short_list ? 1 : 0}) {
      for (const std::string_view word : likely_counts(line)) {
        const int value = parse_number<int>(word).value_or(0);
        if (amount > 0 && amount <= value && word.data() + word.size() <= pieces[0].data() &&
            attempt(std::string(cut).replace(word.data() - start, word.size(),
                                             std::to_string(value - amount)))) {
          return true;
        }
      }
    }
    return attempt(std::move(cut));
  }

  bool attempt(std::string candidate) {
    if (!shrinker_.attempt(std::move(candidate))) {
      return false;
    }
    text_ = shrinker_.best();
    lines_ = split_lines(text_);
    return true;
  }

  Shrinker& shrinker_;
  SharedText text_ = shrinker_.best();
  std::vector<std::string_view> lines_ = split_lines(text_);
};

}  // namespace

void cut_blindly(Shrinker& shrinker, int max_parts, std::size_t wanted_bytes) {
  BlindCuts cuts(shrinker);
  for (int parts = 2;
       parts <= max_parts && shrinker.best().size() > wanted_bytes && !shrinker.stopped();) {
    parts = cuts.cut_in(parts) ? std::max(2, parts / 2) : parts * 2;
  }
}

void lower_blindly(Shrinker& shrinker) {
  constexpr std::size_t max_bytes = 2000;
  const auto integers = [&] { return leading_integers(shrinker.best()); };
  for (std::size_t which = 0; shrinker.best().size() <= max_bytes && which < integers().size();
       ++which) {
    const bool is_negative = integers()[which].value < 0;
    const auto flipped = [&](std::uint64_t value) { return is_negative ? -value : value; };
    lower_distance([&] { return flipped(integers()[which].value); },
                   [&](std::uint64_t distance) {
                     const auto value = static_cast<std::int64_t>(flipped(distance));
                     return shrinker.attempt(with_leading_integer(shrinker.best(), which, value));
                   });
  }
}

std::vector<Quantity> leading_integers(std::string_view text) {
  std::vector<Quantity> integers;
  for (const std::string_view token : leading_integer_tokens(text)) {
    integers.push_back({any_integer, parse_number<std::int64_t>(token).value()});
  }
  return integers;
}

std::string with_leading_integer(std::string_view text, std::size_t which, std::int64_t value) {
  return with_token(text, leading_integer_tokens(text).at(which), std::to_string(value));
}

std::string with_mutated_token(std::string_view text, Random& random, const Mutation& mutation) {
  const std::vector<std::string_view> tokens = split_tokens(text);
  const std::vector<std::string_view> donated = split_tokens(mutation.donor);
  if (tokens.empty()) {
    return std::string(text);
  }
  const std::string_view token = random.pick(tokens);
  const std::string_view other = random.pick(donated.empty() ? tokens : donated);
  if (random.one_in(4)) {
    return with_token(text, token, other);
  }
  if (const auto value = parse_number<std::int64_t>(token)) {
    // The real bounds are unknown. A power of ten is the likeliest upper one.
    Bounds guess{"", std::min<std::int64_t>(*value, 0), 1};
    for (int digits = random.between(1, 18); digits > 0; --digits) {
      guess.max *= 10;
    }
    return with_token(text, token,
                      std::to_string(mutated_value(*value, guess, random, mutation.hints)));
  }
  std::string word(token);
  const int at = random.below(static_cast<int>(word.size()));
  word[at] = random.pick(other);
  return with_token(text, token, word);
}

}  // namespace refute
