#include "problems/setup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "format/draft/draft.h"
#include "format/make/recipe.h"
#include "format/parse.h"
#include "statement/statement.h"

namespace refute {
namespace {

template <class Visit>
void visit_fields(ProblemSetup& setup, Visit visit) {
  visit("problem", setup.builtin);
  visit("dir", setup.directory);
  visit("gen", setup.generator);
  visit("gen-arguments", setup.generator_arguments);
  visit("ref", setup.reference);
  visit("more-refs", setup.more_references);
  visit("format", setup.format);
  visit("draft", setup.format_is_draft);
  visit("samples", setup.samples);
  visit("samples-of", setup.samples_of);
  visit("statement", setup.statement);
  visit("input-file", setup.files.input);
  visit("output-file", setup.files.output);
  visit("validator", setup.validator);
  visit("legalizer", setup.legalizer);
  visit("checker", setup.checker);
  visit("interactor", setup.interactor);
  visit("testlib", setup.testlib);
  visit("include", setup.include_flags);
  visit("judge", setup.judge);
  visit("ignore-case", setup.ignore_case);
  visit("compare", setup.compare);
  visit("tolerance", setup.tolerance);
  visit("kattis", setup.kattis);
  visit("jury-time-limit", setup.jury_seconds);
}

template <class Visit>
void visit_fields(ProgramSetup& setup, Visit visit) {
  visit("program", setup.path);
  visit("mistake", setup.mistake);
  visit("sanitize", setup.sanitize);
  visit("lang", setup.options.language);
  visit("compiler", setup.options.compiler);
  visit("interpreter", setup.options.interpreter);
  visit("flags", setup.options.flags);
  visit("flags-folder", setup.options.flags_folder);
  visit("run-flags", setup.options.run_flags);
  visit("time-limit", setup.options.seconds);
  visit("memory-limit", setup.options.memory_mb);
  visit("stack-limit", setup.options.stack_mb);
  visit("output-limit", setup.options.output_mb);
}

template <class Value>
std::string field_text(const Value& value) {
  if constexpr (std::is_same_v<Value, Words>) {
    return fmt::to_string(fmt::join(value, "\n"));
  } else {
    return fmt::to_string(value);
  }
}

template <class Value>
Value field_value(std::string_view name, const std::string& text) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return text;
  } else if constexpr (std::is_same_v<Value, bool>) {
    return text == "true";
  } else if constexpr (std::is_same_v<Value, Words>) {
    const std::vector<std::string_view> words = split_lines(text);
    return {words.begin(), words.end()};
  } else {
    if (const auto number = parse_number<Value>(text)) {
      return *number;
    }
    throw UsageError(fmt::format("the stored {} is not a number: {}", name, excerpt(text)));
  }
}

// The format language knows a little TeX, and the reader of statements all that they use.
format::Format parse_with_tex(std::string_view source, const std::string& name) {
  try {
    return format::parse_format(source, name);
  } catch (const UsageError&) {
    const std::string plain = statement::without_tex(plain_text(source));
    if (plain == plain_text(source)) {
      throw;
    }
    return format::parse_format(plain, name);
  }
}

}  // namespace

bool ProblemSetup::names_problem() const {
  return !builtin.empty() || !user_problem_fields(*this).empty();
}

std::vector<std::string*> ProblemSetup::paths() {
  std::vector<std::string*> given{&directory,  &generator,  &reference, &validator,
                                  &checker,    &interactor, &testlib,   &samples,
                                  &samples_of, &statement,  &legalizer};
  std::erase_if(given, [](const std::string* path) { return path->empty(); });
  for (std::string& path : more_references) {
    given.push_back(&path);
  }
  return given;
}

std::string ProgramSetup::name() const {
  if (!path.empty()) {
    return fs::path(path).filename();
  }
  return mistake.empty() ? "the optimized solution" : "mistake " + mistake;
}

void set_format(ProblemSetup& setup, std::string_view source, const std::string& name,
                bool has_generator) {
  const format::Format parsed = parse_with_tex(source, name);
  if (parsed.ambiguity) {
    throw UsageError(parsed.complaint(parsed.ambiguity->position, parsed.ambiguity->message));
  }
  // A format that no input fits is refused here, where the message can show the user's own text.
  if (!has_generator) {
    format::make_input(parsed, {.size = 4});
  }
  setup.format = parsed.one_line;
  setup.format_is_draft = !format::is_sure(parsed.source);
  if (const Words unread = format::read_draft(parsed.source).unread; !unread.empty()) {
    notice_once(
        fmt::format("{} has no rule for this, so its inputs may be illegal:\n\n  {}\n\nWrite a "
                    "rule or a --legalizer for each, and then delete its \"{}\" line",
                    parsed.name, fmt::join(unread, "\n  "), format::unread_mark));
  }
  setup.format_source = parsed.source;
  setup.format_name = parsed.name;
}

void read_format_file(ProblemSetup& setup, const fs::path& path, bool has_generator) {
  set_format(setup, read_file(path, 2 * format::max_source_bytes), shown_path(path), has_generator);
}

const Judge& chosen_judge(const ProblemSetup& setup, const Judge& usual) {
  return setup.judge.empty() ? usual : judge_named(setup.judge);
}

Comparison chosen_comparison(const ProblemSetup& setup, const Comparison& usual) {
  Comparison comparison = setup.kattis ? judge_named(kattis_judge).comparison : usual;
  if (setup.tolerance > 0) {
    comparison.mode = Comparison::Mode::floats;
    comparison.tolerance = setup.tolerance;
    comparison.relative_tolerance.reset();
  }
  if (!setup.compare.empty()) {
    comparison.mode = comparison_mode(setup.compare);
    comparison.ignore_case = false;
  }
  comparison.ignore_case = comparison.ignore_case || setup.ignore_case;
  return comparison;
}

template <class AnySetup>
Fields fields_of(AnySetup setup) {
  Fields fields;
  visit_fields(setup, [&]<class Value>(const char* name, const Value& value) {
    if (value != Value{}) {
      fields[name] = field_text(value);
    }
  });
  return fields;
}
template Fields fields_of(ProblemSetup);
template Fields fields_of(ProgramSetup);

Fields user_problem_fields(const ProblemSetup& setup) {
  Fields fields = fields_of(setup);
  for (const char* common :
       {"problem", "include", "judge", "compare", "tolerance", "ignore-case"}) {
    fields.erase(common);
  }
  return fields;
}

template <class AnySetup>
void apply_fields(const Fields& fields, AnySetup& setup) {
  visit_fields(setup, [&]<class Value>(const char* name, Value& value) {
    if (const auto field = fields.find(name); field != fields.end()) {
      value = field_value<Value>(name, field->second);
    }
  });
}
template void apply_fields(const Fields&, ProblemSetup&);
template void apply_fields(const Fields&, ProgramSetup&);

std::string program_id(ProgramSetup setup, std::string contents) {
  setup.path.clear();
  setup.options.flags_folder.clear();
  for (const auto& [name, value] : fields_of(setup)) {
    contents += fmt::format("\n{}={}", name, value);
  }
  return fingerprint(contents).substr(0, 16);
}

std::string replay_from_seed(const std::string& seed, const Setup& setup) {
  Fields fields = fields_of(setup.program);
  // The seed of a user's problem holds that problem's flags.
  if (!setup.problem.builtin.empty()) {
    fields.merge(fields_of(setup.problem));
  }
  Words words{"replay", seed};
  for (const auto& [name, value] : fields) {
    if (name == "program") {
      words.push_back(value);
    } else if (name != "problem" && name != "include" && name != "flags-folder") {
      words.push_back(
          fmt::format("--{}={}", name, replaced(replaced(value, " ", "\\ "), "\n", " ")));
    }
  }
  return command_line(words);
}

std::string percent_encoded(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (std::isalnum(byte) != 0 ||
        std::string_view("/._-+").find(static_cast<char>(byte)) != std::string_view::npos) {
      text += static_cast<char>(byte);
    } else {
      text += fmt::format("%{:02X}", byte);
    }
  }
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      bytes += static_cast<char>(byte);
      at += 2;
    } else {
      bytes += text[at];
    }
  }
  return bytes;
}

}  // namespace refute
