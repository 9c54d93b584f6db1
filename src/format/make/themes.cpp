#include "format/make/themes.h"

#include <algorithm>
#include <array>

namespace refute::format {
namespace {

using Need = Theme::Need;

constexpr auto themes = std::to_array<Theme>({
    {"highest", "the highest values", Need::nothing, Values::highest, Letters::blank,
     GraphShape::path, Ends::widest},
    {"random", "random values"},
    {"descending", "descending values", Need::nothing, Values::descending, Letters::solid,
     GraphShape::star_outwards, Ends::as_edges},
    {"ascending", "ascending values", Need::nothing, Values::ascending, Letters::last_differs,
     GraphShape::star_inwards, Ends::as_edges},
    {.name = "most-tests",
     .summary = "as many tests as there may be",
     .need = Need::tests,
     .values = Values::highest,
     .tests = Tests::most},
    {"lowest", "the lowest values", Need::nothing, Values::lowest, Letters::alternating,
     GraphShape::shuffled_path, Ends::wide, Values::ascending},
    {.name = "fan",
     .summary = "a graph on which SPFA is quadratic",
     .need = Need::weights,
     .graph = GraphShape::fan,
     .ends = Ends::as_edges,
     .sizes = Sizes::first_halved},
    {"colliding", "keys that collide in libstdc++'s unordered_map", Need::keys, Values::colliding},
    {"python-colliding", "keys that collide in Python's dict", Need::keys,
     Values::colliding_in_python},
    {"path", "one long path", Need::edges, Values::near_highest, Letters::two, GraphShape::path,
     Ends::as_edges, Values::ascending},
    {.name = "funnel",
     .summary = "a graph on which Dijkstra's algorithm has to skip stale entries",
     .need = Need::weights,
     .graph = GraphShape::funnel,
     .ends = Ends::as_edges,
     .sizes = Sizes::first_halved},
    {.name = "grid",
     .summary = "a long, narrow grid, which defeats SPFA's usual improvements",
     .need = Need::weights,
     .graph = GraphShape::grid,
     .ends = Ends::as_edges,
     .sizes = Sizes::first_halved},
    {"first-kind", "only the first kind of query", Need::kinds, Values::highest, Letters::random,
     GraphShape::path, Ends::wide, Values::lowest},
    {"last-kind", "only the last kind of query", Need::kinds, Values::highest, Letters::random,
     GraphShape::path, Ends::wide, Values::highest},
    {"alternating", "the lowest and the highest value in turn", Need::nothing, Values::alternating,
     Letters::maze, GraphShape::caterpillar, Ends::nested, Values::descending},
    {.name = "first-smallest",
     .summary = "the first size small, and the others as large as can be",
     .need = Need::sizes,
     .values = Values::near_highest,
     .letters = Letters::blank,
     .sizes = Sizes::first_smallest},
    {.name = "first-largest",
     .summary = "the first size as large as can be",
     .need = Need::sizes,
     .values = Values::highest,
     .letters = Letters::blank,
     .sizes = Sizes::first_largest},
    {"prime", "the largest prime", Need::numbers, Values::prime, Letters::two, GraphShape::binary},
    {"many-divisors", "a number with very many divisors", Need::numbers, Values::many_divisors,
     Letters::cycling, GraphShape::broom},
    {"counting", "values that count up one by one", Need::nothing, Values::counting,
     Letters::halves, GraphShape::binary, Ends::wide},
    {"colliding-sums", "prefix sums that collide in libstdc++'s unordered_map", Need::keys,
     Values::colliding_sums},
    {"peak", "values that rise and then fall", Need::nothing, Values::peak, Letters::two,
     GraphShape::broom, Ends::nested},
    {"thue-morse", "the Thue-Morse word, on which hashes modulo 2^64 collide", Need::text,
     Values::extremes, Letters::thue_morse},
    {.name = "some-tests",
     .summary = "many tests of some size",
     .need = Need::tests,
     .tests = Tests::some},
});

std::vector<Need> needs_met_by(const Format& format, const Roles& roles) {
  constexpr int min_key_range = 100'000;
  std::vector<Need> met{Need::nothing};
  const auto note = [&](Need need, bool is_met) { met.push_back(is_met ? need : Need::nothing); };
  for (std::size_t index = 0; index < roles.of.size(); ++index) {
    const Variable& variable = format.variables[index];
    const bool is_value = roles.of[index] == Roles::Role::value;
    note(Need::numbers, is_value);
    note(Need::keys, (is_value || roles.of[index] == Roles::Role::index) && variable.scope > 0 &&
                         variable.bounds.high >= min_key_range);
    note(Need::text, variable.is_text());
    note(Need::kinds, roles.of[index] == Roles::Role::kind);
    note(Need::tests, variable.counts_tests);
  }
  note(Need::sizes, has_several_sizes(format));
  note(Need::edges, std::ranges::any_of(format.properties, &Property::is_graph));
  for (const Pair& pair : roles.pairs) {
    if (format.variables[pair.first].scope > 0) {
      met.push_back(Need::edges);
      note(Need::weights, format.variables[pair.first].selector == none &&
                              roles.weight_after(format, pair.second) != none);
    }
  }
  return met;
}

}  // namespace

bool has_several_sizes(const Format& format) {
  return std::ranges::count_if(format.variables, [](const Variable& variable) {
           return variable.size_depth > 0 && !variable.counts_tests;
         }) > 1;
}

const Theme& highest_theme() {
  return themes.front();
}

std::vector<const Theme*> themes_for(const Format& format, const Roles& roles) {
  const std::vector<Need> met = needs_met_by(format, roles);
  std::vector<const Theme*> suitable;
  for (const Theme& theme : themes) {
    if (std::ranges::count(met, theme.need) > 0) {
      suitable.push_back(&theme);
    }
  }
  return suitable;
}

const Theme* theme_named(std::string_view name) {
  if (name == mixed_theme.name) {
    return &mixed_theme;
  }
  const auto* const found = std::ranges::find(themes, name, &Theme::name);
  return found == themes.end() ? nullptr : found;
}

}  // namespace refute::format
