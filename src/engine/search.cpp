#include "engine/search.h"

#include <chrono>
#include <future>
#include <vector>

#include "base/interrupt.h"

namespace refute {

// Runs cases on all threads, up to the first that fails or throws. The threads have all stopped
// when it returns, so that a failure is confirmed on a quiet machine.
class Search::Sweep {
 public:
  // Why it stopped at a position. With none of these, the turn or the plan is over.
  struct Stop {
    std::optional<Suspect> suspect;
    std::exception_ptr error;
    bool ends_source = false;
  };

  explicit Sweep(Search& search)
      : search_(search),
        unclaimed_(search.next_position_),
        end_(std::max(
            search.next_position_,
            search.first_position_from(std::min(search.plan_.end_index, search.turn_end_index_)))) {
  }

  Stop run(const Progress& progress) {
    std::vector<std::future<void>> workers(search_.source_.is_sequential() ? 1
                                                                           : search_.plan_.jobs);
    std::ranges::generate(workers,
                          [&] { return std::async(std::launch::async, &Sweep::work, this); });
    for (const std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        if (progress) {
          progress(reached() - search_.first_position_, search_.elapsed_seconds());
        }
      }
    }
    return std::move(stop_);
  }

  // Every case before this position has its verdict, once run() has returned.
  std::uint64_t reached() const { return std::min(unclaimed_.load(), end_.load()); }

 private:
  // Consecutive cases. Each input is moved from its test into its run.
  struct Batch {
    std::uint64_t first = 0;
    std::vector<TestCase> tests;
    std::vector<Run> runs;
  };

  // A thread claims a block of positions at a time. Blocks grow while they are quick, so that the
  // threads seldom touch the shared counter or wake a host, and yet all notice the deadline soon.
  void work() {
    constexpr double block_seconds = 2e-3;
    std::uint64_t block = 1;
    Batch batch;
    for (double now = search_.elapsed_seconds();
         now < std::min(search_.plan_.seconds, search_.turn_ends_at_seconds_) &&
         unclaimed_ < end_ && !interrupted();) {
      batch.first = unclaimed_.fetch_add(block);
      for (const std::uint64_t last = batch.first + block;
           batch.first < std::min(last, end_.load()); batch.first += batch.runs.size()) {
        fill(batch, last);
        run_batch(batch);
      }
      const double before = std::exchange(now, search_.elapsed_seconds());
      block = now - before < block_seconds ? std::min(2 * block, max_block(batch.first))
                                           : (block + 1) / 2;
    }
  }

  // A source may choose its cases by how earlier ones went, most of all at the start. Small blocks
  // there tell it in time, so that the speed of the machine does not change its choice.
  std::uint64_t max_block(std::uint64_t position) const {
    const std::uint64_t done = position - std::min(position, search_.first_position_);
    return search_.source_.is_sequential() ? 1 : std::clamp<std::uint64_t>(done / 128, 1, 256);
  }

  // Gets the cases from `batch.first` up to `last`, and their answers; fewer if they are large.
  void fill(Batch& batch, std::uint64_t last) {
    constexpr std::size_t max_batch_bytes = 64 << 10;
    batch.tests.clear();
    batch.runs.clear();
    std::uint64_t position = batch.first;
    try {
      for (std::size_t bytes = 0; position < last && position < end_ && bytes < max_batch_bytes;
           ++position) {
        std::optional<TestCase> test = search_.source_.case_at(search_.index_at(position));
        if (!test) {
          stop_at(position, {.ends_source = true});
          break;
        }
        bytes += test->input.size();
        search_.count_input(test->input);
        test->seconds = search_.first_run_seconds_;
        test->is_inspected = test->is_inspected || search_.plan_.inspects;
        test->self_checks = std::max(test->self_checks, search_.plan_.self_checks);
        batch.tests.push_back(std::move(*test));
      }
    } catch (...) {
      stop_at(position, {.error = std::current_exception()});
    }
    try {
      search_.tester_.prepare_runs(batch.tests, search_.plan_.mode, batch.runs);
    } catch (...) {
      stop_at(batch.first + batch.runs.size(), {.error = std::current_exception()});
    }
  }

  void run_batch(Batch& batch) {
    const RunMode mode = search_.plan_.mode;
    std::uint64_t position = batch.first;
    try {
      search_.tester_.program.run_batch(batch.runs, mode, [&](Run& run) {
        search_.tester_.triage.give_verdict(run, mode);
        if (run.failed()) {
          TestCase& test = batch.tests[position - batch.first];
          test.input = run.input;
          test.compared = run.compared;
          stop_at(position, {Suspect{std::move(test), std::move(run)}});
          return false;
        }
        search_.on_result(position, run);
        return ++position < end_;
      });
    } catch (...) {
      stop_at(position, {.error = std::current_exception()});
    }
  }

  // The earliest position wins. Cases before it still run, since one of them may fail too.
  void stop_at(std::uint64_t position, Stop stop) {
    const std::scoped_lock lock(mutex_);
    if (position < end_) {
      end_ = position;
      stop_ = std::move(stop);
    }
  }

  Search& search_;
  // On separate cache lines, since one is written for every block and the other read for every
  // case.
  alignas(64) std::atomic<std::uint64_t> unclaimed_;
  alignas(64) std::atomic<std::uint64_t> end_;
  std::mutex mutex_;
  Stop stop_;
};

Search::Search(CaseSource& source, const Tester& tester, const SearchPlan& plan)
    : source_(source),
      tester_(tester),
      plan_(plan),
      first_position_(first_position_from(plan.first_index)),
      next_position_(first_position_),
      has_ended_(plan.first_index >= plan.end_index) {
  // A time-out has to be run again in any case, so a first run need not wait out the whole limit.
  constexpr double least_seconds = 0.3;
  if (const auto limits = tester.program.facts().limits; limits && plan.mode == RunMode::fast) {
    first_run_seconds_ = std::min(limits->seconds, std::max(least_seconds, limits->seconds / 4));
  }
}

void Search::start_turn(const Turn& turn) {
  turn_ends_at_seconds_ = elapsed_seconds() + turn.seconds;
  turn_end_index_ = turn.end_index;
}

std::optional<Failure> Search::next_failure(const Progress& progress) {
  const bool ran_alone =
      plan_.mode == RunMode::fresh && (plan_.jobs == 1 || source_.is_sequential());
  try {
    while (const std::optional<Suspect> suspect = next_suspect(progress)) {
      const double start = elapsed_seconds();
      const Run run = tester_.confirm(suspect->test, suspect->run, ran_alone);
      if (run.failed()) {
        uncounted_seconds_ += elapsed_seconds() - start;
      } else {
        seconds_ += elapsed_seconds() - start;
        // The program is that slow, and every further case would run twice.
        first_run_seconds_ = run.seconds > first_run_seconds_ ? std::nullopt : first_run_seconds_;
      }
      std::optional<Failure> failure =
          failure_at(source_, index_at(next_position_), suspect->test, run, tester_.problem);
      on_result(next_position_++, run);
      if (failure) {
        return failure;
      }
    }
  } catch (const Interrupted&) {
    return std::nullopt;
  }
  return std::nullopt;
}

bool Search::has_listed_every_input() const {
  return has_ended_ && next_position_ < first_position_from(plan_.end_index) &&
         plan_.first_index == 0 && plan_.shard.count == 1 && source_.lists_every_input();
}

std::optional<std::uint64_t> Search::distinct_inputs() const {
  // Threads may have drawn cases past a failure, and those do not count.
  const std::uint64_t count = std::min<std::uint64_t>(input_hashes_.size(), cases());
  return count > 0 && !has_many_inputs_ ? std::optional(count) : std::nullopt;
}

double Search::elapsed_seconds() const {
  return clock_.seconds() - tester_.waited_seconds() - uncounted_seconds_;
}

SearchPlan Search::rest_of_plan() const {
  SearchPlan rest = plan_;
  rest.first_index = index_at(next_position_);
  rest.seconds -= elapsed_seconds();
  return rest;
}

std::optional<Search::Suspect> Search::next_suspect(const Progress& progress) {
  const double start = elapsed_seconds();
  Sweep sweep(*this);
  Sweep::Stop stop = sweep.run(progress);
  next_position_ = sweep.reached();
  seconds_ += elapsed_seconds() - start;
  has_ended_ = stop.ends_source || next_position_ >= first_position_from(plan_.end_index);
  if (stop.error) {
    std::rethrow_exception(stop.error);
  }
  return std::move(stop.suspect);
}

// Once the different inputs are many, it costs nothing.
void Search::count_input(std::string_view input) {
  constexpr std::size_t max_counted = 10'000;
  if (!has_many_inputs_.load(std::memory_order_relaxed)) {
    const std::size_t hash = std::hash<std::string_view>()(input);
    const std::scoped_lock lock(results_mutex_);
    input_hashes_.insert(hash);
    has_many_inputs_ = input_hashes_.size() > max_counted;
  }
}

void Search::on_result(std::uint64_t position, const Run& run) {
  if (!run.compared) {
    ++uncompared_cases_;
  }
  if (!run.warnings.empty()) {
    const std::scoped_lock lock(results_mutex_);
    add_new_warnings(run.warnings, warnings_);
  }
  if (run.compared && !outputs_vary_ && index_at(position) >= source_.fixed_count()) {
    const std::scoped_lock lock(results_mutex_);
    outputs_.add(run.actual);
    outputs_vary_ = outputs_.varies();
  }
  source_.on_result(index_at(position), run);
}

std::uint64_t Search::index_at(std::uint64_t position) const {
  return position * plan_.shard.count + plan_.shard.number - 1;
}

std::uint64_t Search::first_position_from(std::uint64_t index) const {
  return (index + plan_.shard.count - plan_.shard.number) / plan_.shard.count;
}

std::vector<SharedText> first_inputs(CaseSource& source, std::size_t count) {
  std::vector<SharedText> inputs;
  while (const auto test = inputs.size() < count ? source.case_at(inputs.size()) : std::nullopt) {
    inputs.push_back(test->input);
  }
  return inputs;
}

std::optional<Failure> failure_at(CaseSource& source, std::uint64_t index, const TestCase& test,
                                  const Run& run, const Problem& problem) {
  if (!run.failed()) {
    return std::nullopt;
  }
  Legality legality = Legality::sure;
  if (test.is_from_user) {
    legality = problem.inputs.can_validate() ? Legality::sure : Legality::unchecked_original;
  } else if (problem.inputs.guesses_legality() &&
             std::ranges::count(problem.sample_inputs(), test.input) == 0) {
    legality = Legality::guessed;
  }
  return Failure{.seed = source.seed_at(index, run.input),
                 .original = run,
                 .shrunk = run,
                 .legality = legality,
                 .sample = run.breach ? "" : source.sample_at(index),
                 .dropped_guess = problem.dropped_guess,
                 .answer_was_optional = test.answer_is_optional,
                 .style = run.is_inspected ? source.style_at(index) : ""};
}

}  // namespace refute
