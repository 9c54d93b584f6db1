#include "engine/fix/outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/text.h"
#include "engine/fix/warm_javac.h"
#include "toolchain/toolchain.h"

namespace refute::fix {
namespace {

constexpr auto kind_names = std::to_array<std::string_view>(
    {"number", "text",   "name",   "word",  "member",     "index",    "call",      "group",
     "unary",  "binary", "assign", "macro", "expression", "variable", "statement", "declaration",
     "branch", "loop",   "jump",   "block", "function",   "warning",  "other"});

Node parse_node(std::string_view line) {
  const auto offset = [&] { return parse_number<std::size_t>(take_token(line)).value_or(0); };
  Node node;
  node.kind = static_cast<Kind>(
      std::find(kind_names.begin(), kind_names.end() - 1, take_token(line)) - kind_names.begin());
  node.begin = offset();
  node.end = offset();
  node.flags = take_token(line);
  node.type = replaced(trim(line), "const ", "");
  return node;
}

// What follows from the parent in every language.
void inherit_flags(Node& node, const Node& parent, std::string_view source) {
  const std::string_view outer = source.substr(parent.begin, parent.end - parent.begin);
  const bool is_stepped =
      parent.kind == Kind::unary &&
      (outer.starts_with("++") || outer.starts_with("--") || outer.ends_with("++") ||
       outer.ends_with("--") || outer.starts_with("&"));
  if (is_stepped || (parent.kind == Kind::assign && node.begin == parent.begin)) {
    node.flags += static_cast<char>(Flag::target);
  }
  if (parent.has(Flag::constant)) {
    node.flags += static_cast<char>(Flag::constant);
  }
}

Words libclang_flags(const BuildRequest& request, const Language& language) {
  Words flags{"-Wall", "-Wno-unused", "-Wno-sign-compare", "-iquote" + request.folder().string()};
  for (const fs::path& folder : request.library_folders) {
    flags.push_back("-idirafter" + folder.string());
  }
  for (const std::string& flag :
       request.judge->rules_for(language.name).compile_flags + request.options.flags) {
    if (flag.starts_with("-std=")) {
      // Older versions know the standards of 2023 only by their working names.
      flags.push_back(replaced(replaced(flag, "++23", "++2b"), "23", "2x"));
    } else if (flag.starts_with("-I") && flag.size() > 2) {
      flags.push_back("-I" + (fs::path(request.options.flags_folder) / flag.substr(2)).string());
    } else if ((flag.starts_with("-D") || flag.starts_with("-U")) && flag.size() > 2) {
      flags.push_back(flag);
    }
  }
  return flags;
}

// The headers are precompiled, which costs less than parsing them once with their functions.
ProcessResult run_libclang(Keeper& keeper, const std::string& file, const Words& headers,
                           const Words& flags) {
  const fs::path program = helper_path("c_outline");
  if (!fs::exists(program)) {
    throw MissingTool(
        "this refute was built without libclang, which parses C and C++ for `fix`; on Debian: "
        "apt-get install libclang-dev, and build refute again");
  }
  if (headers.empty()) {
    return run_tool(keeper, {Words{program, file} + flags});
  }
  // It refers to its source by path, so that has an entry of its own.
  const std::string includes = fmt::format("#include <{}>\n", fmt::join(headers, ">\n#include <"));
  const CacheEntry source = cached_files(includes, {{"all.hpp", includes}});
  Words shared = flags;
  std::erase_if(shared, [](const std::string& flag) { return flag.starts_with("-iquote"); });
  const Words command = Words{program, source.folder / "all.hpp"} + shared;
  const CacheEntry precompiled = cached(fmt::to_string(fmt::join(command, "\n")), [&](Keeper& own) {
    const std::string listed = run_tool(own, {command}).output;
    const std::vector<std::string_view> included = split_lines(listed);
    std::vector<fs::path> inputs(included.begin(), included.end());
    inputs.push_back(program);
    return inputs;
  });
  const fs::path result = precompiled.folder / "all.pch";
  return run_tool(keeper, {Words{program, file} + flags +
                           (fs::exists(result) ? Words{"-include-pch", result} : Words{})});
}

}  // namespace

const Node* Node::enclosing(Kind wanted) const {
  return parent == nullptr || parent->kind == wanted ? parent : parent->enclosing(wanted);
}

const Node& Node::statement() const {
  return is_expression() || kind == Kind::variable ? parent->statement() : *this;
}

std::vector<const Node*> Node::descendants() const {
  std::vector<const Node*> all{this};
  for (std::size_t next = 0; next < all.size(); ++next) {
    const Node& node = *all[next];
    all.insert(all.end(), node.children.begin(), node.children.end());
  }
  std::ranges::stable_sort(all, {}, &Node::begin);
  return all;
}

std::optional<Syntax> syntax_of(const Language& language) {
  if (language.is_native()) {
    return language.name == "c" ? Syntax::c : Syntax::cpp;
  }
  if (language.is_python()) {
    return Syntax::python;
  }
  return language.hosting == Hosting::java ? std::optional(Syntax::java) : std::nullopt;
}

Outline::Outline(std::string source, Syntax syntax, std::string_view printed)
    : source_(std::move(source)), syntax_(syntax), line_starts_{0} {
  for (std::size_t at = 0; (at = source_.find('\n', at) + 1) != 0;) {
    line_starts_.push_back(at);
  }
  std::vector<Node*> path{&nodes_.emplace_back(Node{.end = source_.size(), .flags = "s"})};
  for (std::string_view line : split_lines(printed)) {
    const auto depth = parse_number<std::size_t>(take_token(line)).value_or(0);
    Node node = parse_node(line);
    if (depth > 0 && node.begin <= node.end && node.end <= source_.size()) {
      path.resize(std::min(depth, path.size()));
      node.parent = path.back();
      inherit_flags(node, *path.back(), source_);
      path.back()->children.push_back(&nodes_.emplace_back(std::move(node)));
      path.push_back(&nodes_.back());
    }
  }
  for (Node& node : nodes_) {
    std::ranges::stable_sort(node.children, {}, &Node::begin);
  }
}

std::string Outline::text(std::size_t begin, std::size_t end) const {
  return begin < end ? source_.substr(begin, end - begin) : "";
}

int Outline::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::unique_ptr<Outline> outline_of(const std::string& source, const BuildRequest& request) {
  const Language& language = choose_language(request.path, request.options);
  const std::string file = prepare_source(source, language).file_name;
  Keeper keeper;
  keeper.reset_folder({{file, source}});
  ProcessResult result;
  if (language.is_native()) {
    result = run_libclang(keeper, file, language.name == "cpp" ? leading_headers(source) : Words{},
                          libclang_flags(request, language));
  } else if (language.is_python()) {
    result = run_tool(keeper, {{find_toolchain(language, request.options).interpreter, "-W",
                                "ignore", helper_path("python_outline.py"), file}});
  } else {
    result = with_warm_javac(request).warm_compiler({"outline", keeper.folder() / file});
  }
  if (!result.succeeded()) {
    throw std::runtime_error(
        fmt::format("cannot parse {}:\n{}", shown_path(request.path), complaint_of(result)));
  }
  return std::make_unique<Outline>(source, syntax_of(language).value(), result.output);
}

}  // namespace refute::fix
