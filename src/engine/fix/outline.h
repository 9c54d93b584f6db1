#pragma once

// A source's syntax tree, in terms that C, C++, Java and Python share. Each language's own parser
// prints it from runtime/outline/, a node on each line, parents first:
//
//   DEPTH KIND BEGIN END FLAGS TYPE
//
// BEGIN and END count bytes. A type is int, long, real, char or bool, or else as the language
// spells it. A warning has its message there.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/executable.h"

namespace refute::fix {

enum class Kind : std::uint8_t {
  number,
  text,
  name,  // Of a variable, where it is used.
  word,  // Of a function or a member, or a keyword such as `true`.
  member,
  index,
  call,
  group,  // Parentheses.
  unary,
  binary,  // In Python, it may be a chain.
  assign,
  macro,
  expression,  // Any other.
  variable,    // Its name, where it is declared.
  statement,   // An expression and its semicolon.
  declaration,
  branch,
  loop,
  jump,
  block,
  function,
  warning,
  other,
};

enum class Flag : char {
  condition = 'c',
  target = 't',  // It is assigned to.
  declares = 'd',
  scope = 's',
  constant = 'k',  // The compiler needs its value, or it is part of such a node.
  dimension = 'a',
};

struct Node {
  Kind kind = Kind::other;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string flags;
  std::string type;
  const Node* parent = nullptr;
  std::vector<const Node*> children;  // From left to right.

  bool has(Flag flag) const { return flags.find(static_cast<char>(flag)) != std::string::npos; }
  bool is_expression() const { return kind <= Kind::expression; }
  bool is_integer() const { return type == "int" || type == "long" || type == "char"; }
  bool is_number() const { return is_integer() || type == "real"; }
  bool holds(const Node& other) const { return begin <= other.begin && other.end <= end; }
  // The nearest above it, or null.
  const Node* enclosing(Kind wanted) const;
  // The nearest that is no expression, from itself upwards.
  const Node& statement() const;
  // Itself and all below it.
  std::vector<const Node*> descendants() const;
};

enum class Syntax : std::uint8_t { c, cpp, java, python };

// Nothing if `refute fix` does not know the language.
std::optional<Syntax> syntax_of(const Language& language);

class Outline {
 public:
  // `printed` may be empty, and then so is the tree.
  Outline(std::string source, Syntax syntax, std::string_view printed = "");
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  const std::string& source() const { return source_; }
  Syntax syntax() const { return syntax_; }
  const Node& root() const { return nodes_.front(); }
  const std::deque<Node>& nodes() const { return nodes_; }

  std::string text(const Node& node) const { return text(node.begin, node.end); }
  std::string text(std::size_t begin, std::size_t end) const;
  int line_of(std::size_t offset) const;
  std::size_t line_start(std::size_t offset) const { return line_starts_[line_of(offset) - 1]; }

 private:
  std::string source_;
  Syntax syntax_;
  std::deque<Node> nodes_;
  std::vector<std::size_t> line_starts_;
};

// Runs the parser on that text, in place of the request's file. Throws MissingTool.
std::unique_ptr<Outline> outline_of(const std::string& source, const BuildRequest& request);

}  // namespace refute::fix
