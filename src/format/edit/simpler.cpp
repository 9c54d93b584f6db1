#include "format/edit/simpler.h"

#include <bit>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "format/edit/cuts.h"
#include "format/edit/mutate.h"
#include "format/make/recipe.h"
#include "format/match.h"
#include "format/read.h"

namespace refute::format {
namespace {

// Every candidate costs as much as the whole input, so a large one only gets edits of large parts.
constexpr int max_parts = 256;

// An empty cell of a grid is mostly a dot.
int rank_of(char symbol) {
  return symbol == '.' ? 0 : static_cast<unsigned char>(symbol);
}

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
  Passes(const Format& format, Shrinker& shrinker)
      : format_(format), shrinker_(shrinker), best_(read_instance(format, shrinker.best())) {}

  void run(bool invents) {
    do {
      for (std::size_t before = -1; before != shrinker_.successes() && !shrinker_.stopped();) {
        before = shrinker_.successes();
        cut_all();
        for_each_free_variable(&Passes::simplify_column);
        // Value by value is slow, so it waits until nothing else helps.
        if (before == shrinker_.successes()) {
          for_each_free_variable(&Passes::simplify_each);
        }
      }
    } while (invents && search_smaller());
  }

 private:
  bool attempt(std::optional<Legal> candidate) {
    if (!candidate || !shrinker_.attempt(std::move(candidate->text))) {
      return false;
    }
    best_ = std::move(candidate->instance);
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

  // Halves of every dimension, then quarters, and so on. What keeps one from being cut, such as the
  // edges at a vertex, often goes with another.
  void cut_all() {
    for (int parts = 1; parts <= most_parts() && !shrinker_.stopped(); parts *= 2) {
      const std::size_t before = shrinker_.successes();
      for (int variable = 0; variable < std::ssize(format_.variables); ++variable) {
        for (int row = 0;
             format_.is_size(variable) && row < std::min(rows_of(variable), most_parts()); ++row) {
          // What can be halved once can mostly be halved again, and all else is then cheaper.
          while (cut({variable, row}, parts) && parts == 2) {
          }
        }
      }
      parts = shrinker_.successes() > before && parts > 2 ? parts / 4 : parts;
    }
  }

  int length_of(Dimension dimension) const {
    const Wide length = dimension.row < rows_of(dimension.variable)
                            ? best_.number(dimension.variable, dimension.row)
                            : 0;
    return static_cast<int>(std::clamp<Wide>(length, 0, 1 << 30));
  }

  // True if it is shorter afterwards.
  bool cut(Dimension dimension, int parts) {
    const int length = length_of(dimension);
    if (parts / 2 >= length) {
      return false;
    }
    // With one part, all goes that may.
    const auto spare = static_cast<int>(
        length - std::max<Wide>(0, format_.variables[dimension.variable].bounds.low));
    const int count = std::min(spare, (length + parts - 1) / parts);
    for (int end = length; count > 0 && end > 0 && !shrinker_.stopped(); end -= count) {
      end = std::min(end, length_of(dimension));
      const int first = std::max(0, end - count);
      // Some sizes, such as an odd one, can only fall by two.
      if (!cut_at(dimension, first, count) && count == 1 && spare > 1) {
        cut_at(dimension, std::max(0, first - 1), 2);
      }
    }
    return length_of(dimension) < length;
  }

  bool cut_at(Dimension dimension, int first, int count) {
    if (first + count > length_of(dimension)) {
      return false;
    }
    const bool has_indices = !indices_into(format_, dimension.variable).empty();
    return attempt(without(best_, dimension, first, count, Mending::renumber)) ||
           (has_indices && (attempt(without(best_, dimension, first, count, Mending::drop)) ||
                            attempt(without(best_, dimension, first, count, Mending::clamp))));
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
        guide.values().set_number(variable, row, change(best_.number(variable, row)));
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
      guide.values().set_number(place.variable, place.row, change(value));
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
    std::ranges::sort(symbols, {}, rank_of);
    return symbols.substr(0, 3);
  }

  void simplify_column(int variable) {
    const bool is_text = format_.variables[variable].is_text();
    if (!is_text && format_.is_size(variable)) {
      return;
    }
    const Wide simplest = format_.variables[variable].bounds.simplest();
    const char blank = is_text ? simplest_symbols(variable)[0] : '\0';
    for (int parts = 1; parts <= std::min(most_parts(), 2 * rows_of(variable)); parts *= 2) {
      const int count = (rows_of(variable) + parts - 1) / parts;
      for (int first = 0; first < rows_of(variable) && !shrinker_.stopped(); first += count) {
        if (is_text) {
          attempt_rows(variable, first, first + count,
                       [&](const std::string& text) { return std::string(text.size(), blank); });
        } else {
          attempt_rows(variable, first, first + count, [&](Wide /*value*/) { return simplest; });
        }
      }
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
        if (rank_of(simple) < rank_of(old) &&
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
    for (Wide near = 0; near < distance(); near = near < 8 ? near + 1 : near * 8) {
      attempt_value(simplest + sign * near);
    }
    for (Wide step = std::bit_floor(static_cast<std::uint64_t>(std::max<Wide>(distance(), 0)));
         step > 0; step /= 2) {
      if (step <= distance()) {
        attempt_value(current() - sign * step);
      }
    }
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
  Instance best_;
  // Larger values than the failure had might be too slow for the reference.
  int digits_ = most_digits(best_);
  Random random_{0};
};

}  // namespace

bool is_simpler_text(std::string_view one, std::string_view other) {
  const auto size_of = [](std::string_view text) {
    return std::pair(count_tokens(text), text.size());
  };
  if (const auto order = size_of(one) <=> size_of(other); std::is_neq(order)) {
    return std::is_lt(order);
  }
  return std::ranges::lexicographical_compare(one, other, {}, rank_of, rank_of);
}

void offer_simpler(const Format& format, Shrinker& shrinker, bool invents) {
  Passes(format, shrinker).run(invents);
}

}  // namespace refute::format
