#include "format/draft/drafted_editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "format/claims/promises.h"
#include "format/draft/draft.h"
#include "format/draft/sketch.h"
#include "format/edit/editor.h"
#include "format/parse.h"
#include "format/read.h"
#include "input/text_edits.h"

namespace refute::format {
namespace {

// A format prints single spaces and bare newlines. A program may fail only on what the generator
// prints instead, or a validator may insist on it.
class Spacing {
 public:
  // `printed` is the model as the format prints it.
  Spacing(std::string_view model, std::string_view printed) : has_tabs_(contains(model, "\t")) {
    const std::vector<std::string_view> lines = split_lines(model);
    std::optional<std::string_view> shortest;
    for (const std::string_view line : lines) {
      const std::string_view ending = line.substr(trim_end(line).size());
      if (ending != line && (!shortest || ending.size() < shortest->size())) {
        shortest = ending;
      }
    }
    line_ending_ = std::string(shortest.value_or("")) + "\n";
    extra_newlines_ = std::ranges::count(model, '\n') - std::ranges::count(printed, '\n');
  }

  std::string operator()(const std::string& printed) const {
    std::string text =
        replaced(has_tabs_ ? replaced(printed, " ", "\t") : printed, "\n", line_ending_);
    for (auto missing = extra_newlines_; missing < 0 && text.ends_with('\n'); ++missing) {
      text.pop_back();
    }
    return text.append(std::max<std::ptrdiff_t>(extra_newlines_, 0), '\n');
  }

 private:
  bool has_tabs_;
  std::string line_ending_;
  std::ptrdiff_t extra_newlines_;  // At the end. Negative if the model lacks some.
};

// The distinct examples, from the smallest up to a budget, and last the failing input. Small ones
// show the most about what a small input may be, and leaving some out only adds rules.
std::vector<Sample> samples_from(std::vector<std::string_view> examples,
                                 const std::string& failing) {
  constexpr std::size_t max_bytes = 200'000;
  std::erase_if(examples, [&](std::string_view text) {
    return text == failing || trim_end(text).empty() || text.size() > max_sample_bytes;
  });
  std::ranges::sort(examples, {},
                    [](std::string_view text) { return std::pair(text.size(), text); });
  examples.erase(std::unique(examples.begin(), examples.end()), examples.end());
  std::vector<Sample> samples;
  std::size_t bytes = 0;
  for (const std::string_view text : examples) {
    if (bytes <= max_bytes || samples.size() < many_samples) {
      samples.push_back({std::string(text)});
      bytes += text.size();
    }
  }
  samples.push_back({failing});
  return samples;
}

// A relation guides the cuts if it is real, and blocks them if it held by chance.
Draft without_relations(Draft draft) {
  std::erase_if(draft.rules, [](const DraftRule& rule) {
    return rule.lowest.empty() && rule.relation != "~" && rule.relation != "in" &&
           !rule.subject.starts_with("decimals(");
  });
  return draft;
}

// Lines that go on to the end are what any layout looks like when a size, such as 2^n, is missed.
bool may_hide_a_count(const Format& format, std::span<const Sample> samples) {
  const auto could_be_count = [&](std::size_t place) {
    return std::ranges::all_of(samples, [&](const Sample& sample) {
      std::string_view text = sample.input;
      const std::vector<std::string_view> words = split_tokens(take_line(text));
      return place < words.size() &&
             parse_number<std::size_t>(words[place]).value_or(-1) <= count_tokens(text) + 1;
    });
  };
  const auto goes_on_to_end = [](const Scope& scope) {
    return scope.row_count != none && !scope.sentinel && !scope.is_array();
  };
  // A first number that gives the size of its own test is accounted for.
  const int first = format.scopes[0].steps[0].repeat;
  const bool starts_with_test = first != none && !format.scopes[first].children.empty();
  return !starts_with_test && std::ranges::any_of(format.scopes, goes_on_to_end) &&
         std::ranges::any_of(std::array{0, 1, 2}, could_be_count);
}

std::string too_large_to_edit(std::string_view reason) {
  return fmt::format(
      "An input of over {} MB is only cut in large parts, {}. A generator that also prints smaller "
      "cases would help.",
      max_drafted_bytes >> 20, reason);
}

class DraftedEditor : public InputEditor {
 public:
  explicit DraftedEditor(Evidence evidence) : evidence_(std::move(evidence)) {}

  void offer_simpler(Shrinker& shrinker) override {
    if (evidence_.is_legal) {
      shrink_with_validator(shrinker);
    } else if (shrinker.best().size() > max_drafted_bytes) {
      shrinker.set_obstacle(too_large_to_edit("which needs --validator"));
    } else if (evidence_.examples().empty()) {
      shrinker.set_obstacle(
          "Shrinking needs --validator or --gen, to tell which smaller inputs are legal.");
    } else if (!shrinker.stopped()) {
      shrink_within_examples(shrinker);
    }
  }

  std::optional<std::string> mutate(std::string_view input, Random& random,
                                    const Mutation& mutation) override {
    constexpr int max_tries = 4;
    // An edit keeps the number of tokens, so inputs of other sizes have to come from a generator.
    const auto generated = [&] {
      return mutation.keeps_quantities ? std::nullopt : evidence_.random_input(random);
    };
    std::optional<std::string> mutant = random.one_in(8) ? generated() : std::nullopt;
    for (int tried = 0; !mutant && tried < max_tries; ++tried) {
      mutant = if_known_legal(with_mutated_token(input, random, mutation));
    }
    return mutant ? mutant : generated();
  }

  std::vector<Quantity> quantities(std::string_view input) const override {
    return leading_integers(input);
  }

  std::optional<std::string> with_quantity(std::string_view input, std::size_t which,
                                           std::int64_t value) override {
    return if_known_legal(with_leading_integer(input, which, value));
  }

  std::optional<TestList> tests_of(std::string_view input) const override {
    if (!has_tests_ || input.size() > max_sample_bytes) {
      return std::nullopt;
    }
    const std::optional<Draft> draft = draft_format(samples_for(std::string(input)));
    return draft ? split_tests(read_instance(parse_format(draft->print()), input)) : std::nullopt;
  }

 private:
  std::optional<std::string> if_known_legal(std::string edited) const {
    return evidence_.is_legal && evidence_.is_legal(edited) ? std::optional(std::move(edited))
                                                            : std::nullopt;
  }

  std::vector<Sample> samples_for(const std::string& failing) const {
    std::vector<std::string_view> texts(short_lists_.begin(), short_lists_.end());
    for (const SeededInput& example : evidence_.examples()) {
      texts.push_back(example.input);
    }
    return samples_from(std::move(texts), failing);
  }

  void shrink_with_validator(Shrinker& shrinker) {
    constexpr int coarse_parts = 8;
    constexpr std::size_t coarse_bytes = 1 << 20;
    constexpr int fine_parts = 256;
    // Two values that bound each other can fall by one in every round.
    constexpr int max_rounds = 12;
    shrinker.require(evidence_.is_legal);
    cut_blindly(shrinker, coarse_parts, coarse_bytes);
    if (shrinker.best().size() > max_drafted_bytes) {
      shrinker.set_obstacle(shrinker.stopped() ? ""
                                               : too_large_to_edit("and no such cut helps here"));
      return;
    }
    for (int round = 0; round < max_rounds && !shrinker.stopped(); ++round) {
      const std::size_t before = shrinker.successes();
      const std::vector<Sample> samples = samples_for(shrinker.best());
      if (const std::optional<Draft> draft = draft_format(samples, LowerBounds::down_to_one)) {
        if (round == 0) {
          look_for_tests(parse_format(draft->print()), samples);
        }
        offer_edits(parse_format(draft->print()), shrinker);
        offer_edits(parse_format(without_relations(*draft).print()), shrinker);
      }
      cut_blindly(shrinker, fine_parts);
      lower_blindly(shrinker);
      if (shrinker.successes() == before) {
        return;
      }
    }
  }

  void shrink_within_examples(Shrinker& shrinker) {
    const std::vector<Sample> samples = samples_for(shrinker.best());
    const std::optional<Draft> draft = draft_format(samples);
    if (!draft) {
      return;
    }
    const Format format = parse_format(draft->print());
    if (look_for_tests(format, samples)) {
      shrink_within_examples(shrinker);
      return;
    }
    std::vector<Instance> examples;
    examples.reserve(samples.size());
    for (const Sample& sample : samples) {
      examples.push_back(read_instance(format, sample.input));
    }
    // Uneven gaps may be the cells of a picture, which printing would destroy.
    const std::string tidy = without_trailing_spaces(replaced(shrinker.best(), "\t", " "));
    if (samples.size() <= many_samples || may_hide_a_count(format, samples) ||
        tidy != without_trailing_spaces(examples.back().print())) {
      return;
    }
    claim::Promises promises(examples);
    shrinker.require([&](const SharedText& text) {
      const std::optional<Instance> instance = try_reading(format, text);
      return instance && promises.are_kept_by(*instance);
    });
    offer_edits(format, shrinker, promises.vocabularies());
    shrinker.require({});
  }

  static void offer_edits(const Format& format, Shrinker& shrinker,
                          std::vector<Vocabulary> vocabularies = {}) {
    if (const std::optional<Instance> best = try_reading(format, shrinker.best())) {
      format::offer_simpler(format, shrinker,
                            {std::move(vocabularies), Spacing(shrinker.best(), best->print())});
    }
  }

  // A generator may always print 100 tests. If they are independent, a few of them are an example
  // too. True if that is new.
  bool look_for_tests(const Format& format, std::span<const Sample> samples) {
    constexpr std::size_t max_single_tests = 2000;
    if (has_tests_ || samples.back().input.size() > max_sample_bytes) {
      return false;
    }
    std::vector<TestList> lists;
    for (std::size_t left = samples.size(); left > 0; --left) {
      std::optional<TestList> list = split_tests(read_instance(format, samples[left - 1].input));
      if (list && list->has_count) {
        lists.push_back(std::move(*list));
      } else if (lists.empty()) {
        return false;
      }
    }
    has_tests_ = are_independent_tests(lists, [&](const std::string& part) {
      return !evidence_.is_legal || evidence_.is_legal(part) ? evidence_.answer_to(part)
                                                             : std::nullopt;
    });
    // The failing input may be a user's file, and is no evidence of what is legal.
    for (const TestList& list : std::span(lists).subspan(has_tests_ ? 1 : lists.size())) {
      const std::size_t singles = std::min(list.tests.size(), max_single_tests / lists.size() + 1);
      for (std::size_t index = 0; index < singles; ++index) {
        short_lists_.push_back(list.part(index, 1));
      }
      // So that a count of 1 does not look like a rule.
      for (std::size_t count = 2; count <= std::min<std::size_t>(list.tests.size(), 3); ++count) {
        short_lists_.push_back(list.part(0, count));
      }
    }
    return has_tests_;
  }

  Evidence evidence_;
  bool has_tests_ = false;
  std::vector<std::string> short_lists_;
};

}  // namespace

std::shared_ptr<InputEditor> drafted_editor(Evidence evidence) {
  return std::make_shared<DraftedEditor>(std::move(evidence));
}

}  // namespace refute::format
