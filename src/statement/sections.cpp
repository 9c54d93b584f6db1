// Sorts a statement's blocks by their headings, and reads the limits and how answers are judged.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "statement/phrases.h"
#include "statement/statement.h"

namespace refute::statement {
namespace {

constexpr std::size_t max_prose_bytes = 200'000;
constexpr std::size_t max_samples = 100;

// The action of a block that is a heading and nothing else. Otherwise empty.
std::string_view heading_in(const Block& block) {
  constexpr std::size_t max_heading_bytes = 60;
  if (block.is_preformatted || block.text.size() > max_heading_bytes ||
      contains(block.text, {&math_start, 1})) {
    return "";
  }
  const std::vector<Sentence> sentences = sentences_of(block.text);
  const std::vector<Match> matches =
      sentences.size() == 1 ? find_phrases(sentences[0], Topic::heading) : std::vector<Match>{};
  return matches.size() == 1 ? matches[0].action : "";
}

// In copied text, nothing but its looks tells a line of a layout from prose.
bool is_diagram_line(const std::string& line) {
  const std::vector<Sentence> sentences = sentences_of(line);
  return sentences.size() == 1 && std::ranges::all_of(sentences[0].pieces, [](const Piece& piece) {
           return piece.kind == Piece::Kind::formula ? !has_relation(piece.formula)
                                                     : piece.text == ":" || piece.text == "a";
         });
}

std::string sample_text(std::string text) {
  std::erase_if(text, [](char byte) { return byte >= math_start && byte <= code_end; });
  // Some converters to Markdown leave these in.
  text = replaced(replaced(replaced(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&");
  text.erase(0, text.find_first_not_of('\n'));
  return without_trailing_spaces(text) + "\n";
}

class Sorter {
 public:
  explicit Sorter(const Document& document) : document_(document) {}

  Statement run() {
    std::vector<std::string_view> headings;
    std::ranges::transform(document_.blocks, std::back_inserter(headings), heading_in);
    // A page's menus and its footer may have the word "Problem" too.
    const auto last_input = std::find(headings.rbegin(), headings.rend(), "input").base();
    for (auto heading = headings.begin(); heading != headings.end(); ++heading) {
      if (heading->empty()) {
        add(document_.blocks[heading - headings.begin()]);
      } else {
        start_section(*heading == "story" && heading >= last_input && !inputs_.empty() ? "samples"
                                                                                       : *heading);
      }
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      statement_.samples.push_back(
          {sample_text(inputs_[index]), outputs_.size() == inputs_.size()
                                            ? std::optional(sample_text(outputs_[index]))
                                            : std::nullopt});
    }
    return std::move(statement_);
  }

  // What comes before the story, or all of the story if that has no heading.
  std::vector<Block> header;

 private:
  void start_section(std::string_view heading) {
    // An example that comes before the input is described belongs to the story.
    const bool is_early =
        statement_.input.empty() && statement_.constraints.empty() && !statement_.is_interactive;
    if (heading == "ignored" || (heading == "samples" && is_early)) {
      return;
    }
    // That was a line of Codeforces' header, and no section.
    if (heading == "standard-stream") {
      section_ = "story";
      return;
    }
    // A page may have the statement in two languages, and English comes last.
    if (heading == "story") {
      if (statement_.input.empty()) {
        std::ranges::move(statement_.story, std::back_inserter(header));
      }
      statement_ = {.is_interactive = statement_.is_interactive};
      inputs_.clear();
      outputs_.clear();
      has_reached_samples_ = false;
    }
    statement_.is_interactive |= heading == "interaction";
    has_reached_samples_ |= heading.starts_with("sample");
    section_ = has_reached_samples_ && (heading == "input" || heading == "output")
                   ? fmt::format("sample-{}", heading)
                   : std::string(heading);
    is_sample_open_ = false;
  }

  void add(const Block& block) {
    if (section_ == "sample-input" || section_ == "sample-output") {
      add_to_sample(block, section_ == "sample-input" ? inputs_ : outputs_);
      return;
    }
    if (section_ == "samples" || (section_ == "note" && has_reached_samples_)) {
      add_note(block);
      return;
    }
    prose_bytes_ += block.text.size() + 1;
    if (prose_bytes_ > max_prose_bytes) {
      throw UsageError(fmt::format("it has over {} bytes of text besides its samples",
                                   with_commas(max_prose_bytes)));
    }
    std::vector<Block>& blocks = section_ == "input"         ? statement_.input
                                 : section_ == "output"      ? statement_.output
                                 : section_ == "constraints" ? statement_.constraints
                                 : section_ == "subtasks"    ? subtasks_
                                                             : statement_.story;
    if (document_.is_copied_text && section_ == "input" && is_diagram_line(block.text)) {
      if (blocks.empty() || !blocks.back().is_preformatted) {
        blocks.push_back({.is_preformatted = true});
      }
      blocks.back().text += block.text + "\n";
    } else if (!trim_end(block.text).empty()) {
      blocks.push_back(block);
    }
  }

  void add_note(const Block& block) {
    constexpr std::size_t max_note_bytes = 20'000;
    note_bytes_ += block.is_preformatted ? 0 : block.text.size();
    if (!block.is_preformatted && note_bytes_ <= max_note_bytes) {
      statement_.notes.push_back(block);
    }
  }

  // In copied text, a blank line or a sentence ends an output, since its explanation follows.
  void add_to_sample(const Block& block, std::vector<std::string>& texts) {
    static const RE2 explanation(
        R"(^$|[^\x00-\x7f]|[A-Za-z]{2},? [a-z]+ .*[a-z]{2}|[a-z] \S+[.:]$)");
    const bool ends_copied_output =
        &texts == &outputs_ && is_sample_open_ && RE2::PartialMatch(block.text, explanation) &&
        (block.text.empty() ||
         !RE2::PartialMatch(std::string(trim_end(texts.back())), explanation));
    if (document_.is_copied_text ? ends_copied_output : is_sample_open_) {
      section_ = "samples";
      add_note(block);
    } else if (document_.is_copied_text || block.is_preformatted) {
      if (!std::exchange(is_sample_open_, true)) {
        texts.emplace_back();
      }
      texts.back() += block.text + "\n";
    }
    if (texts.size() > max_samples ||
        (!texts.empty() && texts.back().size() > format::max_sample_bytes)) {
      throw UsageError(fmt::format("it may have {} samples of 1 MB at most", max_samples));
    }
  }

  const Document& document_;
  Statement statement_;
  std::vector<Block> subtasks_;  // Their constraints hold for some tests only.
  std::vector<std::string> inputs_;
  std::vector<std::string> outputs_;
  std::string section_ = "story";
  bool has_reached_samples_ = false;
  bool is_sample_open_ = false;
  std::size_t prose_bytes_ = 0;
  std::size_t note_bytes_ = 0;
};

// As in 10^{-6}, 1e-6 or 0.001. Otherwise 0.
double tolerance_in(const Formula& formula) {
  static const RE2 power_of_ten(R"((?:10\^\(-|1e-|\b10-)(\d\d?)\)?$)");
  const std::string text = spelled(formula);
  std::string digits;
  if (RE2::PartialMatch(text, power_of_ten, &digits)) {
    return std::pow(10.0, -parse_number<int>(digits).value_or(0));
  }
  return text.starts_with("0.0") ? parse_number<double>(text).value_or(0) : 0;
}

// Each line is one number or a verdict. The story may still speak of many ways to get there.
bool has_plain_answers(const Statement& statement) {
  static const RE2 plain(R"((?i)((-?[1-9]\d{0,18}|0|yes|no|(im)?possible)\n)+)");
  return !statement.samples.empty() &&
         std::ranges::all_of(statement.samples, [](const format::Sample& sample) {
           return sample.answer && RE2::FullMatch(*sample.answer, plain);
         });
}

class SettingsReader {
 public:
  explicit SettingsReader(Statement& statement) : statement_(statement) {}

  void read(const std::vector<Block>& blocks, bool is_about_answers) {
    for (const Block& block : blocks) {
      for (const Sentence& sentence : sentences_of(block.text)) {
        for (const Topic topic : {Topic::settings, Topic::constructions}) {
          for (const Match& match : find_phrases(sentence, topic)) {
            take(match, is_about_answers);
          }
        }
        for (const Piece& piece : sentence.pieces) {
          if (mentions_error_ && statement_.tolerance == 0) {
            statement_.tolerance = tolerance_in(piece.formula);
          }
        }
      }
    }
  }

  void finish() {
    // The other answer may only differ in its last digits, or in capitals.
    const bool has_other_answer =
        has_other_answer_ && statement_.tolerance == 0 && !statement_.ignores_case;
    const bool is_constructive = has_witness_ && !has_tie_break_ && statement_.tolerance == 0;
    statement_.allows_many_answers |= (has_many_answers_ || has_other_answer || is_constructive) &&
                                      !is_unique_ && !has_plain_answers(statement_);
  }

 private:
  void take(const Match& match, bool is_about_answers) {
    const std::string_view action = match.action;
    const double number =
        match.slots.empty() ? 0 : parse_number<double>(spelled(match.slots[0])).value_or(0);
    const double amount = number * parse_number<double>(match.argument).value_or(0);
    has_limits_ |= action == "limits";
    if (action == "seconds" && has_limits_ && statement_.seconds == 0 && amount <= 1000) {
      statement_.seconds = amount;
    } else if (action == "megabytes" && has_limits_ && statement_.memory_mb == 0 && amount <= 1e5) {
      statement_.memory_mb = static_cast<int>(amount);
    } else if (action == "judge" && statement_.judge.empty()) {
      statement_.judge = match.argument;
    }
    statement_.is_interactive |= action == "interactive";
    statement_.allows_many_answers |=
        action == "checker" ||
        (is_about_answers && (action == "many-answers" || action == "any-answer"));
    has_many_answers_ |= action == "many-answers";
    has_witness_ |= is_about_answers && action == "witness";
    has_tie_break_ |= action == "tie-break" || action == "unique";
    is_unique_ |= is_about_answers && action == "unique";
    has_other_answer_ |= action == "other-answer";
    statement_.ignores_case |= is_about_answers && action == "any-case";
    mentions_error_ |= is_about_answers && action == "error";
  }

  Statement& statement_;
  bool has_limits_ = false;  // Their label has come, so a number of seconds is one.
  bool mentions_error_ = false;
  bool has_many_answers_ = false;
  bool has_other_answer_ = false;
  bool has_witness_ = false;
  bool has_tie_break_ = false;
  bool is_unique_ = false;
};

// The line above the limits.
std::string title_in(const std::vector<Block>& header) {
  const auto is_limits = [](const Block& block) {
    return std::ranges::any_of(sentences_of(block.text), [](const Sentence& sentence) {
      return std::ranges::count(find_phrases(sentence, Topic::settings), "limits", &Match::action) >
             0;
    });
  };
  const auto limits = std::ranges::find_if(header, is_limits);
  return limits == header.begin() || limits == header.end() ? "" : limits[-1].text;
}

}  // namespace

Statement parse_statement(std::string_view bytes) {
  const Document document = read_markup(bytes);
  Sorter sorter(document);
  Statement statement = sorter.run();
  SettingsReader settings(statement);
  settings.read(sorter.header, false);
  settings.read(statement.story, false);
  settings.read(statement.input, false);
  settings.read(statement.output, true);
  settings.read(statement.notes, false);
  settings.finish();
  if (statement.input.empty() && statement.constraints.empty() && !statement.is_interactive) {
    throw UsageError(
        "this is no statement that refute can read: it has no section headed Input or "
        "Constraints. Save the problem's page, or copy all its text");
  }
  // Codeforces has the same title on every page.
  const bool has_title = !document.title.empty() && !document.title.starts_with("Problem - ");
  const std::string title = has_title
                                ? document.title
                                : title_in(sorter.header.empty() ? statement.story : sorter.header);
  statement.title = excerpt(fmt::to_string(fmt::join(split_tokens(title), " ")), 100);
  statement.may_have_lost_exponents =
      document.is_copied_text && std::ranges::none_of(document.blocks, [](const Block& block) {
        static const RE2 exponent(R"(10 ?\^|10[⁰¹²³⁴-⁹])");
        return RE2::PartialMatch(block.text, exponent);
      });
  return statement;
}

}  // namespace refute::statement
