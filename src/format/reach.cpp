#include "format/reach.h"

#include <algorithm>

#include "format/make/roles.h"

namespace refute::format {
namespace {

void raise(Peaks& peaks, const Peaks& others) {
  std::ranges::transform(peaks, others, peaks.begin(), std::ranges::max);
}

}  // namespace

Peaks peaks_of(const Instance& instance) {
  const Format& format = instance.format();
  Peaks peaks(format.variables.size());
  for (int index = 0; index < std::ssize(peaks); ++index) {
    const Variable& variable = format.variables[index];
    const bool counts = variable.is_written() || variable.kind == Variable::Kind::row_count;
    for (int row = 0; counts && row < instance.row_count(variable.scope); ++row) {
      if (const Wide value = instance.number(index, row); value != absent) {
        peaks[index] = std::max(peaks[index], static_cast<std::int64_t>(magnitude(value)));
      }
    }
  }
  return peaks;
}

Reach::Reach(const Format& format)
    : format_(format), run_(format.variables.size()), compared_(format.variables.size()) {
  const Roles roles(format);
  for (int index = 0; index < std::ssize(format.variables); ++index) {
    gives_size_.push_back(roles.gives_size(format, index));
  }
}

bool Reach::is_worth_asking(const Peaks& peaks) const {
  const std::scoped_lock lock(mutex_);
  if (time_outs_.empty() && wrong_answers_.empty()) {
    return true;
  }
  const Scale scale = scale_of(peaks);
  const Scale answered = scale_of(compared_);
  // A time-out is put down to what was new about its input. It may also be the style's doing, so
  // inputs of about that size get a second chance.
  int strikes = 0;
  for (const Scale missed : time_outs_) {
    if (missed.size > answered.size) {
      strikes += scale.size / 2 > missed.size                            ? 2
                 : scale.size > std::max(answered.size, missed.size / 2) ? 1
                                                                         : 0;
    } else if (missed.digits > answered.digits) {
      strikes += scale.digits >= missed.digits ? 2 : 0;
    } else {
      strikes += scale.is_at_least({missed.size - missed.size / 8, missed.digits}) ? 1 : 0;
    }
  }
  return strikes < 2 && std::ranges::none_of(wrong_answers_,
                                             [&](Scale wrong) { return scale.is_at_least(wrong); });
}

void Reach::record(const Peaks& peaks, const Run& run) {
  const std::scoped_lock lock(mutex_);
  raise(run_, peaks);
  if (run.reference_end == ReferenceEnd::too_slow) {
    time_outs_.push_back(scale_of(peaks));
  } else if (run.compared && !run.failed()) {
    raise(compared_, peaks);
  }
}

void Reach::distrust(const Peaks& peaks) {
  const std::scoped_lock lock(mutex_);
  wrong_answers_.push_back(scale_of(peaks));
}

std::vector<LimitReached> Reach::limits() const {
  const std::scoped_lock lock(mutex_);
  std::vector<LimitReached> limits;
  for (int index = 0; index < std::ssize(format_.variables); ++index) {
    const Variable& variable = format_.variables[index];
    if (variable.is_written() && !variable.bounds.is_point() && variable.decimals == 0) {
      const Wide limit = std::max(variable.bounds.high, -variable.bounds.low);
      limits.push_back({variable.is_text() ? "len(" + variable.name + ")" : variable.name,
                        static_cast<std::int64_t>(limit), run_[index], compared_[index],
                        gives_size_[index]});
    }
  }
  std::ranges::stable_sort(limits, std::greater(), [](const LimitReached& reached) {
    return std::pair(reached.is_size, reached.limit);
  });
  return limits;
}

Reach::Scale Reach::scale_of(const Peaks& peaks) const {
  Scale scale;
  for (std::size_t index = 0; index < peaks.size(); ++index) {
    if (gives_size_[index]) {
      scale.size = std::max(scale.size, peaks[index]);
    }
    while (!gives_size_[index] && power(10, scale.digits) < peaks[index]) {
      ++scale.digits;
    }
  }
  return scale;
}

}  // namespace refute::format
