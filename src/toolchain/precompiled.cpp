#include "toolchain/precompiled.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/notice.h"
#include "base/text.h"
#include "process/cores.h"
#include "process/environment.h"
#include "toolchain/native.h"

namespace refute {
namespace {

constexpr std::string_view all_headers = "bits/stdc++.h";

bool skip(std::string_view& text, std::string_view start) {
  text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
  const bool is_there = text.starts_with(start);
  text.remove_prefix(is_there ? start.size() : 0);
  return is_there;
}

std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
  return taken;
}

// With only the source's own folder to search, the compiler lists just the headers that the source
// names. With no folder at all, it would refuse every #include <...>.
bool includes_all_headers(Keeper& keeper, const Toolchain& tools, const Source& source,
                          const std::stop_token& stop) {
  const Words words{tools.compiler, "-M", "-MG", "-nostdinc", "-I.", source.file_name};
  return contains(run_tool(keeper, {words}, stop).output, all_headers);
}

// It takes three or four compilations' time, so it waits for an edit, which shows that more will
// come. All programs share bits/stdc++.h, so that only waits where one core has to do everything.
bool would_pay(const BuildRequest& request, const Words& headers, const std::string& key) {
  if (headers.front() == all_headers && core_count() > 1) {
    return true;
  }
  bool was_wanted_before = request.is_under_test;
  if (request.is_under_test) {
    cached("wanted\n" + key, [&](Keeper& /*keeper*/) {
      was_wanted_before = false;
      return std::vector<fs::path>{};
    });
  }
  return was_wanted_before;
}

}  // namespace

Words leading_headers(std::string_view source) {
  Words headers;
  while (headers.empty() || headers.front() != all_headers) {
    if (skip(source, "/*")) {
      take_until(source, "*/");
    } else if (skip(source, "//")) {
      if (trim_end(take_line(source)).ends_with('\\')) {
        break;
      }
    } else if (skip(source, "#") && skip(source, "include") && skip(source, "<")) {
      const std::string_view name = take_until(source, ">");
      if (name.empty() || name.starts_with('/') || contains(name, "..") || contains(name, "\n")) {
        break;
      }
      headers.emplace_back(name);
    } else {
      break;
    }
  }
  return headers;
}

std::optional<CacheEntry> precompiled_header(const BuildRequest& request, Keeper& source_keeper,
                                             const Executable& executable, const Toolchain& tools,
                                             const fs::path& directory,
                                             const std::stop_token& stop) {
  const Language& language = *executable.language;
  // Only GCC picks one up by itself, and ignores it where it would change the meaning.
  if (!contains(tools.identity, "Free Software Foundation") || language.name != "cpp") {
    return std::nullopt;
  }
  Words headers = leading_headers(executable.source.text);
  if (headers.empty() && includes_all_headers(source_keeper, tools, executable.source, stop)) {
    headers.emplace_back(all_headers);
  }
  if (headers.empty()) {
    return std::nullopt;
  }
  const Words flags =
      Words(language.compile.begin(), std::ranges::find(language.compile, "{built}/{source}")) +
      code_flags(request, language);
  const std::string key = fmt::to_string(fmt::join(
      headers + Words{tools.identity, directory} + flags + library_paths(language.name), "\n"));
  if (!is_cached(key) && !would_pay(request, headers, key)) {
    return std::nullopt;
  }
  // It goes by the first header's name. The others then find their include guards set.
  return cached(key, [&](Keeper& keeper) {
    if (request.kind == BuildKind::judge && headers.front() == all_headers) {
      notice_once(fmt::format("precompiling {}, which later runs reuse", all_headers));
    }
    const fs::path source = keeper.folder() / "all.h";
    const fs::path first = keeper.folder() / headers.front();
    fs::create_directories(first.parent_path());
    write_file(source, fmt::format("#include <{}>\n", fmt::join(headers, ">\n#include <")));
    const Words words = Words{tools.compiler} + flags +
                        Words{"-c", "-x", "c++-header", source, "-o", first.string() + ".gch"};
    // If this fails, the program is compiled without it, and that gives the better message.
    const Compilation compilation = run_listing_inputs(keeper, {words, {}, directory}, stop);
    write_file(first, fmt::format("#include_next <{}>\n", headers.front()));
    return compilation.inputs;
  });
}

}  // namespace refute
