#include "format/edit/editor.h"

#include "format/edit/edits.h"
#include "format/read.h"

namespace refute::format {
namespace {

class FormatEditor : public InputEditor {
 public:
  FormatEditor(std::shared_ptr<const Format> format, Shrinker::Filter filter,
               FilterForShrinking filter_for_shrinking)
      : format_(std::move(format)),
        filter_(std::move(filter)),
        filter_for_shrinking_(std::move(filter_for_shrinking)) {}

  void offer_simpler(Shrinker& shrinker) override {
    shrinker.filter_with(filter_for_shrinking_ ? filter_for_shrinking_(shrinker.best()) : filter_);
    format::offer_simpler(*format_, shrinker);
  }

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override {
    constexpr int max_tries = 8;
    const std::optional<Instance> instance = try_reading(*format_, input);
    for (int tries = 0; instance && tries < max_tries; ++tries) {
      if (auto mutant = if_legal(mutant_of(*instance, random, mutation.hints))) {
        return mutant;
      }
    }
    return std::nullopt;
  }

  std::string describe(std::string_view input) const override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    return instance ? described(*instance) : "";
  }

  Drawing drawing(std::string_view input) const override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    return instance ? drawing_of(*instance) : Drawing{};
  }

  // They have no names, so no pattern is looked for: its probes could be too much for a brute
  // force.
  std::vector<Quantity> quantities(std::string_view input) const override {
    std::vector<Quantity> quantities;
    if (const std::optional<Instance> instance = try_reading(*format_, input)) {
      for (const auto [variable, row] : leading_numbers(*instance)) {
        const auto [low, high] = format_->variables[variable].bounds;
        quantities.push_back({{"", static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)},
                              static_cast<std::int64_t>(instance->number(variable, row))});
      }
    }
    return quantities;
  }

  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    return instance ? if_legal(with_number(*instance, leading_numbers(*instance).at(which), value))
                    : std::nullopt;
  }

  std::optional<TestList> tests_of(std::string_view input) const override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    return instance ? split_tests(*instance) : std::nullopt;
  }

  std::optional<std::int64_t> value_named(std::string_view input,
                                          std::string_view name) const override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    for (const int variable : format_->scopes[0].variables) {
      if (instance && format_->variables[variable].name == name) {
        return static_cast<std::int64_t>(instance->number(variable, 0));
      }
    }
    return std::nullopt;
  }

  std::vector<std::string> symmetries() const override {
    std::vector<std::string> sources;
    std::ranges::transform(format_->symmetries, std::back_inserter(sources), &Symmetry::source);
    return sources;
  }

  std::vector<Twin> twins_of(std::string_view input) const override {
    const std::optional<Instance> instance = try_reading(*format_, input);
    std::vector<Twin> twins = instance ? format::twins_of(*instance) : std::vector<Twin>{};
    std::erase_if(twins, [&](const Twin& twin) {
      return filter_ && filter_(twin.input) != SharedText(twin.input);
    });
    return twins;
  }

 private:
  std::optional<std::string> if_legal(std::optional<Legal> edited) const {
    edited = filtered(std::move(edited), filter_);
    return edited ? std::optional(std::move(edited->text)) : std::nullopt;
  }

  std::shared_ptr<const Format> format_;
  Shrinker::Filter filter_;
  FilterForShrinking filter_for_shrinking_;
};

}  // namespace

std::shared_ptr<InputEditor> format_editor(std::shared_ptr<const Format> format,
                                           Shrinker::Filter filter,
                                           FilterForShrinking filter_for_shrinking) {
  return std::make_shared<FormatEditor>(std::move(format), std::move(filter),
                                        std::move(filter_for_shrinking));
}

std::optional<TestList> split_tests(const Instance& instance) {
  const std::vector<Step>& steps = instance.format().scopes[0].steps;
  const int repeat = steps.back().repeat;
  if (repeat == none) {
    return std::nullopt;
  }
  const Scope& scope = instance.format().scopes[repeat];
  const int rows = instance.row_count(repeat);
  TestList list{.has_count = scope.row_count == none,
                .last_line = scope.sentinel ? *scope.sentinel + "\n" : ""};
  Wide count = rows;
  if (list.has_count) {
    const bool is_lone = steps[0].alternatives.size() == 1 && steps[0].alternatives[0].size() == 1;
    const int variable = is_lone ? steps[0].alternatives[0][0].variable : none;
    count = variable != none && scope.length.has(variable) ? instance.number(variable, 0) : 0;
  }
  // Tests of two like lines may have been drafted as twice as many rows.
  if (steps.size() != (list.has_count ? 2 : 1) || count == 0 ||
      (rows != count && rows != 2 * count)) {
    return std::nullopt;
  }
  list.tests.resize(static_cast<std::size_t>(count));
  for (int row = 0; row < rows; ++row) {
    instance.print_row(repeat, row, list.tests[rows == count ? row : row / 2]);
  }
  return list;
}

}  // namespace refute::format
