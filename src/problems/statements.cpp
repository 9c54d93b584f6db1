#include "problems/statements.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/notice.h"
#include "base/text.h"
#include "problems/generator.h"
#include "problems/samples.h"

namespace refute {
namespace {

std::string first_line_of(const fs::path& file) {
  const std::string text = fs::is_regular_file(file) ? plain_text(read_file(file)) : "";
  return text.substr(0, text.find('\n'));
}

// Empty unless the line is a heading().
std::string statement_named_in(const std::string& line) {
  std::string name;
  return RE2::FullMatch(line, R"(# Read from (.+) \([0-9a-f]{6}\) *)", &name) ? name : "";
}

// People save the next problem under the same name. What they had for the last one is kept.
void set_aside(const fs::path& path) {
  const fs::path kept = unused_name(path.string() + ".old");
  fs::rename(path, kept);
  notice(
      fmt::format("{} was for another problem, and is now {}", shown_path(path), shown_path(kept)));
}

}  // namespace

NamedStatement::NamedStatement(std::string file_name, std::string_view bytes)
    : name(std::move(file_name)) {
  try {
    parts = statement::parse_statement(bytes);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", name, error.what()));
  }
}

std::string NamedStatement::format() const {
  try {
    return heading() + "\n" + statement::format_of(parts).print();
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", name, error.what()));
  }
}

// The next problem under the same name must not get the last one's limits.
std::string NamedStatement::heading() const {
  std::string contents;
  for (const auto* const section : {&parts.constraints, &parts.input}) {
    for (const statement::Block& block : *section) {
      contents += block.text;
    }
  }
  for (const format::Sample& sample : parts.samples) {
    contents += sample.input;
  }
  return fmt::format("# Read from {} ({:.6})", printable(name), fingerprint(contents));
}

std::string statement_bytes(const fs::path& path) {
  if (path == "-" && isatty(STDIN_FILENO) != 0) {
    notice("paste the statement, then press Ctrl-D");
  }
  return read_file(path, statement::max_statement_bytes);
}

fs::path keep_pasted_statement(const fs::path& program) {
  const std::string bytes = statement_bytes("-");
  const NamedStatement checked("standard input", bytes);
  if (program.empty() || access(program.parent_path().c_str(), W_OK) != 0) {
    return cached_files("statement\n" + bytes, {{"statement.txt", bytes}}).folder / "statement.txt";
  }
  fs::path path = program.parent_path() / (program.stem().string() + "_statement.txt");
  if (is_name_taken(path) && !(fs::is_regular_file(path) && read_file(path) == bytes)) {
    set_aside(path);
  }
  write_file(path, bytes);
  notice("the statement is saved as " + shown_path(path));
  return path;
}

fs::path statement_beside(const fs::path& folder, const fs::path& program, const fs::path& format) {
  std::vector<fs::path> candidates;
  const auto add = [&](const std::string& stem) {
    for (const char* const extension : {".html", ".htm", ".md", ".txt"}) {
      candidates.push_back(folder / (stem + extension));
    }
  };
  add(program.stem().string() + "_statement");
  candidates.push_back(clean_path(folder / statement_named_in(first_line_of(format))));
  add("statement");
  const auto found = std::ranges::find_if(
      candidates, [](const fs::path& path) { return fs::is_regular_file(path); });
  return found == candidates.end() ? fs::path() : *found;
}

bool is_written_by_user(const fs::path& format) {
  return statement_named_in(first_line_of(format)).empty() &&
         format::is_sure(plain_text(read_file(format)));
}

void find_format_of_statement(const fs::path& program, ProblemSetup& setup) {
  if (setup.statement.empty() || !setup.format.empty() || !setup.generator.empty()) {
    return;
  }
  const fs::path file = setup.statement;
  const fs::path folder = setup.directory.empty() ? (program.empty() ? file : program).parent_path()
                                                  : fs::path(setup.directory);
  const NamedStatement stated(file.lexically_relative(folder), statement_bytes(file));
  const fs::path shared = folder / format_file_name;
  const fs::path own = program.empty() ? shared : own_format(program);
  for (const fs::path& path : {own, shared}) {
    if (trim_end(first_line_of(path)) == stated.heading()) {
      notice_once("using the format in " + shown_path(path));
      read_format_file(setup, path, false);
      return;
    }
  }
  const std::string format = stated.format();
  const auto is_outdated = [&](const fs::path& path) {
    return statement_named_in(first_line_of(path)) == stated.name;
  };
  const bool is_shared = !file.stem().string().ends_with("_statement") && !fs::exists(own) &&
                         (is_outdated(shared) || !is_name_taken(shared));
  const fs::path path = is_shared ? shared : own;
  if (is_outdated(path) && !setup.directory.empty()) {
    throw UsageError(fmt::format(
        "{} has changed, but the samples and metadata.yaml beside it are for the old problem; `{}` "
        "starts a new directory",
        shown_path(file), command_line({"init", "DIR", "--statement", shown_path(file)})));
  }
  if (is_outdated(path) && !program.empty() && access(folder.c_str(), W_OK) == 0) {
    set_aside(path);
  }
  const bool is_saved = !program.empty() && !is_name_taken(path);
  if (is_saved) {
    show_and_save(format, stated.name, path);
  } else if (!program.empty()) {
    notice(
        fmt::format("{} is not from this statement, so it is not used; remove it, and the new "
                    "format is saved there",
                    shown_path(path)));
  }
  set_format(setup, format, is_saved ? shown_path(path) : "the format from " + stated.name, false);
}

}  // namespace refute
