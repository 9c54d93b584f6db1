#include "process/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/interrupt.h"
#include "runtime/process_table.h"

namespace refute {
namespace {

// A program's standard output: a file in memory, which it writes itself or through a pipe.
class Output {
 public:
  Output(bool is_piped, std::size_t max_bytes)
      : pipe_(is_piped ? std::optional(polled_pipe()) : std::nullopt), max_bytes_(max_bytes) {}

  int writer() const { return pipe_ ? pipe_->writer.get() : file_.get(); }
  int event() const { return pipe_ ? pipe_->reader.get() : -1; }
  bool is_full() const { return file_.size() >= max_bytes_; }
  const MemoryFile& file() const { return file_; }

  void drain() const {
    while (pipe_ && !is_full() &&
           splice(event(), nullptr, file_.get(), nullptr, max_bytes_, SPLICE_F_NONBLOCK) > 0) {
    }
  }

 private:
  MemoryFile file_;
  std::optional<Pipe> pipe_;
  std::size_t max_bytes_;
};

// The process and its descendants, added up.
ProcessFacts family_facts(int process) {
  const std::vector<ProcessFacts> table = process_table();
  ProcessFacts total;
  std::vector<int> family{process};
  for (std::size_t next = 0; next < family.size(); ++next) {
    for (const ProcessFacts& facts : table) {
      if (facts.id == family[next]) {
        total.cpu_seconds += facts.cpu_seconds;
        total.memory_kb += facts.memory_kb;
      } else if (facts.parent == family[next]) {
        family.push_back(facts.id);
      }
    }
  }
  return total;
}

std::optional<Ending> broken_limit(const Limits& limits, double seconds, std::int64_t memory_kb) {
  if (memory_kb > std::int64_t{limits.memory_mb} << 10) {
    return Ending::out_of_memory;
  }
  if (seconds > limits.seconds) {
    return Ending::out_of_time;
  }
  return std::nullopt;
}

}  // namespace

keeper::StartMessage ProcessLimits::rlimits() const {
  return {.stack_bytes = static_cast<std::uint64_t>(stack_mb) << 20,
          .file_bytes = (static_cast<std::uint64_t>(limits.output_mb) << 20) + 1};
}

std::optional<Ending> UsageMeter::overrun() {
  const double wall = wall_seconds();
  // Finding descendants means reading all of /proc, so it is done less often.
  const bool counts_descendants = wall >= next_full_reading_seconds_;
  next_full_reading_seconds_ = counts_descendants ? wall + 0.1 : next_full_reading_seconds_;
  const ProcessFacts facts = counts_descendants ? family_facts(process_)
                                                : process_facts(process_).value_or(ProcessFacts{});
  cpu_seconds_ = std::max(cpu_seconds_, facts.cpu_seconds);
  memory_kb_ = std::max(memory_kb_, facts.memory_kb);
  if (const auto broken = broken_limit(limits_, cpu_seconds_, memory_kb_)) {
    return broken;
  }
  // On a crowded machine a working program falls behind the clock, and gets longer for that.
  const bool is_working = cpu_seconds_ > wall / 50;
  const double backstop = (2 * limits_.seconds + 1) * (is_working ? 10 : 1);
  return wall > backstop ? std::optional(Ending::stalled) : std::nullopt;
}

void collect_output(const MemoryFile& output, const fs::path& folder, const NamedFiles& files,
                    const Limits& limits, ProcessResult& result) {
  constexpr std::size_t shown_bytes = 64 << 10;
  const std::size_t max_bytes = static_cast<std::size_t>(limits.output_mb) << 20;
  const std::size_t size = output.size();
  if (size > max_bytes) {
    result.ending = Ending::too_much_output;
  }
  result.output = output.read(result.ending == Ending::exited ? size : std::min(size, shown_bytes));
  if (files.output.empty()) {
    return;
  }
  const fs::path path = folder / files.output;
  if (!fs::is_regular_file(path)) {
    result.lacks_output_file = true;
  } else if (fs::file_size(path) > max_bytes) {
    result.ending = Ending::too_much_output;
  } else {
    result.output = read_file(path, max_bytes);
  }
}

Process::Process(Keeper& keeper, const Command& command, int input, int output,
                 const ProcessLimits& enforced)
    : keeper_(keeper),
      limits_(enforced.limits),
      errors_(polled_pipe()),
      id_(keeper.start(command, {input, output, errors_.writer.get()}, enforced.rlimits())),
      meter_(id_, limits_),
      kept_error_bytes_(enforced.kept_error_bytes) {}

// Compilers put what matters first, and crashes put it last.
bool Process::read_errors() {
  constexpr std::string_view gap = "\n[...]\n";
  const bool has_read = read_more(errors_.reader.get(), kept_errors_);
  if (kept_errors_.size() > 2 * kept_error_bytes_ + gap.size()) {
    kept_errors_.replace(kept_error_bytes_, kept_errors_.size() - 2 * kept_error_bytes_, gap);
  }
  return has_read;
}

std::optional<Ending> Process::overrun() {
  if (meter_.wall_seconds() < next_reading_seconds_) {
    return std::nullopt;
  }
  const std::optional<Ending> broken = meter_.overrun();
  next_reading_seconds_ = meter_.wall_seconds() + UsageMeter::tick_ms / 1e3;
  return broken;
}

ProcessResult Process::finish(std::optional<Ending> overrun) {
  const keeper::EndedMessage ended = keeper_.finish();
  while (read_errors()) {
  }
  const bool exited = WIFEXITED(ended.wait_status);
  ProcessResult result{
      .code = exited ? WEXITSTATUS(ended.wait_status) : WTERMSIG(ended.wait_status),
      .errors = kept_errors_,
      .seconds = std::max(static_cast<double>(ended.cpu_microseconds) / 1e6, meter_.cpu_seconds()),
      .memory_kb = std::max(ended.memory_kb, meter_.memory_kb()),
      .fresh = true};
  result.ending = overrun.value_or(broken_limit(limits_, result.seconds, result.memory_kb)
                                       .value_or(exited ? Ending::exited : Ending::signalled));
  return result;
}

ProcessResult run_process(Keeper& keeper, const Command& command, std::string_view input,
                          const ProcessLimits& enforced, const std::stop_token& stop) {
  MemoryFile input_file;
  input_file.replace(input);
  command.files.supply_input(keeper.folder(), input);
  const Output output(command.pipes_output, enforced.rlimits().file_bytes);
  Process process(keeper, command, input_file.get(), output.writer(), enforced);

  std::optional<Ending> overrun;
  std::array<pollfd, 3> events{{{process.ended_event(), POLLIN},
                                {process.errors_event(), POLLIN},
                                {output.event(), POLLIN}}};
  while (events[0].revents == 0 && !overrun) {
    if (interrupted() || stop.stop_requested()) {
      keeper.finish();
      throw Interrupted();
    }
    poll(events.data(), events.size(), UsageMeter::tick_ms);
    if (events[1].revents != 0) {
      process.read_errors();
    }
    output.drain();
    if (events[0].revents == 0) {
      // Java and Python survive the signal for a file that is too large, and may go on for ever.
      overrun = output.is_full() ? Ending::too_much_output : process.overrun();
    }
  }
  ProcessResult result = process.finish(overrun);
  output.drain();
  collect_output(output.file(), keeper.folder(), command.files, enforced.limits, result);
  return result;
}

}  // namespace refute
