// Edits are tried on one failing input, the likeliest first. One that passes it meets the other
// stored cases, and then a verification. One that only fixes some failures is the base for a
// second.

#include "engine/fix/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <list>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "engine/fix/corpus.h"
#include "engine/fix/diff.h"
#include "engine/fix/suspects.h"
#include "engine/fix/switchboard.h"
#include "engine/fix/verify.h"
#include "process/cores.h"

namespace refute::fix {
namespace {

// The user's program, or that with a first edit.
struct Base {
  std::string source;
  double cost = 0;

  // These are there once it has been opened.
  std::unique_ptr<Outline> outline;
  std::unique_ptr<Slots> slots;
  std::unique_ptr<Switchboard> unedited;
  std::deque<Edit> switchable;
  std::deque<Edit> unswitchable;  // Each needs a build of its own.
  double seconds_on_builds = 0;   // Of those.
  std::size_t rounds = 0;

  // Indices into the corpus. An edit meets the first failing case first.
  std::deque<std::size_t> failing;
  std::deque<std::size_t> passing;
  std::size_t sorted = 0;  // How many have been put into those, or left out.

  double next_unswitchable_cost() const {
    return unswitchable.empty() ? INFINITY : unswitchable.front().cost + 0.5 * seconds_on_builds;
  }
  double next_switchable_cost() const {
    return switchable.empty() ? INFINITY : switchable.front().cost;
  }
  double next_cost() const {
    return cost + (outline ? std::min(next_switchable_cost(), next_unswitchable_cost()) : 1);
  }
};

class FixSearch {
 public:
  FixSearch(Pipeline& pipeline, const Failure& failure, const FixPlan& plan)
      : pipeline_(pipeline),
        failure_(failure),
        plan_(plan),
        request_(tester_.problem.build_request(pipeline.setup())),
        corpus_(tester_, failure, plan.seed + 1) {
    repair_.source =
        prepare_source(tester_.program.contents(), choose_language(request_.path, request_.options))
            .text;
  }

  Repair run() {
    try {
      bases_.push_back({repair_.source});
      while (!repair_.fix && !is_late()) {
        Base& base = *std::ranges::min_element(bases_, {}, &Base::next_cost);
        if (std::isinf(base.next_cost())) {
          break;
        }
        advance(base);
      }
    } catch (const Interrupted&) {
      notice("the search for an edit was interrupted");
    } catch (const JuryError& error) {
      notice(fmt::format("no edit can be verified, since {}", split_lines(error.what()).front()));
    }
    if (failure_.shrunk.line) {
      suspicion_.add(failure_.shrunk.line->number, 0.5, "the failure shows here");
    }
    repair_.suspects = suspicion_.suspects(repair_.source);
    repair_.ran_out_of_time = !repair_.fix && is_late();
    repair_.seconds = clock_.seconds();
    return std::move(repair_);
  }

 private:
  bool is_late() const { return clock_.seconds() >= deadline_; }
  bool is_original(const Base& base) const { return &base == &bases_.front(); }

  void advance(Base& base) {
    pipeline_.observer().on_step(
        fmt::format("looking for a fix: {} tried", counted(repair_.tried_edits, "edit")));
    try {
      if (!base.outline) {
        open(base);
      } else if (base.next_switchable_cost() <= base.next_unswitchable_cost()) {
        try_next_round(base);
      } else {
        try_own_build(base);
      }
    } catch (const MissingTool&) {
      throw;
    } catch (const UsageError&) {
      return;  // Those edits do not compile, and are gone now.
    }
  }

  // Time on a switchboard, or else on the program itself.
  double seconds_for(std::size_t index) const {
    constexpr double least = 0.003;
    const Run& run = corpus_.runs()[index];
    const bool is_java = bases_.front().outline->syntax() == Syntax::java;
    const auto known = case_seconds_.find(index);
    const double usual = known != case_seconds_.end()         ? known->second
                         : run.verdict == Verdict::time_limit ? 0.02
                                                              : 3 * run.seconds;
    // A JVM does not compile a method as long as a switchboard's.
    return std::min((is_java ? 5 : 1) * (least + 4 * usual), 3 * tester_.limit_seconds());
  }

  bool is_right(ProcessResult& result, std::size_t index) const {
    const Run& known = corpus_.runs()[index];
    Run run{.input = known.input,
            .expected = known.expected,
            .actual = std::move(result.output),
            .compared = known.compared,
            .has_answer = known.has_answer};
    try {
      if (result.succeeded()) {
        tester_.triage.give_verdict(run, RunMode::fast);
      }
    } catch (const JuryError&) {
      return false;  // A checker may not be ready for what an edited program prints.
    }
    return result.succeeded() && !run.failed();
  }

  bool passes(Switchboard& board, Choice choice, std::size_t index) const {
    return is_right(
        board.run({&choice, 1}, corpus_.runs()[index].input, seconds_for(index)).front(), index);
  }

  ProcessResult run_unedited(Base& base, std::size_t index) {
    const Choice none;
    ProcessResult result =
        base.unedited->run({&none, 1}, corpus_.runs()[index].input, seconds_for(index)).front();
    if (is_original(base) && result.succeeded()) {
      case_seconds_[index] = result.seconds;
      fastest_seconds_ = std::min(fastest_seconds_, result.seconds);
    }
    return result;
  }

  // Those that the corpus has got since the last time. A slow case is left to the verification,
  // unless it is one of the first failures, or has broken an edit.
  void sort_new_cases(Base& base, bool takes_slow_ones = false) {
    constexpr std::size_t enough_failures = 4;
    for (; base.sorted < corpus_.runs().size(); ++base.sorted) {
      const std::size_t index = base.sorted;
      ProcessResult result = run_unedited(base, index);
      const bool is_slow = result.succeeded() && result.seconds > 0.001 + 3 * fastest_seconds_;
      const bool is_passed = is_right(result, index);
      if (!is_slow || takes_slow_ones || (!is_passed && base.failing.size() < enough_failures)) {
        (is_passed ? base.passing : base.failing).push_back(index);
      }
    }
  }

  void open(Base& base) {
    auto parsed = std::async(plan_.jobs > 1 ? std::launch::async : std::launch::deferred,
                             outline_of, base.source, request_);
    if (is_original(base)) {
      corpus_.grow(0.4);
    }
    base.outline = parsed.get();
    base.slots = std::make_unique<Slots>(*base.outline);
    const auto build_unedited = [&] {
      base.unedited =
          std::make_unique<Switchboard>(*base.outline, *base.slots, request_, std::vector<Edit>{});
    };
    try {
      build_unedited();
    } catch (const UsageError&) {
      base.slots->clear();  // Every edit then gets a build of its own.
      build_unedited();
    }
    sort_new_cases(base);
    std::ranges::stable_sort(base.failing, {},
                             [&](std::size_t index) { return corpus_.runs()[index].input.size(); });
    if (is_original(base) && !base.failing.empty()) {
      run_unedited(base, base.failing.front());  // It is timed again, now that the host is warm.
    }
    const Spectrum spectrum = spectrum_of(base);
    if (is_original(base)) {
      note_suspects(spectrum, *base.outline);
    }

    Clues clues{.limits = limits(),
                .place_cost = std::bind_front(&Spectrum::place_cost, &spectrum)};
    for (const Run& known : corpus_.runs()) {
      for (const std::string_view word :
           split_tokens(std::string_view(known.expected).substr(0, readable_bytes))) {
        clues.answer_words.emplace(lower_case(word), word);
      }
    }
    for (std::size_t at = 0; at < std::min<std::size_t>(base.failing.size(), 5); ++at) {
      clues.failures.push_back(corpus_.runs()[base.failing[at]]);
    }
    for (Edit& edit : possible_edits(*base.outline, clues)) {
      if (!base.failing.empty()) {
        (base.slots->number_for(edit) != 0 ? base.switchable : base.unswitchable)
            .push_back(std::move(edit));
      } else if (is_original(base)) {  // Only the real build shows this failure.
        edit.cost += edit.adds_capacity ? 0 : is_on_faulty_line(base, edit) ? 1 : 2.5;
        base.unswitchable.push_back(std::move(edit));
      }
    }
    std::ranges::stable_sort(base.unswitchable, {}, &Edit::cost);
  }

  bool is_on_faulty_line(const Base& base, const Edit& edit) const {
    // The loop around it counts too.
    const int offset = failure_.shrunk.line
                           ? failure_.shrunk.line->number - base.outline->line_of(edit.begin)
                           : -1;
    return offset >= 0 && offset <= 2;
  }

  std::vector<std::int64_t> limits() const {
    std::vector<std::int64_t> all;
    const auto& scaler = tester_.problem.inputs.scaler;
    for (const LimitReached& reached :
         scaler ? scaler->limits_reached() : std::vector<LimitReached>{}) {
      all.push_back(reached.limit);
    }
    return all;
  }

  Spectrum spectrum_of(Base& base) const {
    constexpr std::size_t most_of_each = 20;
    constexpr double slowdown = 8;
    Spectrum spectrum(*base.outline);
    const auto add = [&](std::size_t index, bool fails) {
      spectrum.add(base.unedited->lines_run(corpus_.runs()[index].input,
                                            std::min(slowdown * seconds_for(index), 2.0)),
                   fails);
    };
    add(base.failing.empty() ? 0 : base.failing.front(), true);
    const Stopwatch clock;
    for (std::size_t at = 1; at < most_of_each && clock.seconds() < 0.3; ++at) {
      if (at < base.failing.size()) {
        add(base.failing[at], true);
      }
      if (at <= base.passing.size() && !base.failing.empty()) {
        add(base.passing[(at - 1) * std::max<std::size_t>(1, base.passing.size() / most_of_each)],
            false);
      }
    }
    return spectrum;
  }

  void note_suspects(const Spectrum& spectrum, const Outline& outline) {
    repair_.lines_run = spectrum.lines_of_first();
    for (const int line : spectrum.lines_of_failures_alone()) {
      suspicion_.add(line, 0.3, "only failing inputs run it");
    }
    for (const Node& node : outline.nodes()) {
      if (node.kind == Kind::warning && repair_.lines_run.contains(outline.line_of(node.begin))) {
        suspicion_.add(outline.line_of(node.begin), 0.35, "the compiler warns: " + node.type);
      }
    }
  }

  // The first round is small, since most fixes are among the likeliest edits. A method in Java
  // holds at most 64 KB.
  static std::vector<Edit> take_round(Base& base) {
    const Syntax syntax = base.outline->syntax();
    const std::size_t most = syntax == Syntax::java     ? 45'000
                             : syntax == Syntax::python ? 25'000
                                                        : 150'000;
    std::size_t room = base.rounds++ == 0 ? std::min<std::size_t>(most, 40'000) : most;
    std::vector<Edit> edits;
    for (; !base.switchable.empty() && room > 0; base.switchable.pop_front()) {
      room -= std::min(room, base.slots->bytes_for(base.switchable.front()));
      edits.push_back(std::move(base.switchable.front()));
    }
    return edits;
  }

  void try_next_round(Base& base) {
    constexpr double chunk_seconds = 0.1;
    Switchboard board(*base.outline, *base.slots, request_, take_round(base));
    std::span<const Switchboard::Variant> left = board.variants();
    while (!left.empty() && !is_late()) {
      const std::size_t target = base.failing.front();
      const auto each =
          static_cast<std::size_t>(std::clamp(4 * chunk_seconds / seconds_for(target), 1.0, 128.0));
      const auto chunk = left.first(std::min(left.size(), each * plan_.jobs));
      left = left.subspan(chunk.size());
      repair_.tried_edits += chunk.size();
      for (const Switchboard::Variant* const variant : passing_among(chunk, board, target, each)) {
        if (!is_late() && passes_stored_cases(base, board, *variant)) {
          try_to_verify(base, board, *variant);
        }
      }
    }
  }

  std::vector<const Switchboard::Variant*> passing_among(
      std::span<const Switchboard::Variant> variants, Switchboard& board, std::size_t target,
      std::size_t each) const {
    std::vector<Choice> choices;
    std::ranges::transform(variants, std::back_inserter(choices), &Switchboard::Variant::choice);
    std::vector<ProcessResult> results(choices.size());
    Tasks tasks;
    for (std::size_t first = 0; first < choices.size(); first += each) {
      tasks.emplace_back([&, first] {
        std::ranges::move(
            board.run(std::span(choices).subspan(first, std::min(each, choices.size() - first)),
                      corpus_.runs()[target].input, seconds_for(target)),
            results.begin() + static_cast<int>(first));
      });
    }
    run_in_parallel(tasks);
    throw_if_interrupted();
    std::vector<const Switchboard::Variant*> passing;
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (is_right(results[index], target)) {
        passing.push_back(&variants[index]);
      }
    }
    return passing;
  }

  void try_own_build(Base& base) {
    const Stopwatch clock;
    const Switchboard::Variant variant{std::move(base.unswitchable.front())};
    base.unswitchable.pop_front();
    ++repair_.tried_edits;
    const Outline edited(variant.edit.applied_to(base.source), base.outline->syntax());
    const Slots none(edited);
    base.seconds_on_builds += 0.1;  // Even if it does not compile.
    if (base.failing.empty()) {
      verify_edit(base, variant.edit);
      return;
    }
    Switchboard board(edited, none, request_, {});
    const bool is_promising = passes(board, {}, base.failing.front());
    base.seconds_on_builds += clock.seconds();
    if (is_promising && passes_stored_cases(base, board, variant)) {
      try_to_verify(base, board, variant);
    }
  }

  // For an edit that fixes the first failure. If it fixes only some, it becomes a base.
  bool passes_stored_cases(Base& base, Switchboard& board, const Switchboard::Variant& variant) {
    constexpr std::size_t enough_for_a_part = 16;
    std::size_t fixed = 1;
    std::size_t unfixed = 0;
    for (std::size_t at = 0; at < std::max(base.failing.size(), base.passing.size()) &&
                             (unfixed == 0 || at < enough_for_a_part);
         ++at) {
      if (at < base.passing.size() && !passes(board, variant.choice, base.passing[at])) {
        // A case that has broken one edit is likely to break the next.
        const auto breaking = base.passing.begin() + static_cast<int>(at);
        std::rotate(base.passing.begin(), breaking, breaking + 1);
        return false;
      }
      if (at > 0 && at < base.failing.size()) {
        ++(passes(board, variant.choice, base.failing[at]) ? fixed : unfixed);
      }
    }
    const double share = static_cast<double>(fixed) / static_cast<double>(fixed + unfixed);
    note_evidence(
        base, variant.edit, 0.14 + 0.7 * share,
        unfixed == 0 ? std::string(alternative_reason)
                     : fmt::format("an edit here fixes {} of {} failures", fixed, fixed + unfixed));
    if (unfixed > 0) {
      add_base(base, variant.edit, share);
    }
    return unfixed == 0;
  }

  void note_evidence(const Base& base, const Edit& edit, double weight, const std::string& reason) {
    if (is_original(base)) {
      suspicion_.add(line_diff(base.source, edit.applied_to(base.source)).front().line,
                     weight * (1 - 0.04 * edit.cost), reason);
    }
  }

  void add_base(const Base& base, const Edit& edit, double fixed_share) {
    if (is_original(base)) {
      bases_.push_back(
          {edit.applied_to(base.source), 0.8 + 0.6 * edit.cost + 2 * (1 - fixed_share)});
    }
  }

  // More cases cost less than a verification, and stay for the next edit.
  void try_to_verify(Base& base, Switchboard& board, const Switchboard::Variant& variant) {
    if (repair_.fix) {
      return;
    }
    corpus_.grow(0.25);
    const std::size_t old_failing = base.failing.size();
    const std::size_t old_passing = base.passing.size();
    sort_new_cases(base);
    const auto fails = [&](std::size_t index) { return !passes(board, variant.choice, index); };
    if (std::any_of(base.passing.begin() + static_cast<int>(old_passing), base.passing.end(),
                    fails)) {
      return;
    }
    if (std::any_of(base.failing.begin() + static_cast<int>(old_failing), base.failing.end(),
                    fails)) {
      add_base(base, variant.edit, 0.9);
      return;
    }
    verify_edit(base, variant.edit);
  }

  void verify_edit(Base& base, const Edit& edit) {
    const std::string source = edit.applied_to(base.source);
    pipeline_.observer().on_step("verifying an edit");
    std::vector<const Run*> stored;
    for (const Run& run : corpus_.runs()) {
      stored.push_back(&run);
    }
    std::ranges::stable_sort(stored, {}, [](const Run* run) { return !run->failed(); });
    // A bug that was hard to find may be as hard to find again.
    const SearchPlan search{.seconds = std::clamp(3 * pipeline_.summary().seconds, 2.0, 12.0),
                            .jobs = plan_.jobs,
                            .campaign_seed = plan_.seed + 2 + verifications_++};
    const auto [tests, breaking_run] = verify(tester_, pipeline_.setup(), source, stored, search);
    if (tests) {
      repair_.fix = {line_diff(repair_.source, source),
                     encoded_like(source, tester_.program.contents(), repair_.source), *tests};
      deadline_ = clock_.seconds() + 0.3;  // For edits on other lines that would do too.
      double weight = 2;
      for (const Hunk& hunk : repair_.fix->hunks) {
        suspicion_.add(hunk.line, weight -= 0.01, "the fix is here");
      }
    } else if (breaking_run) {
      corpus_.add(tester_.run(case_of(*breaking_run), RunMode::fresh));
      sort_new_cases(base, true);
      const bool is_old_failure = corpus_.runs().back().failed();
      std::deque<std::size_t>& cases =
          base.passing.empty() || base.passing.back() + 1 != corpus_.runs().size() ? base.failing
                                                                                   : base.passing;
      if (cases.size() > 1) {
        std::rotate(cases.begin() + 1, cases.end() - 1, cases.end());
      }
      if (is_old_failure) {
        add_base(base, edit, 1);
      }
    }
  }

  Pipeline& pipeline_;
  const Tester& tester_ = pipeline_.tester();
  const Failure& failure_;
  const FixPlan& plan_;
  Stopwatch clock_;
  double deadline_ = plan_.seconds;
  BuildRequest request_;
  Corpus corpus_;
  std::map<std::size_t, double> case_seconds_;  // On the original's switchboard.
  double fastest_seconds_ = INFINITY;
  std::list<Base> bases_;
  Suspicion suspicion_;
  std::uint64_t verifications_ = 0;
  Repair repair_;
};

}  // namespace

Repair find_repair(Pipeline& pipeline, const Failure& failure, const FixPlan& plan) {
  return FixSearch(pipeline, failure, plan).run();
}

void add_steps(Pipeline& pipeline, const Failure& failure, Repair& repair) {
  if (failure.shrunk.input.size() <= readable_bytes && !interrupted()) {
    const BuildRequest request = pipeline.tester().problem.build_request(pipeline.setup());
    if (choose_language(request.path, request.options).hosting != Hosting::java) {
      repair.steps = steps_of(*outline_of(repair.source, request), request, failure.shrunk.input);
    }
  }
}

}  // namespace refute::fix
