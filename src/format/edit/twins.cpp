#include <numeric>

#include "base/text.h"
#include "format/edit/edits.h"

namespace refute::format {
namespace {

// Reversed at first, and then shuffled. Later attempts only swap two neighbours, which rules such
// as u < v allow more often.
std::vector<int> new_order(int count, int attempt) {
  constexpr int shuffles = 2;
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random random(attempt);
  if (attempt == 0) {
    std::ranges::reverse(order);
  } else if (attempt <= shuffles) {
    random.shuffle(order);
  } else if (count > 1) {
    const int first = random.below(count - 1);
    std::swap(order[first], order[first + 1]);
  }
  return order;
}

// The label at place `order[i]` of the range becomes the one at place i.
void relabel(Instance& values, const Symmetry& symmetry, int home_row, Wide first_label,
             const std::vector<int>& order) {
  std::vector<int> new_place(order.size());
  for (int place = 0; place < std::ssize(order); ++place) {
    new_place[order[place]] = place;
  }
  for (const int column : symmetry.label_columns) {
    const Span rows =
        values.rows_within(values.format().variables[column].scope, symmetry.home, home_row);
    for (int row = rows.first; row < rows.end; ++row) {
      const Wide label = values.number(column, row);
      if (label >= first_label && label < first_label + std::ssize(order)) {
        values.set_number(column, row,
                          first_label + new_place[static_cast<std::size_t>(label - first_label)]);
      }
    }
  }
}

void apply_in_row(const Symmetry& symmetry, int home_row, int attempt, Guide& guide) {
  constexpr Wide max_labels = 10'000'000;
  Instance& values = guide.values();
  const bool has_labels = !symmetry.label_columns.empty();
  const Wide first =
      has_labels ? values.evaluate(symmetry.first_label, symmetry.home, home_row) : 0;
  const Wide count = has_labels
                         ? values.evaluate(symmetry.last_label, symmetry.home, home_row) - first + 1
                         : values.span(symmetry.moved_scopes.front(), home_row).size();
  if (count < 2 || count > max_labels) {
    return;
  }
  const std::vector<int> order = new_order(static_cast<int>(count), attempt);
  relabel(values, symmetry, home_row, first, order);
  for (const int scope : symmetry.moved_scopes) {
    if (const Span span = values.span(scope, home_row); span.size() == count) {
      std::vector<int> rows = order;
      std::ranges::for_each(rows, [&](int& row) { row += span.first; });
      guide.set_rows(scope, home_row, std::move(rows));
    }
  }
}

}  // namespace

std::vector<Twin> twins_of(const Instance& instance) {
  constexpr int max_attempts = 7;
  constexpr std::size_t many_values = 1000;
  const std::size_t value_total = value_count(instance);
  const std::string text = instance.print();
  std::vector<Twin> twins;
  for (const Symmetry& symmetry : instance.format().symmetries) {
    const std::size_t wanted = twins.size() + (value_total > many_values ? 1 : 3);
    for (int attempt = 0; attempt < max_attempts && twins.size() < wanted; ++attempt) {
      Guide guide(instance);
      for (int row = 0; row < instance.row_count(symmetry.home); ++row) {
        apply_in_row(symmetry, row, attempt, guide);
      }
      // If the builder has had to change a value, it is another input altogether.
      std::optional<Legal> legal = guide.rebuilt(2 * value_total + many_values);
      if (legal && legal->text != text &&
          hash_of_tokens(legal->text) == hash_of_tokens(guide.values().print()) &&
          std::ranges::count(twins, legal->text, &Twin::input) == 0) {
        twins.push_back({std::move(legal->text), symmetry.source, !symmetry.label_columns.empty()});
      }
    }
  }
  return twins;
}

}  // namespace refute::format
