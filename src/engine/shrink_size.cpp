#include "engine/shrink_size.h"

namespace refute {

std::optional<SharedText> smallest_failing_size(Inputs& inputs, const SeededInput& failing,
                                                const Shrinker::Predicate& fails,
                                                const std::function<bool()>& should_stop) {
  std::int64_t passing_size = 0;
  std::int64_t failing_size = inputs.size_of(failing.input);
  std::optional<SharedText> smallest;
  const auto try_size = [&](std::int64_t size) {
    const std::optional<SeededInput> input = inputs.resized(failing, size);
    const bool is_failing =
        input && input->input.size() <= failing.input.size() && fails(input->input);
    (is_failing ? failing_size : passing_size) = size;
    smallest = is_failing ? input->input : smallest;
  };
  // An array that is one short fails at the very top only.
  if (failing_size > 1) {
    try_size(failing_size - 1);
  }
  // Small sizes cost little, so it comes up from below before it halves what is left.
  while (failing_size - passing_size > 1 && !should_stop()) {
    const std::int64_t middle = passing_size + (failing_size - passing_size) / 2;
    try_size(passing_size < middle / 8 ? 8 * passing_size + 1 : middle);
  }
  return smallest;
}

}  // namespace refute
