#include "runner/side_build.h"

#include "base/errors.h"
#include "base/interrupt.h"

namespace refute {

SideBuild::SideBuild(BuildRequest request, BuildKind kind) : request_(std::move(request)) {
  request_.kind = kind;
}

void SideBuild::start() {
  const std::scoped_lock lock(mutex_);
  if (built_.valid()) {
    return;
  }
  built_ = std::async(std::launch::async, [this]() -> std::optional<Executable> {
    try {
      return build(request_, stop_.get_token());
    } catch (const UsageError&) {
      return std::nullopt;
    } catch (const Interrupted&) {
      return std::nullopt;
    }
  });
}

bool SideBuild::ends_within(double seconds) {
  const std::scoped_lock lock(mutex_);
  return built_.valid() &&
         built_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

const Executable* SideBuild::get() {
  start();
  const std::optional<Executable>& executable = built_.get();
  throw_if_interrupted();
  return executable ? &*executable : nullptr;
}

}  // namespace refute
