#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <unordered_set>

#include "base/errors.h"
#include "base/interrupt.h"
#include "engine/drivers.h"
#include "engine/libfuzzer.h"
#include "runtime/coverage_map.h"
#include "runtime/fuzz_protocol.h"

namespace refute {
namespace {

constexpr std::size_t max_hints = 256;
constexpr std::size_t max_waiting = 512;
constexpr std::size_t max_seen = 1 << 20;

// Random edits reach small values soon enough. A value next to the quantity is usually a loop's
// counter on its last round.
bool is_worth_trying(std::int64_t value, std::int64_t quantity) {
  constexpr Bounds small{"", -8, 8};
  const std::uint64_t distance = static_cast<std::uint64_t>(std::max(value, quantity)) -
                                 static_cast<std::uint64_t>(std::min(value, quantity));
  return !small.admits(value) && distance > 1;
}

// Learns from the values that a program compares. If it compared one of the input's quantities with
// some other value, then the same input with that value in its place is worth a run.
class ComparedValues {
 public:
  explicit ComparedValues(const Inputs& inputs) : inputs_(inputs) {}

  void learn(const SharedText& input, const CoverageMap& map) {
    const std::vector<Quantity> quantities = inputs_.editor->quantities(input);
    // A substitution is new again if other quantities have met their tests since, as they must in
    // `r == 17 && c == 19`.
    std::uint64_t context = 0;
    for (std::size_t which = 0; which < quantities.size(); ++which) {
      if (std::ranges::count(hints_, quantities[which].value) > 0) {
        context = scramble(context + which) + quantities[which].value;
      }
    }
    const auto substitute = [&](std::int64_t seen, std::int64_t other) {
      for (std::size_t which = 0; which < quantities.size(); ++which) {
        const Quantity& quantity = quantities[which];
        if (quantity.value == seen && quantity.bounds.admits(other) &&
            is_worth_trying(other, seen)) {
          add(input, which, other, context);
        }
      }
    };
    for (const auto& [left, right] : map.operands) {
      if (left != right) {
        substitute(left, right);
        substitute(right, left);
      }
    }
  }

  // One of those inputs. Nothing if none is waiting, or if it turns out to be illegal.
  std::optional<std::string> take_substitution(Random& random) {
    if (waiting_.empty()) {
      return std::nullopt;
    }
    std::swap(waiting_[random.below(static_cast<int>(waiting_.size()))], waiting_.back());
    const Substitution taken = std::move(waiting_.back());
    waiting_.pop_back();
    return inputs_.editor->with_quantity(taken.input, taken.which, taken.value);
  }

  // The values themselves, for random edits.
  const std::vector<std::int64_t>& hints() const { return hints_; }

 private:
  struct Substitution {
    SharedText input;
    std::size_t which;
    std::int64_t value;
  };

  void add(const SharedText& input, std::size_t which, std::int64_t value, std::uint64_t context) {
    if (waiting_.size() == max_waiting || seen_.size() == max_seen ||
        !seen_.insert(scramble(scramble(context) + which) + value).second) {
      return;
    }
    waiting_.push_back({input, which, value});
    if (hints_.size() < max_hints && std::ranges::count(hints_, value) == 0) {
      hints_.push_back(value);
    }
  }

  const Inputs& inputs_;
  std::vector<std::int64_t> hints_;
  std::vector<Substitution> waiting_;
  std::unordered_set<std::uint64_t> seen_;
};

// A CoverageMap that refute, the instrumented program and the fuzzing engine all see.
class SharedCoverage {
 public:
  SharedCoverage() {
    file_.replace(std::string(sizeof(CoverageMap), '\0'));
    void* const pages = mmap(nullptr, sizeof(CoverageMap), PROT_READ, MAP_SHARED, file_.get(), 0);
    checked(pages == MAP_FAILED ? -1 : 0, "cannot map the coverage");
    map_ = static_cast<CoverageMap*>(pages);
  }

  SharedCoverage(const SharedCoverage&) = delete;
  SharedCoverage& operator=(const SharedCoverage&) = delete;
  ~SharedCoverage() { munmap(map_, sizeof(CoverageMap)); }

  int descriptor() const { return file_.get(); }
  const CoverageMap& map() const { return *map_; }

 private:
  MemoryFile file_;
  CoverageMap* map_;
};

// Mutants of the inputs that reached new code. libFuzzer keeps the corpus and chooses from it, in a
// process of its own; runtime/fuzz_protocol.h has the exchange. The inputs have to be able to
// validate.
class GuidedSource : public CaseSource {
 public:
  GuidedSource(const Inputs& inputs, const FuzzPlan& plan, const SharedCoverage& coverage)
      : inputs_(inputs),
        coverage_(coverage),
        corpus_(plan.corpus),
        seeds_(seed_inputs(inputs, plan)),
        fuzzer_("fuzz-engine", seeds_, plan),
        compared_(inputs) {
    Command command = fuzzer_.command();
    command.words.emplace_back("-timeout=0");  // It waits for the program, which refute limits.
    Pipe proposals;
    proposals_ = std::move(proposals.reader);
    const Descriptor null_device = open_null_device();
    fuzzer_.keeper().start(command,
                           {null_device.get(), text_.get(), log_.get(), replies_.reader.get(),
                            proposals.writer.get(), coverage.descriptor()});
  }

  std::optional<TestCase> case_at(std::uint64_t index) override {
    while (true) {
      if (std::optional<SharedText> input = next_input()) {
        // A mutant may be too much for a brute force. The first case shows that it answers at all.
        return TestCase{.input = std::move(*input), .answer_is_optional = index > 0};
      }
      reply("");
      throw_if_interrupted();
    }
  }

  void on_result(std::uint64_t /*index*/, const Run& run) override {
    compared_.learn(run.input, coverage_.map());
    const bool fits = proposal_.max_bytes == 0 || run.input.size() <= proposal_.max_bytes;
    reply(fits ? std::string_view(run.input) : "");
  }

  bool is_sequential() const override { return true; }

  // Stores the corpus, and lists the program's lines that neither it nor a failure reached.
  std::optional<std::vector<SourceLine>> unreached_lines(const Program& program,
                                                         const std::vector<Failure>& failures) {
    fuzzer_.keep_finds();
    std::vector<SharedText> inputs = seeds_;
    for (const Failure& failure : failures) {
      // A run that crashes or hangs leaves no counts, so its lines would be listed wrongly.
      if (failure.original.verdict != Verdict::wrong_answer) {
        return std::nullopt;
      }
      inputs.push_back(failure.original.input);
    }
    try {
      throw_if_interrupted();
      for (const fs::path& file : list_folder(corpus_)) {
        if (auto input =
                fs::is_regular_file(file) ? legal_input(inputs_, read_file(file)) : std::nullopt) {
          inputs.push_back(std::move(*input));
        }
      }
      return program.unreached_lines(inputs);
    } catch (const Interrupted&) {
      return std::nullopt;
    }
  }

 private:
  std::optional<SharedText> next_input() {
    if (read(proposals_.get(), &proposal_, sizeof proposal_) != sizeof proposal_) {
      throw std::runtime_error("the fuzzing engine ended:\n" + log_.read(4096));
    }
    const std::string text = text_.read(proposal_.input_bytes + proposal_.donor_bytes);
    if (proposal_.max_bytes == 0) {
      return legal_input(inputs_, text);
    }
    const std::string_view both = text;
    return mutant_of(both.substr(0, proposal_.input_bytes), both.substr(proposal_.input_bytes));
  }

  SharedText mutant_of(std::string_view input, std::string_view donor) {
    Random random(proposal_.seed);
    std::optional<std::string> mutant;
    if (donor.empty() && random.one_in(2)) {
      mutant = compared_.take_substitution(random);
    }
    if (!mutant) {
      mutant = inputs_.editor->mutate(input, random, {compared_.hints(), donor});
    }
    return mutant ? SharedText(std::move(*mutant)) : random.pick(seeds_);
  }

  void reply(std::string_view input) {
    const std::size_t size = input.size();
    checked(pwrite(text_.get(), input.data(), size, 0), "cannot write a file in memory");
    write_all(replies_.writer.get(), {reinterpret_cast<const char*>(&size), sizeof size});
  }

  const Inputs& inputs_;
  const SharedCoverage& coverage_;
  fs::path corpus_;
  std::vector<SharedText> seeds_;
  LibFuzzerProcess fuzzer_;
  ComparedValues compared_;
  fuzz::Proposal proposal_{};
  MemoryFile text_;
  MemoryFile log_;
  Pipe replies_;
  Descriptor proposals_;
};

// refute's own code is linked into a fuzz target, so libFuzzer does the whole search in one
// process, under sanitizers. Only an input at which it stops goes through the pipeline.
Summary fuzz_builtin_code(const Problem& problem, const ProgramSetup& setup, const FuzzPlan& plan,
                          const PipelineOptions& options, Observer& observer) {
  std::unique_ptr<Program> program = load_program(problem, setup);
  observer.on_step(problem.title + ": fuzzing");
  const TargetResult result =
      run_target(problem.id, seed_inputs(problem.inputs, plan), setup.mistake, plan);
  if (result.crash && !result.outputs_differ) {
    program = sanitized_solution(problem);
  }

  Pipeline pipeline(problem, setup, std::move(program), options, observer);
  if (const auto input = result.crash ? legal_input(problem.inputs, *result.crash) : std::nullopt) {
    OneCase crash({*input});
    pipeline.run(crash, {});
  }
  Summary summary = pipeline.finish();
  if (result.crash && summary.failures.empty()) {
    throw JuryError(
        "the fuzz target stopped at an input that passes when it is run again:\n" + result.log,
        *result.crash);
  }
  summary.campaign_seed = plan.seed();
  summary.cases = result.cases;
  summary.seconds = result.seconds;
  return summary;
}

}  // namespace

Summary fuzz_problem(const Problem& problem, const ProgramSetup& setup, const FuzzPlan& plan,
                     PipelineOptions options, Observer& observer) {
  if (setup.path.empty()) {
    return fuzz_builtin_code(problem, setup, plan, options, observer);
  }
  if (setup.sanitize || !setup.options.fast_runners) {
    throw UsageError("fuzz needs its own build and runner; --sanitize and --runner are for stress");
  }
  if (!problem.inputs.can_validate()) {
    throw UsageError(
        "fuzz edits inputs, so it needs --format or --validator; without them, use stress");
  }
  const SharedCoverage coverage;
  options.program.coverage_descriptor = coverage.descriptor();
  Pipeline pipeline(problem, setup, options, observer);
  GuidedSource cases(problem.inputs, plan, coverage);
  pipeline.run(cases, plan.search);

  observer.on_step("counting the lines that were reached");
  pipeline.summary().unreached_lines =
      cases.unreached_lines(pipeline.tester().program, pipeline.summary().failures);
  return pipeline.finish();
}

}  // namespace refute
