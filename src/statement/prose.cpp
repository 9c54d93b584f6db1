// Reads a layout from sentences. A name is a value of the current line if a noun like "integers"
// brings it in, or if that line's text gives its bounds.

#include <algorithm>
#include <utility>

#include "statement/layout.h"

namespace refute::statement {
namespace {

// What the text says from one mention of a line to the next.
struct Passage {
  struct Step {
    const Match* match;
    const Piece* piece;  // The match's first.
    int paragraph;
    int number;
  };

  Formula count;  // Of the lines, if there are several.
  bool is_each_line = false;
  std::vector<Step> steps;
};

std::vector<Passage> passages_of(const std::vector<Phrased>& input) {
  std::vector<Passage> passages(1);
  for (const Phrased& sentence : input) {
    int number = sentence.first_match;
    bool has_just_started = false;  // As in "the next n lines of the input contain".
    for (const Match& match : sentence.matches) {
      // "n lines follow. Each line contains" is about the same lines twice.
      const bool is_each_line = match.action == "each-line";
      if (match.action == "lines" || (match.action == "line" && !has_just_started) ||
          (is_each_line && passages.back().count.empty())) {
        passages.push_back({unbracketed(match.filled()), is_each_line});
        has_just_started = true;
      } else if (match.action != "skip" && !match.action.empty()) {
        has_just_started = false;
      }
      passages.back().steps.push_back(
          {&match, &sentence.sentence.pieces[match.first], sentence.paragraph, number++});
    }
  }
  return passages;
}

bool mentions(const Passage& passage, std::string_view action) {
  return std::ranges::any_of(
      passage.steps, [&](const Passage::Step& step) { return step.match->action == action; });
}

Field field_of(Symbol name) {
  const bool is_indexed = std::erase_if(name.subscripts, is_running_index) > 0;
  return {.written = std::move(name), .is_indexed = is_indexed};
}

// The fields of a formula like `n`, `u_i, v_i` or `k, a_1, ..., a_k`. Empty for any other.
Form listed_fields(const Formula& formula) {
  std::vector<Formula> members = split(unbracketed(formula), ",");
  if (members.size() == 1) {
    members.clear();
    std::ranges::transform(formula, std::back_inserter(members),
                           [](const Symbol& one) { return Formula{one}; });
  }
  const std::optional<Run> run = find_run(members);
  Form fields;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const bool is_array = run && index == run->first;
    const Formula& member = is_array ? run->member : members[index];
    if (member.size() != 1 || !member[0].is_name()) {
      return {};
    }
    fields.push_back(field_of(member[0]));
    if (is_array) {
      fields.back().size = run->indices.count();
      fields.back().first_index = run->indices.first;
      index = run->end - 1;
    }
  }
  return fields;
}

std::string key_of(const Field& field) {
  return spelled(Formula{field.written});
}

// A list may have the name of an earlier single value, as t_i and t.
bool is_among(const Form& fields, const Field& field) {
  return std::ranges::any_of(fields, [&](const Field& other) {
    return key_of(other) == key_of(field) &&
           (!field.is_indexed || other.is_indexed || !other.size.empty() || other.is_text);
  });
}

// Finds the fields of one line.
class PassageReader {
 public:
  PassageReader(const Passage& passage, const Form& earlier, Doubts& doubts)
      : passage_(passage), earlier_(earlier), doubts_(doubts) {
    for (const Passage::Step& step : passage.steps) {
      for (const Formula& formula : step.match->slots) {
        if (has_relation(formula)) {
          note_bounded(formula);
        }
      }
    }
  }

  Form run() {
    for (const Passage::Step& step : passage_.steps) {
      step_ = &step;
      take(*step.match);
    }
    step_ = &passage_.steps.front();
    finish_count();
    if (form_.empty()) {
      std::ranges::for_each(unused_bounded(), [&](const Field& field) { add(field); });
    }
    // The bounds may be in a section of their own.
    if (form_.empty() && !skipped_.empty() && doubts_.choose(2) == 0) {
      std::ranges::for_each(skipped_, [&](const Field& field) { add(field); });
    }
    return std::move(form_);
  }

 private:
  void note_bounded(const Formula& relation) {
    for (const Symbol& symbol : relation) {
      const bool is_new = std::ranges::count(bounded_, key_of(field_of(symbol)), key_of) == 0;
      if (symbol.is_name() && is_new) {
        bounded_.push_back(field_of(symbol));
      }
    }
  }

  bool is_new(const Field& field) const {
    return !is_among(earlier_, field) && std::ranges::count(form_, key_of(field), key_of) == 0;
  }

  Form unused_bounded() const {
    Form unused;
    std::ranges::copy_if(bounded_, std::back_inserter(unused), [&](const Field& field) {
      return is_new(field) && field.written.subscripts.empty() &&
             !is_running_index({field.written});
    });
    return unused;
  }

  void take(const Match& match) {
    const std::string_view action = match.action;
    const std::string& word = step_->piece->text;
    parentheses_ = word == "." ? 0 : parentheses_ + (word == "(" ? 1 : 0) - (word == ")" ? 1 : 0);
    if (parentheses_ > 0 && !form_.empty()) {
      return;
    }
    is_new_sentence_ |= word == "." && !form_.empty();
    // "k, and then k integers"
    const bool counts_by_own_value =
        action == "count" &&
        std::ranges::count(form_, spelled_without_subscripts(match.filled()), key_of) > 0 &&
        !passage_.count.empty();
    const bool starts_list = action == "count" && is_new_sentence_ && !small_number(match.filled());
    const bool may_start = is_listing_ || form_.empty() || counts_by_own_value ||
                           (starts_list && doubts_.choose(2) == 0);
    if (action == "names") {
      std::ranges::for_each(listed_fields(match.filled()),
                            [&](const Field& one) { consider(one); });
    } else if (action == "count" && may_start) {
      // It may be "m = 2n integers". Prose may also say the same count twice.
      const Formula count = unbracketed(split(match.filled(), "==").back());
      if (small_number(count_) != 1 && spelled(count_) != spelled(count)) {
        finish_count();
      }
      count_ = count;
      has_counted_ = true;
      is_listing_ = true;
    } else if (action == "characters") {
      take_length(match.filled());
    } else if (action == "noun" || action == "text") {
      is_listing_ = may_start;
      is_text_next_ = action == "text";
      has_text_ |= is_text_next_ && may_start;
    } else if (action.empty() || action == "qualifier" || action == "length" || action == "aside" ||
               step_->piece->text == ".") {
      is_listing_ = false;
    }
  }

  void take_length(const Formula& length) {
    if (!form_.empty() && form_.back().is_text && form_.back().size.empty()) {
      form_.back().size = length;
    } else if (form_.empty()) {
      count_ = length;
      is_listing_ = has_text_ = counts_characters_ = true;
    }
  }

  void consider(Field field) {
    const bool is_bounded = std::ranges::count(bounded_, key_of(field), key_of) > 0;
    const bool is_awaited = !count_.empty() && (field.is_indexed || small_number(count_));
    const bool is_index = is_running_index({field.written}) && field.written.text != "k" &&
                          !(is_listing_ && (is_bounded || small_number(count_)));
    const bool is_reused = (is_listing_ || !field.size.empty()) &&
                           (field.is_indexed || !passage_.count.empty()) &&
                           std::ranges::count(form_, key_of(field), key_of) == 0 && !count_.empty();
    if (is_index || !(is_new(field) ? is_listing_ || is_bounded || is_awaited : is_reused)) {
      if (!is_index && is_new(field) && !is_among(skipped_, field)) {
        skipped_.push_back(std::move(field));
      }
      return;
    }
    // A name after all the announced ones may only be there to explain them.
    if (has_counted_ && count_.empty() && !is_listing_ &&
        (doubts_.choose(2) == 0) != is_new_sentence_) {
      return;
    }
    field.is_text =
        std::exchange(is_text_next_, is_text_next_ && is_listing_) && field.size.empty();
    const std::optional<int> left = small_number(count_);
    if (!count_.empty() && (!left || (counts_characters_ && left > 2)) &&
        spelled(field.size) != spelled(count_)) {
      field.size = count_;
      field.first_index.clear();
    }
    count_ = left > 1 && field.size.empty() ? number_formula(*left - 1) : Formula{};
    add(std::move(field));
  }

  void add(Field field) {
    if (!field.size.empty()) {
      field.is_text = (counts_characters_ || field.is_text) != (doubts_.choose(2) == 1);
    }
    field.paragraph = step_->paragraph;
    field.match = step_->number;
    field.starts_sentence = std::exchange(is_new_sentence_, false);
    form_.push_back(std::move(field));
  }

  // A name from the bounds, or else the first of these letters that is free.
  Field unnamed(std::string_view letters) const {
    if (const Form unused = unused_bounded(); !unused.empty()) {
      return unused[0];
    }
    const auto named = [](char letter) { return Field{{Symbol::Kind::name, {letter}}}; };
    const auto* const free =
        std::ranges::find_if(letters, [&](char one) { return is_new(named(one)); });
    return named(free == letters.end() ? letters[0] : *free);
  }

  // Adds the values that were counted but not named.
  void finish_count() {
    constexpr int most_scalars = 4;
    const std::optional<int> left = small_number(count_);
    if (left && !form_.empty() && form_.back().is_indexed && form_.back().size.empty() &&
        form_.size() == 1 && unused_bounded().empty()) {
      form_.back().size = number_formula(*left + 1);  // As in "four integers a_i".
    } else if (left && left <= most_scalars && !counts_characters_) {
      for (int made = 0; made < left; ++made) {
        add(unnamed(has_text_ ? "stuvw" : "xyzuvw"));
        form_.back().is_text = has_text_;
      }
    } else if (!count_.empty() || (has_text_ && form_.empty())) {
      Field field = unnamed(has_text_ ? "stuvw" : "abcdefg");
      field.size = count_;
      field.is_text = has_text_;
      add(std::move(field));
    }
    count_.clear();
    counts_characters_ = false;
  }

  const Passage& passage_;
  const Form& earlier_;
  Doubts& doubts_;
  Form bounded_;
  Form form_;
  Form skipped_;  // New names that nothing has brought in.
  const Passage::Step* step_ = nullptr;
  Formula count_;           // Of the values that are announced, and not yet named.
  bool is_listing_ = true;  // Nothing but nouns, names and their bounds has come since a noun.
  bool is_text_next_ = false;
  bool has_text_ = false;
  bool has_counted_ = false;
  bool is_new_sentence_ = false;  // Since the last field.
  int parentheses_ = 0;
  bool counts_characters_ = false;
};

class ProseReader {
 public:
  ProseReader(const std::vector<Form>& queries, Doubts& doubts)
      : queries_(queries), doubts_(doubts) {}

  Layout run(const std::vector<Passage>& passages) {
    bool mentions_tests = false;
    for (const Passage& passage : passages) {
      mentions_tests |= mentions(passage, "tests");
      // What comes before the first line is an introduction, unless it has bounds.
      const bool is_introduction = &passage == passages.data() && passages.size() > 1;
      if (!passage.steps.empty() &&
          (!is_introduction || (mentions(passage, "formula") && doubts_.choose(2) == 0))) {
        add_lines(passage);
      }
    }
    if (!queries_.empty()) {
      use_query_forms();
    }
    // The tests are the block that follows the first line.
    std::ranges::reverse(blocks_);
    for (const RepeatedBlock& block : blocks_) {
      if (block.first_line > 1 && block.first_line < lines_.size() && doubts_.choose(2) == 0) {
        const auto first = lines_.begin() + static_cast<int>(block.first_line);
        *first = {.body = {first, lines_.end()}, .count = block.count};
        lines_.erase(first + 1, lines_.end());
      }
    }
    if (lines_.size() > 1 && lines_[0].forms.size() == 1 && lines_[0].forms[0].size() == 1) {
      repeat_tests(mentions_tests);
    }
    return std::move(lines_);
  }

 private:
  // The text has spoken of a first line again, so the lines from there on repeat.
  struct RepeatedBlock {
    std::size_t first_line;
    Formula count;
  };

  void add_lines(const Passage& passage) {
    constexpr int most_unnamed = 3;
    Form form = PassageReader(passage, declared_, doubts_).run();
    const bool is_described = !form.empty();
    for (int left = is_described ? 0 : doubts_.choose(most_unnamed + 1); left > 0; --left) {
      form.push_back({.written = {Symbol::Kind::name, {"zyx"[left - 1]}},
                      .paragraph = passage.steps[0].paragraph,
                      .match = passage.steps[0].number});
    }
    if (form.empty()) {
      bare_count_ = passage.count.empty() ? bare_count_ : passage.count;
      return;
    }
    Formula count = passage.count;
    if (count.empty() && !sizes_.empty()) {
      const bool is_likely =
          form[0].is_indexed && form[0].size.empty() && (passage.is_each_line || form.size() > 1);
      count = (doubts_.choose(2) == 0) == is_likely ? any_size() : Formula{};
    }
    if (mentions(passage, "first") && !lines_.empty() && !sizes_.empty()) {
      blocks_.push_back({lines_.size(), sizes_.back()});
    }
    reconsider_lone_field(form, count);
    for (const Field& field : form) {
      declared_.push_back(field);
      declared_.back().is_indexed |= !count.empty();
      if (count.empty() && field.size.empty() && !field.is_text) {
        sizes_.push_back({field.written});
      }
    }
    bare_count_.clear();
    if (count.empty()) {
      std::ranges::move(lines_of(form, true), std::back_inserter(lines_));
    } else if (small_number(count) == std::ssize(form) && doubts_.choose(2) == 0) {
      // "The next two lines contain s and t."
      std::ranges::transform(form, std::back_inserter(lines_),
                             [](const Field& one) { return Line{{{one}}}; });
    } else {
      lines_.push_back({.body = lines_of(form, false), .count = count});
    }
  }

  // A new sentence may go on to the next line without saying so.
  Layout lines_of(const Form& form, bool is_likely) {
    Layout lines;
    for (const Field& field : form) {
      if (lines.empty() || (field.starts_sentence && (doubts_.choose(2) == 0) == is_likely)) {
        lines.push_back({{Form{}}});
      }
      lines.back().forms[0].push_back(field);
    }
    return lines;
  }

  // One of the numbers so far, the latest first; or one less, or twice as much.
  Formula any_size() {
    const int count = std::min(4, static_cast<int>(sizes_.size()));
    const int choice = doubts_.choose(3 * count);
    const Formula& size = sizes_.end()[-1 - choice % count];
    return choice / count == 2 ? number_formula(2) + size : plus(size, -(choice / count));
  }

  // Prose is loose about whether a line holds one element, or all of them.
  void reconsider_lone_field(Form& form, const Formula& count) {
    Field& field = form[0];
    if (form.size() > 1 || sizes_.empty() || field.is_text) {
      return;
    }
    if (!field.size.empty()) {
      if (spelled(field.size) == spelled(count) && doubts_.choose(2) == 1) {
        field.size.clear();
      }
    } else if ((doubts_.choose(2) == 1) != (field.is_indexed && count.empty())) {
      field.size = any_size();
    }
  }

  // They belong to the last lines, whose own text may have named some of their values.
  void use_query_forms() {
    if (doubts_.choose(2) == 1) {
      return;
    }
    while (bare_count_.empty() && !lines_.empty()) {
      bare_count_ = lines_.back().count;
      lines_.pop_back();
    }
    if (!bare_count_.empty()) {
      lines_.push_back({.body = {{queries_}}, .count = bare_count_});
    }
  }

  void repeat_tests(bool is_mentioned) {
    const Formula count{lines_[0].forms[0][0].written};
    if (lines_.size() == 2 && spelled(lines_[1].count) == spelled(count)) {
      lines_[1].repeats_tests = is_mentioned;
    } else if (is_mentioned != (doubts_.choose(2) == 1)) {
      Layout test(lines_.begin() + 1, lines_.end());
      if (spelled(test[0].count) == spelled(count)) {
        test[0] = Line(test[0].body[0]);
      }
      lines_ = {lines_[0], {.body = std::move(test), .count = count, .repeats_tests = true}};
    }
  }

  const std::vector<Form>& queries_;
  Doubts& doubts_;
  Layout lines_;
  std::vector<RepeatedBlock> blocks_;
  Form declared_;
  std::vector<Formula> sizes_;
  Formula bare_count_;  // Of the last lines, if nothing is said of their values.
};

}  // namespace

Layout layout_of_prose(const std::vector<Phrased>& input, const std::vector<Form>& queries,
                       Doubts& doubts) {
  return ProseReader(queries, doubts).run(passages_of(input));
}

}  // namespace refute::statement
