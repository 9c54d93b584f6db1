#include "format/edit/editor.h"

#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "format/edit/edits.h"
#include "format/format.h"
#include "format/make/recipe.h"
#include "format/read.h"

namespace refute::format {
namespace {

// Every candidate costs as much as the whole input, so a large one only gets edits of large parts.
constexpr int max_parts = 256;

// The numbers that are no sizes.
template <class Visit>
void for_each_value(const Instance& instance, Visit visit) {
  const Format& format = instance.format();
  for (int variable = 0; variable < std::ssize(format.variables); ++variable) {
    const bool is_value =
        format.variables[variable].kind == Variable::Kind::number && !format.is_size(variable);
    for (int row = 0; is_value && row < instance.row_count(format.variables[variable].scope);
         ++row) {
      if (instance.number(variable, row) != absent) {
        visit(Place{variable, row}, instance.number(variable, row));
      }
    }
  }
}

int most_digits(const Instance& instance) {
  int digits = 1;
  for_each_value(instance, [&](Place /*place*/, Wide value) {
    while (power(10, digits) < magnitude(value)) {
      ++digits;
    }
  });
  return digits;
}

class Passes {
 public:
  Passes(const Format& format, Shrinker& shrinker, const DraftedShrinking* drafted)
      : format_(format),
        shrinker_(shrinker),
        drafted_(drafted),
        best_(read_instance(format, shrinker.best())) {}

  void run() {
    do {
      for (std::size_t before = -1; before != shrinker_.successes() && !shrinker_.stopped();) {
        before = shrinker_.successes();
        cut_all();
        for_each_free_variable(&Passes::simplify_column);
        // These are slow, so they wait until nothing else helps.
        if (before == shrinker_.successes()) {
          for_each_dimension(1, &Passes::cut_short_list);
          for_each_free_variable(&Passes::simplify_each);
        }
      }
    } while (drafted_ == nullptr && search_smaller());
  }

 private:
  bool attempt(std::optional<Legal> candidate) {
    if (!candidate || !shrinker_.attempt(drafted_ != nullptr ? drafted_->respaced(candidate->text)
                                                             : candidate->text)) {
      return false;
    }
    // The shrinker's filter may have changed it.
    best_ = drafted_ != nullptr || shrinker_.best() == candidate->text
                ? std::move(candidate->instance)
                : read_instance(format_, shrinker_.best());
    return true;
  }

  bool attempt(const Guide& guide) {
    return !shrinker_.stopped() && attempt(guide.rebuilt(value_count(best_)));
  }

  int rows_of(int variable) const { return best_.row_count(format_.variables[variable].scope); }

  int most_parts() const {
    constexpr std::size_t huge_bytes = 5000;
    return shrinker_.has_least_size() && shrinker_.best().size() > huge_bytes ? 2 : max_parts;
  }

  void for_each_free_variable(void (Passes::*pass)(int)) {
    for (int index = 0; index < std::ssize(format_.variables); ++index) {
      const Variable& variable = format_.variables[index];
      if ((variable.is_written() || variable.kind == Variable::Kind::selector) &&
          !shrinker_.stopped()) {
        (this->*pass)(index);
      }
    }
  }

  void for_each_dimension(int parts, void (Passes::*pass)(Place, int)) {
    for (int variable = 0; variable < std::ssize(format_.variables); ++variable) {
      for (int row = 0; format_.is_size(variable) &&
                        row < std::min(rows_of(variable), most_parts()) && !shrinker_.stopped();
           ++row) {
        (this->*pass)({variable, row}, parts);
      }
    }
  }

  // Halves of every dimension, then quarters, and so on. What keeps one from being cut, such as the
  // edges at a vertex, often goes with another.
  void cut_all() {
    for (int parts = 1; parts <= most_parts() && !shrinker_.stopped(); parts *= 2) {
      const std::size_t before = shrinker_.successes();
      for_each_dimension(parts, &Passes::cut);
      parts = shrinker_.successes() > before && parts > 2 ? parts / 4 : parts;
    }
  }

  int length_of(Place dimension) const {
    const Wide length = dimension.row < rows_of(dimension.variable)
                            ? best_.number(dimension.variable, dimension.row)
                            : 0;
    return static_cast<int>(std::clamp<Wide>(length, 0, 1 << 30));
  }

  void cut(Place dimension, int parts) {
    const int length = length_of(dimension);
    // With one part, all goes that may.
    const auto spare = static_cast<int>(
        length - std::max<Wide>(0, format_.variables[dimension.variable].bounds.low));
    if (parts / 2 >= length || spare <= 0) {
      return;
    }
    // An even count keeps the length's parity.
    const int share = std::min(spare, (length + parts - 1) / parts);
    try_runs(
        shrinker_, [&] { return length_of(dimension); }, share > 2 ? share / 2 * 2 : share,
        [&](int first, int count) {
          return cut_at(dimension, first, count) ||
                 (count == 1 && spare > 1 && cut_at(dimension, std::max(0, first - 1), 2));
        });
    // What can be halved once can mostly be halved again, and all else is then cheaper.
    if (parts == 2 && length_of(dimension) < length) {
      cut(dimension, parts);
    }
  }

  // Any run, and any two things, such as matching brackets.
  void cut_short_list(Place dimension, int /*parts*/) {
    const int length = length_of(dimension);
    if (length > longest_short_list ||
        try_any_run(shrinker_, length, std::bind_front(&Passes::cut_at, this, dimension))) {
      return;
    }
    for (int last = length - 1; last > 1; --last) {
      const std::optional<Legal> shorter =
          without(best_, dimension, last, 1, IndexRepair::renumber).rebuilt(value_count(best_));
      for (int first = 0; shorter && first < last - 1; ++first) {
        if (attempt(without(shorter->instance, dimension, first, 1, IndexRepair::renumber))) {
          return;
        }
      }
    }
  }

  bool cut_at(Place dimension, int first, int count) {
    const auto attempt_with = [&](IndexRepair repair) {
      return attempt(without(best_, dimension, first, count, repair));
    };
    return first + count <= length_of(dimension) &&
           (attempt_with(IndexRepair::renumber) ||
            (!indices_into(format_, dimension.variable).empty() &&
             (attempt_with(IndexRepair::drop) || attempt_with(IndexRepair::clamp))));
  }

  const Vocabulary& vocabulary_of(int variable) const {
    static const Vocabulary any;
    return drafted_ == nullptr || drafted_->vocabularies.empty() ? any
                                                                 : drafted_->vocabularies[variable];
  }

  // Of the two allowed numbers around the value, the one that is nearer to 0.
  Wide allowed_number(int variable, Wide value) const {
    const std::vector<Wide>& numbers = vocabulary_of(variable).numbers;
    const auto above = std::ranges::lower_bound(numbers, value);
    if (numbers.empty() || above == numbers.end()) {
      return numbers.empty() ? value : numbers.back();
    }
    const bool takes_above =
        *above == value || above == numbers.begin() || magnitude(*above) <= magnitude(above[-1]);
    return takes_above ? *above : above[-1];
  }

  // Changes the variable in a range of rows.
  template <class Change>
  bool attempt_rows(int variable, int first, int end, Change change) {
    Guide guide(best_);
    bool differs = false;
    for (int row = first; row < std::min(end, rows_of(variable)); ++row) {
      if (best_.number(variable, row) == absent) {
        continue;
      }
      if constexpr (std::is_invocable_v<Change, Wide>) {
        guide.values().set_number(variable, row,
                                  allowed_number(variable, change(best_.number(variable, row))));
        differs = differs || guide.values().number(variable, row) != best_.number(variable, row);
      } else {
        guide.values().set_text(variable, row, change(best_.text(variable, row)));
        differs = differs || guide.values().text(variable, row) != best_.text(variable, row);
      }
    }
    return differs && attempt(guide);
  }

  // Changes every number that is no size, so that equal values stay equal.
  template <class Change>
  bool attempt_everywhere(Change change) {
    Guide guide(best_);
    for_each_value(best_, [&](Place place, Wide value) {
      guide.values().set_number(place.variable, place.row,
                                allowed_number(place.variable, change(value)));
    });
    return attempt(guide);
  }

  // Keeps the values' order and signs only.
  void compress_values() {
    std::set<Wide> distinct{0};
    for_each_value(best_, [&](Place /*place*/, Wide value) { distinct.insert(value); });
    const std::vector<Wide> sorted(distinct.begin(), distinct.end());
    attempt_everywhere([&](Wide value) {
      return std::ranges::lower_bound(sorted, value) - std::ranges::lower_bound(sorted, 0);
    });
  }

  std::string simplest_symbols(int variable) const {
    std::string symbols = symbols_of(format_.variables[variable].pattern.value());
    std::ranges::sort(symbols, is_simpler_symbol);
    return symbols.substr(0, 3);
  }

  void simplify_column(int variable) {
    const bool is_text = format_.variables[variable].is_text();
    if (!is_text && format_.is_size(variable)) {
      return;
    }
    const Wide simplest = format_.variables[variable].bounds.simplest();
    const char blank = is_text ? simplest_symbols(variable)[0] : '\0';
    const Length rows = [&] { return rows_of(variable); };
    for (int parts = 1; parts <= most_parts() && parts < 2 * rows(); parts *= 2) {
      try_runs(shrinker_, rows, (rows() + parts - 1) / parts, [&](int first, int count) {
        const auto blanked = [&](const std::string& text) {
          return std::string(text.size(), blank);
        };
        return is_text ? attempt_rows(variable, first, first + count, blanked)
                       : attempt_rows(variable, first, first + count,
                                      [&](Wide /*value*/) { return simplest; });
      });
    }
    if (!is_text) {
      compress_values();
      while (attempt_everywhere([](Wide value) { return value / 10; }) ||
             attempt_everywhere([](Wide value) { return value / 2; })) {
      }
    }
  }

  void simplify_each(int variable) {
    for (int row = 0;
         row < rows_of(variable) && rows_of(variable) <= max_parts && !shrinker_.stopped(); ++row) {
      if (format_.variables[variable].is_text()) {
        simplify_text(variable, row);
      } else if (best_.number(variable, row) != absent) {
        lower_number(variable, row);
      }
    }
  }

  void simplify_text(int variable, int row) {
    attempt_rows(variable, row, row + 1, [](const std::string& /*text*/) { return ""; });
    const std::vector<std::string>& words = vocabulary_of(variable).words;
    for (std::size_t index = 0; index < words.size(); index += 1 + index / 2) {
      attempt_rows(variable, row, row + 1,
                   [&](const std::string& /*text*/) { return words[index]; });
    }
    for (const char simple : simplest_symbols(variable)) {
      const auto is_left = [&](std::size_t place) {
        return row < rows_of(variable) &&
               place < std::min<std::size_t>(best_.text(variable, row).size(), max_parts);
      };
      for (std::size_t place = 0; is_left(place); ++place) {
        const char old = best_.text(variable, row)[place];
        const auto swapped = [&](std::string text) {
          std::ranges::for_each(text, [&](char& symbol) {
            symbol = symbol == old ? simple : symbol == simple ? old : symbol;
          });
          return text;
        };
        if (is_simpler_symbol(simple, old) &&
            !attempt_rows(variable, 0, rows_of(variable), swapped)) {
          attempt_rows(variable, row, row + 1,
                       [&](std::string text) { return text.replace(place, 1, 1, simple); });
        }
      }
    }
  }

  void lower_number(int variable, int row) {
    const auto current = [&] {
      return row < rows_of(variable) ? best_.number(variable, row) : absent;
    };
    const auto attempt_value = [&](Wide value) {
      const Wide old = current();
      return old != absent &&
             (attempt_rows(variable, row, row + 1, [&](Wide /*old*/) { return value; }) ||
              attempt_everywhere([&](Wide other) { return other == old ? value : other; }));
    };
    const Wide simplest = format_.variables[variable].bounds.simplest();
    const Wide sign = current() < simplest ? -1 : 1;
    const auto distance = [&] { return current() == absent ? 0 : (current() - simplest) * sign; };
    if (sign < 0) {
      attempt_value(-current());
    }
    lower_distance([&] { return std::max<Wide>(distance(), 0); },
                   [&](std::uint64_t near) { return attempt_value(simplest + sign * near); });
  }

  // Cutting gets stuck where the values that are left would have to change too, as when a sum
  // overflows. Small failing inputs are seldom rare, so this looks for them at random.
  bool search_smaller() {
    const std::size_t tokens = count_tokens(shrinker_.best());
    const int budget = shrinker_.random_tries() / (value_count(best_) > 100 ? 50 : 2);
    const std::size_t enough = shrinker_.tries() + budget;
    for (int draw = 0; draw < 3 * budget && shrinker_.tries() < enough && !shrinker_.stopped();
         ++draw) {
      std::optional<Legal> candidate = draw % 2 == 0 ? fresh_input() : neighbour();
      if (candidate && count_tokens(candidate->text) < tokens && attempt(std::move(candidate))) {
        return true;
      }
    }
    return false;
  }

  std::optional<Legal> fresh_input() {
    const int size = random_.between(1, std::clamp(static_cast<int>(value_count(best_)), 1, 8));
    try {
      return make_input(
          format_,
          {.number = random_.next(), .size = size, .digits = random_.one_in(2) ? digits_ : 1});
    } catch (const UsageError&) {
      return std::nullopt;
    }
  }

  std::optional<Legal> neighbour() {
    std::optional<Legal> mutant = mutant_of(best_, random_);
    for (int more = random_.below(4); mutant && more > 0; --more) {
      mutant = mutant_of(mutant->instance, random_);
    }
    return mutant && most_digits(mutant->instance) <= digits_ ? std::move(mutant) : std::nullopt;
  }

  const Format& format_;
  Shrinker& shrinker_;
  const DraftedShrinking* drafted_;  // Null for a format that the user gave.
  Instance best_;
  // Larger values than the failure had might be too slow for the reference.
  int digits_ = most_digits(best_);
  Random random_{0};
};

}  // namespace

void offer_simpler(const Format& format, Shrinker& shrinker) {
  Passes(format, shrinker, nullptr).run();
}

void offer_simpler(const Format& format, Shrinker& shrinker, const DraftedShrinking& drafted) {
  Passes(format, shrinker, &drafted).run();
}

}  // namespace refute::format
