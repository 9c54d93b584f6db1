#include "engine/fuzz/guided_source.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/interrupt.h"

namespace refute {

SharedCoverage::SharedCoverage() {
  file_.replace(std::string(sizeof(CoverageMap), '\0'));
  void* const pages = mmap(nullptr, sizeof(CoverageMap), PROT_READ, MAP_SHARED, file_.get(), 0);
  checked(pages == MAP_FAILED ? -1 : 0, "cannot map the coverage");
  map_ = static_cast<CoverageMap*>(pages);
}

SharedCoverage::~SharedCoverage() {
  munmap(map_, sizeof(CoverageMap));
}

GuidedSource::GuidedSource(const Inputs& inputs, const FuzzPlan& plan,
                           const SharedCoverage& coverage)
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

std::optional<TestCase> GuidedSource::case_at(std::uint64_t index) {
  while (true) {
    if (std::optional<SharedText> input = next_input()) {
      // A mutant may be too much for a brute force. The first case shows that it answers at all.
      return TestCase{.input = std::move(*input), .answer_is_optional = index > 0};
    }
    reply("");
    throw_if_interrupted();
  }
}

void GuidedSource::on_result(std::uint64_t /*index*/, const Run& run) {
  compared_.learn(run.input, coverage_.map());
  const bool fits = proposal_.max_bytes == 0 || run.input.size() <= proposal_.max_bytes;
  reply(fits ? std::string_view(run.input) : "");
}

std::optional<std::vector<SourceLine>> GuidedSource::unreached_lines(
    const Program& program, const std::vector<Failure>& failures) {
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

std::optional<SharedText> GuidedSource::next_input() {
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

SharedText GuidedSource::mutant_of(std::string_view input, std::string_view donor) {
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

void GuidedSource::reply(std::string_view input) {
  const std::size_t size = input.size();
  checked(pwrite(text_.get(), input.data(), size, 0), "cannot write a file in memory");
  write_all(replies_.writer.get(), {reinterpret_cast<const char*>(&size), sizeof size});
}

}  // namespace refute
