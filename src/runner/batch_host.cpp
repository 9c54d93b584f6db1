#include "runner/batch_host.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

namespace refute {
namespace {

host::Batch* mapped_batch(const MemoryFile& file) {
  checked(ftruncate(file.get(), sizeof(host::Batch)), "cannot size a file in memory");
  void* const pages =
      mmap(nullptr, sizeof(host::Batch), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  checked(pages == MAP_FAILED ? -1 : 0, "cannot map a file in memory");
  return static_cast<host::Batch*>(pages);
}

}  // namespace

BatchHost::BatchHost(Command command, const ProcessLimits& enforced, int shared_descriptor)
    : command_(std::move(command)),
      process_(enforced, shared_descriptor),
      batch_(mapped_batch(file_)) {}

BatchHost::~BatchHost() {
  munmap(batch_, sizeof *batch_);
}

std::optional<Unfit> BatchHost::run(std::span<const Request> requests,
                                    std::vector<ProcessResult>& results) {
  const std::uint32_t count = hand_over(requests);
  if (count == 0) {
    return Unfit{"its inputs have several MB", true};
  }
  if (!process_.is_running()) {
    const Descriptor null_device = open_null_device();
    if (auto unfit = process_.start(with_arguments(command_, requests.front()),
                                    {file_.get(), null_device.get(), null_device.get()})) {
      return unfit;
    }
  }
  const double allowed_seconds = requests[0].seconds.value_or(process_.enforced().limits.seconds);
  std::uint32_t seen_finished = 0;
  double case_start_seconds = 0;  // To within a tick.
  const Stopwatch clock;
  HostProcess::Reply reply = process_.exchange("\n", CorePin(), [&](double seconds) {
    if (const std::uint32_t finished = batch_->finished;
        finished > seen_finished && finished < count) {
      seen_finished = finished;
      case_start_seconds = seconds;
    }
    const bool is_late = seconds - case_start_seconds > allowed_seconds;
    return is_late ? std::optional(Ending::out_of_time) : std::nullopt;
  });
  const double seconds = clock.seconds();
  const auto* const line = std::get_if<std::string>(&reply);
  if (line != nullptr && *line == "done\n") {
    collect(count, seconds, results);
    return std::nullopt;
  }

  // The reply is about the first case that is not finished.
  process_.stop();
  if (!collect(std::min(batch_->finished.load(), count - 1), case_start_seconds, results)) {
    return std::nullopt;
  }
  std::variant<ProcessResult, Unfit> outcome = outcome_in(std::move(reply));
  if (auto* const unfit = std::get_if<Unfit>(&outcome)) {
    return std::move(*unfit);
  }
  results.push_back(std::get<ProcessResult>(std::move(outcome)));
  results.back().seconds = seconds - case_start_seconds;
  return std::nullopt;
}

std::uint32_t BatchHost::hand_over(std::span<const Request> requests) {
  std::uint32_t count = 0;
  std::uint32_t end = 0;
  for (const Request& request : requests) {
    if (count == host::Batch::max_cases || request.seconds != requests[0].seconds ||
        request.input.size() > host::Batch::max_text_bytes - end) {
      break;
    }
    host::BatchCase& test = batch_->cases[count++];
    end += request.input.copy(batch_->inputs + end, request.input.size());
    test.input_end = end;
    test.argument[request_line(request).copy(test.argument, sizeof test.argument - 1)] = '\0';
  }
  batch_->count = count;
  batch_->finished = 0;
  return count;
}

bool BatchHost::collect(std::uint32_t count, double seconds, std::vector<ProcessResult>& results) {
  const std::span<const host::BatchCase> cases(batch_->cases, count);
  const std::size_t max_output_bytes = process_.enforced().rlimits().file_bytes - 1;
  double all_ticks = 1;
  for (const host::BatchCase& test : cases) {
    all_ticks += static_cast<double>(test.ticks);
  }
  std::size_t start = 0;
  for (const host::BatchCase& test : cases) {
    const std::size_t end =
        std::clamp<std::size_t>(test.output_end, start, host::Batch::max_text_bytes);
    results.push_back(
        {.ending = end - start > max_output_bytes ? Ending::too_much_output : Ending::exited,
         .code = test.exit_code,
         .output = std::string(batch_->outputs + start, end - start),
         .seconds = seconds * static_cast<double>(test.ticks) / all_ticks,
         .memory_kb = test.peak_kb});
    start = end;
    if (process_.is_near_memory_limit(test.peak_kb)) {
      results.back().ending = Ending::out_of_memory;
      process_.stop();
      return false;
    }
  }
  return true;
}

}  // namespace refute
