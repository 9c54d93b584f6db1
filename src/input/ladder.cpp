#include "input/ladder.h"

#include <algorithm>

namespace refute {

Ladder::Ladder(const Inputs& inputs, SeededInput top)
    : inputs_(inputs), top_(std::move(top)), top_size_(inputs.size_of(top_.input)) {
  constexpr std::int64_t last_close_rung = 64;
  for (std::int64_t size = 1; size < std::min(top_size_, last_close_rung); size += size / 4 + 1) {
    rungs_.push_back(size);
  }
  for (std::int64_t size = top_size_ / 2; size >= last_close_rung; size /= 2) {
    rungs_.push_back(size + (top_size_ - size) % 2);
  }
  std::ranges::sort(rungs_);
  made_[top_size_] = top_;
}

const std::optional<SeededInput>& Ladder::at(std::int64_t size) {
  const auto [made, is_new] = made_.try_emplace(size);
  if (auto input = is_new ? inputs_.resized(top_, size) : std::nullopt;
      input && input->input.size() <= top_.input.size()) {
    made->second = std::move(input);
  }
  return made->second;
}

}  // namespace refute
