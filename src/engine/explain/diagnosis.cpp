#include "engine/explain/probe.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/compare.h"
#include "base/text.h"

namespace refute {
namespace {

using KnownMistake = Mistake<std::string_view>;

constexpr std::size_t min_inputs = 40;
constexpr int min_wrong_inputs = 10;

// The known mistakes that have given the program's output on every input so far.
class MatchingMistakes {
 public:
  explicit MatchingMistakes(Probe& probe) : probe_(probe) {
    for (const KnownMistake& mistake : probe.problem().mistakes) {
      mistakes_.push_back(&mistake);
    }
    for (const Observation& known : probe.observations()) {
      keep_those_like(known.run);
    }
  }

  const std::vector<const KnownMistake*>& all() const { return mistakes_; }

  // Runs the program on up to `count` of the inputs that `is_useful` picks out of `draws`.
  template <class Draw, class Filter>
  void narrow_down(int count, int draws, Draw draw, Filter is_useful) {
    for (int left = probe_.affordable(count); left > 0 && draws > 0; --draws) {
      if (mistakes_.empty() || probe_.is_spent()) {
        return;
      }
      const std::string input = draw();
      if (const Observation* seen = is_useful(input) ? probe_.observe(input) : nullptr) {
        keep_those_like(seen->run);
        --left;
      }
    }
  }

  bool disagree_on(const std::string& input) const {
    const std::string first = mistakes_.front()->solve(input, nullptr);
    return std::any_of(mistakes_.begin() + 1, mistakes_.end(), [&](const KnownMistake* other) {
      return other->solve(input, nullptr) != first;
    });
  }

  bool first_errs_on(const std::string& input) const {
    return mistakes_.front()->solve(input, nullptr) !=
           probe_.problem().oracle.answer(input, RunMode::fast);
  }

 private:
  void keep_those_like(const Run& run) {
    const bool has_output =
        run.verdict == Verdict::accepted || run.verdict == Verdict::wrong_answer;
    std::erase_if(mistakes_, [&](const KnownMistake* mistake) {
      return !has_output || !Comparison{}.accepts(mistake->solve(run.input, nullptr), run.actual);
    });
  }

  Probe& probe_;
  std::vector<const KnownMistake*> mistakes_;
};

Divergence first_divergence(const Trace& trace, const KnownMistake& mistake,
                            std::string_view input) {
  std::vector<Checkpoint> path;
  mistake.solve(input, &path);
  for (const Checkpoint& checkpoint : path) {
    const auto frame = std::ranges::find(trace.frames, checkpoint.step, &Frame::step);
    if (frame != trace.frames.end() && frame->board != checkpoint.board) {
      return {static_cast<std::size_t>(frame - trace.frames.begin()), checkpoint.board};
    }
  }
  // The boards agree for as long as both play, so they part where the first of them stops.
  const int last_step = path.empty() ? 0 : path.back().step;
  const auto next = std::ranges::upper_bound(trace.frames, last_step, {}, &Frame::step);
  return {std::min<std::size_t>(next - trace.frames.begin(), trace.frames.size() - 1)};
}

}  // namespace

std::optional<Diagnosis> diagnose(Probe& probe, const Failure& failure) {
  MatchingMistakes matching(probe);
  const auto any = [](const std::string& /*input*/) { return true; };
  const auto generated = [&] { return probe.new_input(); };
  const auto near = [&] { return probe.input_near_failure(); };
  const auto mixed = [&] { return probe.random().one_in(2) ? generated() : near(); };
  matching.narrow_down(60, 200, near, any);
  matching.narrow_down(240, 1000, generated, any);
  matching.narrow_down(100, 1500, mixed,
                       [&](const auto& input) { return matching.first_errs_on(input); });
  if (matching.all().size() > 1) {
    matching.narrow_down(30, 20'000, mixed,
                         [&](const auto& input) { return matching.disagree_on(input); });
  }

  const std::size_t inputs = probe.observations().size();
  const auto wrong = std::ranges::count_if(probe.observations(), &Observation::failed);
  if (matching.all().size() != 1 || inputs < min_inputs || wrong < min_wrong_inputs) {
    return std::nullopt;
  }
  const KnownMistake& mistake = *matching.all().front();
  Diagnosis diagnosis{.mistake = std::string(mistake.name),
                      .evidence = fmt::format("same output as {} on all {}, {} of them wrong",
                                              mistake.name, counted(inputs, "input"), wrong),
                      .summary = std::string(mistake.summary),
                      .rule = std::string(mistake.rule)};
  if (const auto& trace = probe.problem().trace) {
    const std::string& input = failure.shrunk.input;
    diagnosis.divergence = first_divergence(trace(input), mistake, input);
  }
  return diagnosis;
}

}  // namespace refute
