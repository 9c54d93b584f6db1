// Edits are tried on one failing input, the likeliest first. One that passes it meets the other
// stored cases, and then a verification. One that fixes only some failures is the base for a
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
#include "engine/fix/diff.h"
#include "engine/fix/trial.h"
#include "engine/fix/verify.h"
#include "engine/fix/warm_javac.h"

namespace refute::fix {
namespace {

// The user's program, or that with a first edit; and the edits that are still to be tried on it.
struct Base {
  std::string source;
  double cost = 0;
  std::unique_ptr<Trial> trial;  // Made when its turn comes.
  std::deque<Edit> switchable;
  std::deque<Edit> unswitchable;  // Each needs a build of its own.
  double seconds_on_builds = 0;   // Of those, which makes the rest dearer.
  bool has_had_round = false;

  double next_unswitchable_cost() const {
    return unswitchable.empty() ? INFINITY : unswitchable.front().cost + 0.5 * seconds_on_builds;
  }
  double next_switchable_cost() const {
    return switchable.empty() ? INFINITY : switchable.front().cost;
  }
  double next_cost() const {
    return cost + (trial ? std::min(next_switchable_cost(), next_unswitchable_cost()) : 1);
  }

  // The first round is small, since most fixes are among the likeliest edits. A method in Java
  // holds at most 64 KB.
  std::vector<Edit> take_round() {
    const Syntax syntax = trial->outline().syntax();
    const std::size_t most = syntax == Syntax::java     ? 45'000
                             : syntax == Syntax::python ? 25'000
                                                        : 150'000;
    std::size_t room =
        std::exchange(has_had_round, true) ? most : std::min<std::size_t>(most, 40'000);
    std::vector<Edit> edits;
    for (; !switchable.empty() && room > 0; switchable.pop_front()) {
      room -= std::min(room, trial->slots().bytes_for(switchable.front()));
      edits.push_back(std::move(switchable.front()));
    }
    return edits;
  }
};

class FixSearch {
 public:
  FixSearch(Pipeline& pipeline, const Failure& failure, const FixPlan& plan)
      : pipeline_(pipeline),
        failure_(failure),
        plan_(plan),
        request_(with_warm_javac(tester_.problem.build_request(pipeline.setup()))),
        corpus_(tester_, failure, plan.seed + 1) {
    request_.bytes = tester_.program.contents();
    request_.needs_all_headers = build(request_).needs_all_headers();  // It is in the cache.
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
  // Slow builds must not use up all the time before any edit has been tried.
  void start_trying() {
    if (std::isinf(deadline_)) {
      deadline_ = std::max(plan_.seconds, clock_.seconds() + plan_.seconds / 2);
    }
  }
  bool is_original(const Base& base) const { return &base == &bases_.front(); }

  void advance(Base& base) {
    pipeline_.observer().on_step(
        fmt::format("looking for a fix: {} tried", counted(repair_.tried_edits, "edit")));
    try {
      if (!base.trial) {
        open(base);
      } else if (base.next_switchable_cost() <= base.next_unswitchable_cost()) {
        try_next_round(base);
      } else {
        try_own_build(base);
      }
    } catch (const MissingTool&) {
      throw;
    } catch (const UsageError&) {
      start_trying();
      // What did not compile is gone now: some edits, or else the base itself.
      base.cost = base.trial ? base.cost : INFINITY;
    }
  }

  void open(Base& base) {
    auto parsed = std::async(plan_.jobs > 1 ? std::launch::async : std::launch::deferred,
                             outline_of, base.source, request_);
    if (is_original(base)) {
      corpus_.grow(0.4);
    }
    Trial& trial =
        *(base.trial = std::make_unique<Trial>(parsed.get(), request_, tester_, corpus_));
    const Spectrum spectrum = trial.spectrum();
    if (is_original(base)) {
      note_suspects(spectrum, trial.outline());
    }
    Clues clues = trial.clues();
    clues.place_cost = std::bind_front(&Spectrum::place_cost, &spectrum);
    for (Edit& edit : possible_edits(trial.outline(), clues)) {
      if (trial.has_failures()) {
        (trial.slots().number_for(edit) != 0 ? base.switchable : base.unswitchable)
            .push_back(std::move(edit));
      } else if (is_original(base)) {
        edit.cost += edit.adds_capacity                                   ? 0
                     : is_near_fault(trial.outline().line_of(edit.begin)) ? 1
                                                                          : 2.5;
        base.unswitchable.push_back(std::move(edit));
      }
    }
    std::ranges::stable_sort(base.unswitchable, {}, &Edit::cost);
  }

  // The loop around the faulty line counts too.
  bool is_near_fault(int line) const {
    const std::optional<SourceLine>& fault = failure_.shrunk.line;
    return fault && fault->number - 2 <= line && line <= fault->number;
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

  void try_next_round(Base& base) {
    Trial& trial = *base.trial;
    Switchboard board(trial.outline(), trial.slots(), request_, base.take_round());
    start_trying();
    for (std::span<const Variant> left = board.variants(); !left.empty() && !is_late();) {
      const auto chunk = left.first(std::min(left.size(), trial.chunk_size() * plan_.jobs));
      left = left.subspan(chunk.size());
      try_variants(base, board, chunk);
    }
  }

  void try_own_build(Base& base) {
    start_trying();
    const Stopwatch clock;
    const Variant variant{std::move(base.unswitchable.front())};
    base.unswitchable.pop_front();
    base.seconds_on_builds += 0.1;  // Even if it does not compile.
    if (!base.trial->has_failures()) {
      ++repair_.tried_edits;
      verify_edit(base, variant.edit);
      return;
    }
    const Outline edited(variant.edit.applied_to(base.source), base.trial->outline().syntax());
    const Slots none(edited);
    Switchboard board(edited, none, request_, {});
    base.seconds_on_builds += clock.seconds();
    try_variants(base, board, {&variant, 1});
  }

  void try_variants(Base& base, Switchboard& board, std::span<const Variant> variants) {
    repair_.tried_edits += variants.size();
    for (const Variant* const variant : base.trial->fix_first_failure(board, variants)) {
      if (is_late() || !passes_stored_cases(base, board, *variant) || repair_.fix) {
        continue;
      }
      // More cases cost less than a verification, and stay for the next edit.
      corpus_.grow(0.25);
      base.trial->update();
      if (passes_stored_cases(base, board, *variant)) {
        verify_edit(base, variant->edit);
      }
    }
  }

  bool passes_stored_cases(Base& base, Switchboard& board, const Variant& variant) {
    const std::optional<Trial::Score> score = base.trial->score(board, variant.choice);
    if (is_original(base)) {
      note_suspect(base, variant.edit, score);
    }
    if (score && score->unfixed > 0) {
      add_base(base, variant.edit, score->share());
    }
    return score && score->unfixed == 0;
  }

  void note_suspect(const Base& base, const Edit& edit, const std::optional<Trial::Score>& score) {
    const int line = line_diff(base.source, edit.applied_to(base.source)).at(0).line;
    if (!score) {
      suspicion_.add_mending_edit(line, edit.cost);
      return;
    }
    const auto [fixed, unfixed] = *score;
    suspicion_.add(
        line, (0.14 + 0.7 * score->share()) * (1 - 0.04 * edit.cost),
        unfixed == 0 ? std::string(alternative_reason)
                     : fmt::format("an edit here fixes {} of {} failures", fixed, fixed + unfixed));
  }

  void add_base(const Base& base, const Edit& edit, double fixed_share) {
    if (is_original(base)) {
      bases_.push_back(
          {edit.applied_to(base.source), 0.8 + 0.6 * edit.cost + 2 * (1 - fixed_share)});
    }
  }

  void verify_edit(Base& base, const Edit& edit) {
    const std::string source = edit.applied_to(base.source);
    pipeline_.observer().on_step("verifying an edit");
    // A bug that was hard to find may be as hard to find again.
    const SearchPlan search{.seconds = std::clamp(3 * pipeline_.summary().seconds, 2.0, 12.0),
                            .jobs = plan_.jobs,
                            .campaign_seed = plan_.seed + 2 + verifications_++};
    BuildRequest edited = request_;
    edited.bytes = source;
    const auto [tests, breaking_run] =
        verify(tester_, pipeline_.setup(), std::move(edited), corpus_.runs(), search);
    if (tests) {
      repair_.fix = {line_diff(repair_.source, source),
                     encoded_like(source, tester_.program.contents(), repair_.source), *tests};
      deadline_ = clock_.seconds() + 0.3;  // For edits on other lines that would do too.
      for (const Hunk& hunk : repair_.fix->hunks) {
        suspicion_.add(hunk.line, 1, "the fix is here");
      }
    } else if (breaking_run) {
      base.trial->update();
      corpus_.add(tester_.run(case_of(*breaking_run), RunMode::fresh));
      base.trial->update_with_breaking_case();
      if (corpus_.runs().back().failed()) {
        add_base(base, edit, 1);
      }
    }
  }

  Pipeline& pipeline_;
  const Tester& tester_ = pipeline_.tester();
  const Failure& failure_;
  const FixPlan& plan_;
  Stopwatch clock_;
  double deadline_ = INFINITY;
  BuildRequest request_;
  Corpus corpus_;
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
