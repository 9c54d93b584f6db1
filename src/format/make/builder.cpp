#include "format/make/builder.h"

#include "format/make/legal_values.h"
#include "format/make/running_totals.h"
#include "format/read.h"

namespace refute::format {
namespace {

class Builder {
 public:
  Builder(const Format& format, Choices& choices, std::size_t max_values)
      : format_(format),
        choices_(choices),
        instance_(format),
        solver_(format, &instance_),
        totals_(format, solver_, choices),
        values_(format, instance_, solver_),
        room_(static_cast<Wide>(max_values)) {}

  Built run() {
    Built built = make_input();
    built.effort = values_.tries() + (built.legal ? 0 : value_count(instance_));
    return built;
  }

 private:
  Built make_input() {
    try {
      if (!make_span(0, 0)) {
        return {.is_too_large = room_ < 0, .obstacle = values_.obstacle()};
      }
    } catch (const DivisionByZero&) {
      return {};
    }
    if (const std::optional<Flaw> flaw = find_flaw(instance_)) {
      return {.obstacle = flaw->position};
    }
    std::string text = instance_.print();
    for (const Scope& scope : format_.scopes) {
      // A row may look like the end of its repeat.
      if (scope.row_count != none && !reads_back(text)) {
        return {.obstacle = scope.position};
      }
    }
    return {Legal{std::move(instance_), std::move(text)}};
  }

  bool reads_back(const std::string& text) const {
    const std::optional<Instance> read = try_reading(format_, text);
    return read && read->print() == text;
  }

  bool make_span(int index, int parent_row) {
    const Scope& scope = format_.scopes[index];
    // The values so far may say what the rows have to add up to.
    if (index > 0 && !format_.totals.empty() && !solver_.propagate_row(scope.parent)) {
      return false;
    }
    const Range length = solver_.range_of(scope.length);
    room_ -= std::max<Wide>(length.low, 0);
    if (!length.is_point() || length.low < 0 || room_ < 0) {
      return false;
    }
    const auto rows = static_cast<int>(length.low);
    instance_.open_span(index, parent_row);
    const std::vector<Range> outside = solver_.domains();
    if (rows > 0 && !solver_.propagate(index)) {
      return false;
    }
    const std::vector<Range> in_every_row = solver_.domains();
    if (rows > 0) {
      choices_.start_span(index, rows, solver_);
    }
    totals_.start_span(index, rows);
    values_.start_span(index, rows, choices_);
    for (int done = add_planned_rows(index, parent_row, rows) ? rows : 0; done < rows; ++done) {
      if (!make_row_with_retries(index, parent_row, done, in_every_row)) {
        return false;
      }
    }
    sort_ordered_rows(index, parent_row);
    solver_.restore(index, outside);
    solver_.set_finished(index);
    return totals_.finish_span(index);
  }

  // The same as building row by row would give if every planned value is legal, but several times
  // faster.
  bool add_planned_rows(int index, int parent_row, int rows) {
    const Scope& scope = format_.scopes[index];
    if (rows < 2 || !scope.children.empty() || values_.tracks(index) ||
        std::ranges::count(format_.totals, index, &Total::scope) > 0) {
      return false;
    }
    std::vector<std::span<const std::int64_t>> columns;
    for (const int variable : scope.variables) {
      const std::span<const std::int64_t> plan = choices_.plan(variable);
      const Range range = solver_.domain(variable);
      const bool counts_up = variable != scope.counter || std::ranges::is_sorted(plan);
      if (std::ssize(plan) != rows || format_.variables[variable].selector != none || !counts_up ||
          !std::ranges::all_of(plan, [&](std::int64_t value) { return range.contains(value); })) {
        return false;
      }
      columns.push_back(plan);
    }
    instance_.add_rows(index, parent_row, columns);
    const Span added = instance_.span(index, parent_row);
    for (const Rule& rule : scope.rules) {
      for (int row = added.first; !rule.is_plain_bound && row < added.end; ++row) {
        if (instance_.breaks(rule.condition, index, row)) {
          while (instance_.row_count(index) > added.first) {
            instance_.remove_row(index);
          }
          return false;
        }
      }
    }
    return true;
  }

  bool make_row_with_retries(int scope, int parent_row, int place,
                             const std::vector<Range>& ranges) {
    if (values_.has_many_collisions() && choices_.gives_up_on_collisions()) {
      return false;
    }
    for (int attempt = 0; attempt < choices_.attempts() && !values_.is_out_of_effort(); ++attempt) {
      const Wide room_before = room_;
      const int row = instance_.add_row(scope, parent_row);
      choices_.start_row(scope, place, attempt);
      totals_.start_row(scope, place, attempt);
      const bool is_made = make_row(scope, row, place) && !is_out_of_order(scope, row, place);
      totals_.finish_row(scope, is_made);
      solver_.restore(scope, ranges);
      if (is_made) {
        values_.keep_row(scope, row);
        // A finished test is never undone, so it may pay for several dead ends in the next.
        const bool is_test =
            format_.scopes[scope].parent == 0 && !format_.scopes[scope].children.empty();
        spare_attempts_ += is_test ? 8 * choices_.attempts() : 2;
        return true;
      }
      if (room_ < 0 || scope == 0 || --spare_attempts_ < 0) {
        break;
      }
      instance_.remove_row(scope);
      room_ = room_before;
    }
    return false;
  }

  bool make_row(int index, int row, int place) {
    const Scope& scope = format_.scopes[index];
    solver_.open_row(index, row);
    if (scope.counter != none) {
      values_.set(scope.counter, row, solver_.range_of(scope.counter_start).low + place);
    }
    for (const Total& sum : format_.earlier_sums) {
      if (sum.scope == index) {
        instance_.update_earlier_sum(sum, row);
        solver_.set(sum.variable, Range::only(instance_.number(sum.variable, row)));
      }
    }
    if (scope.is_array()) {
      return make_value(scope.element, row);
    }
    for (const int variable : scope.variables) {
      const Range range = solver_.domain(variable);
      if (const auto number = choices_.required_number(variable);
          number && range.contains(*number)) {
        solver_.set(variable, Range::only(*number));
        solver_.set(variable, solver_.admits(variable) ? Range::only(*number) : range);
      }
    }
    for (const Step& step : scope.steps) {
      if (!(step.repeat == none ? make_line(step, row) : make_repeat(step.repeat, row))) {
        return false;
      }
    }
    return scope.children.empty() || solver_.propagate_row(index);
  }

  bool make_repeat(int scope, int row) {
    const int count = format_.scopes[scope].row_count;
    return (count == none || make_value(count, row)) && make_span(scope, row);
  }

  bool make_line(const Step& step, int row) {
    if (step.selector != none && !make_value(step.selector, row)) {
      return false;
    }
    const auto taken =
        step.selector == none ? 0 : static_cast<int>(instance_.number(step.selector, row));
    if (step.selector != none) {
      for (const int index : format_.scopes[format_.variables[step.selector].scope].variables) {
        const Variable& variable = format_.variables[index];
        if (variable.selector == step.selector && (variable.alternatives >> taken & 1) == 0) {
          solver_.set_absent(index);
        }
      }
    }
    return std::ranges::all_of(step.alternatives[taken], [&](const Item& item) {
      return item.array != none ? make_repeat(item.array, row)
                                : item.variable == none || make_value(item.variable, row);
    });
  }

  bool make_value(int index, int row) {
    const Variable& variable = format_.variables[index];
    // Narrowing takes longer than finding out that the planned value is legal, as it mostly is.
    if (const auto planned = choices_.planned_number(index);
        planned && values_.set_if_legal(index, row, *planned)) {
      return true;
    }
    const bool depends_on_row = !variable.row_rules.empty() || totals_.limits(variable.scope) ||
                                !format_.scopes[variable.scope].children.empty();
    // The earlier rows may rule out one alternative, which must not stop the others.
    const bool picks_among_stateful =
        variable.kind == Variable::Kind::selector && !format_.earlier_sums.empty();
    if (depends_on_row && !picks_among_stateful && !solver_.propagate_row(variable.scope)) {
      return false;
    }
    if (!variable.is_text()) {
      const Wide number = choices_.number(index, solver_.domain(index));
      return choices_.takes_nearest() ? values_.set_near(index, row, number)
                                      : values_.set_if_legal(index, row, number);
    }
    if (solver_.domain(index).low > room_) {
      room_ = -1;
      return false;
    }
    std::optional<std::string> text = make_text(format_, index, solver_, choices_);
    room_ -= text ? std::ssize(*text) : 0;
    return text && room_ >= 0 &&
           values_.set_text(index, row, std::move(*text), choices_.takes_nearest());
  }

  // A full listing rejects unsorted rows, since sorting them would give the same input many times.
  bool is_out_of_order(int scope, int row, int place) const {
    return !choices_.takes_nearest() && place > 0 &&
           std::ranges::any_of(format_.properties, [&](const Property& property) {
             const auto has_both = [&](int column) {
               return instance_.number(column, row - 1) != absent &&
                      instance_.number(column, row) != absent;
             };
             return property.is_order() && property.scope == scope &&
                    std::ranges::all_of(property.columns, has_both) &&
                    std::is_gt(instance_.compare_rows(property, row - 1, row));
           });
  }

  // Sorting the finished rows keeps every rule that is about one row.
  void sort_ordered_rows(int scope, int parent_row) {
    for (const Property& property : format_.properties) {
      if (property.is_order() && format_.scopes[property.scope].children.empty() &&
          property.home == format_.scopes[scope].parent &&
          format_.encloses(scope, property.scope)) {
        instance_.sort_rows(property,
                            instance_.rows_within(property.scope, property.home, parent_row));
      }
    }
  }

  const Format& format_;
  Choices& choices_;
  Instance instance_;
  Solver solver_;
  RunningTotals totals_;
  LegalValues values_;
  Wide room_;
  // Shared by all rows, or attempts within attempts would take exponential time.
  std::int64_t spare_attempts_ = 100;
};

}  // namespace

Built build(const Format& format, Choices& choices, std::size_t max_values) {
  return Builder(format, choices, max_values).run();
}

}  // namespace refute::format
