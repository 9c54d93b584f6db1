#include "format/edit/edits.h"

#include "format/edit/edits.h"
#include "format/make/roles.h"

namespace refute::format {
namespace {

template <class Visit>
void for_each_size(const Instance& instance, Visit visit) {
  const Format& format = instance.format();
  const Roles roles(format);
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    const Variable& variable = format.variables[index];
    const bool counts = roles.gives_size(format, index);
    for (int row = 0; counts && row < instance.row_count(variable.scope); ++row) {
      if (const Wide value = instance.number(index, row); value != absent) {
        visit(index, row, value);
      }
    }
  }
}

}  // namespace

std::int64_t size_of(const Instance& instance) {
  Wide size = 1;
  for_each_size(instance, [&](int /*variable*/, int /*row*/, Wide value) {
    size = std::max(size, magnitude(value));
  });
  return static_cast<std::int64_t>(size);
}

std::optional<Legal> scaled_to(const Instance& instance, std::int64_t size) {
  const Format& format = instance.format();
  const Wide old_size = size_of(instance);
  const Wide new_size = std::min<Wide>(size, Roles(format).largest_size);
  Guide guide(instance);
  for_each_size(instance, [&](int variable, int row, Wide value) {
    const Wide scaled = value * new_size / old_size;
    if (!format.variables[variable].is_text()) {
      guide.values().set_number(
          variable, row,
          format.variables[variable].counts_tests ? std::min(value, scaled) : scaled);
      return;
    }
    const std::string& pattern = instance.text(variable, row);
    const Wide room =
        2 * Wide{max_themed_rows} / instance.row_count(format.variables[variable].scope);
    std::string text(static_cast<std::size_t>(std::min(scaled, room)), ' ');
    for (std::size_t place = 0; place < text.size(); ++place) {
      text[place] = pattern[place % pattern.size()];
    }
    guide.values().set_text(variable, row, std::move(text));
  });
  return guide.rebuilt(2 * max_themed_rows);
}

}  // namespace refute::format
