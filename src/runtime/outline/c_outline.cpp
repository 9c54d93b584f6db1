// Prints the outline of a C or C++ source; engine/fix/outline.h has the format. It is a program of
// its own, so that refute itself does not need libclang.
//
// Usage: c_outline FILE [COMPILER FLAG...]
//
// A FILE.hpp is precompiled into all.pch instead, and the files that it includes are listed.

#include <clang-c/Index.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::string text_of(CXString owned) {
  std::string text = clang_getCString(owned);
  clang_disposeString(owned);
  return text;
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

std::string type_name(CXCursor cursor) {
  const CXType declared = clang_getCanonicalType(clang_getCursorType(cursor));
  const CXType type =
      declared.kind == CXType_LValueReference ? clang_getPointeeType(declared) : declared;
  if (type.kind == CXType_Bool) {
    return "bool";
  }
  if (type.kind == CXType_Char_S || type.kind == CXType_Char_U) {
    return "char";
  }
  if (type.kind >= CXType_UChar && type.kind <= CXType_Int128) {
    return clang_Type_getSizeOf(type) > 4 ? "long" : "int";
  }
  if (type.kind >= CXType_Float && type.kind <= CXType_LongDouble) {
    return "real";
  }
  return type.kind == CXType_Void ? "" : text_of(clang_getTypeSpelling(type));
}

bool is_operator(CXCursor cursor) {
  return text_of(clang_getCursorSpelling(cursor)).starts_with("operator");
}

// The compiler adds conversions and temporaries that have no text of their own.
CXCursor without_implicit(CXCursor cursor) {
  const std::vector<CXCursor> children = children_of(cursor);
  const bool is_wrapper =
      (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_CallExpr ||
       (cursor.kind == CXCursor_MemberRefExpr && is_operator(cursor))) &&
      children.size() == 1 &&
      clang_equalRanges(clang_getCursorExtent(cursor), clang_getCursorExtent(children[0])) != 0;
  return is_wrapper ? without_implicit(children[0]) : cursor;
}

struct Span {
  unsigned begin = 0;
  unsigned end = 0;

  bool holds(const Span& other) const { return begin <= other.begin && other.end <= end; }
  friend bool operator==(const Span&, const Span&) = default;
};

class Outliner {
 public:
  Outliner(CXTranslationUnit unit, const char* path)
      : unit_(unit), file_(clang_getFile(unit, path)) {
    std::size_t size = 0;
    const char* const contents = clang_getFileContents(unit, file_, &size);
    source_ = {contents, size};
  }

  void run() {
    std::vector<CXCursor> own = children_of(clang_getTranslationUnitCursor(unit_));
    std::erase_if(own, [&](CXCursor cursor) { return span_of(cursor).end == 0; });
    for (const CXCursor cursor : own) {
      if (cursor.kind == CXCursor_MacroExpansion) {
        macro_uses_.push_back(span_of(cursor));
      }
    }
    for (const CXCursor cursor : own) {
      if (cursor.kind == CXCursor_MacroDefinition) {
        print_macro(cursor);
      } else if (clang_isDeclaration(cursor.kind) != 0) {
        print_tree(cursor, 1, "");
      }
    }
    for (unsigned index = 0; index < clang_getNumDiagnostics(unit_); ++index) {
      CXDiagnostic diagnostic = clang_getDiagnostic(unit_, index);
      const unsigned at = offset_of(clang_getDiagnosticLocation(diagnostic));
      if (at > 0 && clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Warning) {
        print(1, "warning", {at, at}, "", text_of(clang_getDiagnosticSpelling(diagnostic)));
      }
    }
  }

 private:
  // A macro's argument is where it is written, and its body where it is used. 0 in other files.
  unsigned offset_of(CXSourceLocation location) const {
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, nullptr, nullptr, &offset);
    return clang_File_isEqual(file, file_) != 0 ? offset : 0;
  }

  Span span_of(CXSourceRange range) const {
    return {offset_of(clang_getRangeStart(range)), offset_of(clang_getRangeEnd(range))};
  }
  // An end that comes from a macro's argument stands for the macro's own, if the other is outside.
  Span span_of(CXCursor cursor) const {
    Span span = span_of(clang_getCursorExtent(cursor));
    for (const Span& use : macro_uses_) {
      if (span.begin < use.begin && use.begin < span.end && span.end < use.end) {
        span.end = use.end;
      } else if (use.begin < span.begin && span.begin < use.end && use.end < span.end) {
        span.begin = use.begin;
      }
    }
    return span;
  }

  std::string_view text_in(Span span) const {
    return source_.substr(span.begin, span.end - span.begin);
  }

  char next_symbol(unsigned from) const {
    const std::size_t at = source_.find_first_not_of(" \t\r\n", from);
    return at == std::string_view::npos ? '\0' : source_[at];
  }

  // False if a part of it is in a macro's body, so that its text cannot be edited.
  bool is_spelled_out(Span span) const {
    return span.begin < span.end && std::ranges::all_of(macro_uses_, [&](const Span& use) {
             return span.end <= use.begin || use.end <= span.begin || span.holds(use) ||
                    (use.begin < span.begin && span.end < use.end && is_one_argument(span));
           });
  }

  bool is_one_argument(Span span) const {
    int depth = 0;
    return std::ranges::none_of(text_in(span),
                                [&](char symbol) {
                                  depth += (symbol == '(' ? 1 : 0) - (symbol == ')' ? 1 : 0);
                                  return depth < 0 || (depth == 0 && symbol == ',');
                                }) &&
           depth == 0;
  }

  static void print(int depth, std::string_view kind, Span span, const std::string& flags,
                    const std::string& type) {
    std::printf("%d %s %u %u %s %s\n", depth, std::string(kind).c_str(), span.begin, span.end,
                flags.empty() ? "-" : flags.c_str(), type.c_str());
  }

  // Only its numbers can be edited.
  void print_macro(CXCursor macro) const {
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(unit_, clang_getCursorExtent(macro), &tokens, &count);
    for (const CXToken token : std::span(tokens, count)) {
      const Span span = span_of(clang_getTokenExtent(unit_, token));
      if (clang_getTokenKind(token) == CXToken_Literal) {
        const bool is_text = source_[span.begin] == '"' || source_[span.begin] == '\'';
        print(1, is_text ? "text" : "number", span, "k", is_text ? "" : "long");
      }
    }
    clang_disposeTokens(unit_, tokens, count);
  }

  std::string_view operation_kind(const std::vector<CXCursor>& operands) const {
    if (operands.size() != 2 || span_of(operands[0]).end > span_of(operands[1]).begin) {
      return operands.size() == 1 ? "unary" : "expression";
    }
    std::string sign(text_in({span_of(operands[0]).end, span_of(operands[1]).begin}));
    std::erase(sign, ' ');
    if (sign == "[") {
      return "index";
    }
    const bool compares = sign == "==" || sign == "!=" || sign == "<=" || sign == ">=";
    return sign.ends_with('=') && !compares ? "assign" : "binary";
  }

  std::string_view kind_of(CXCursor cursor, const std::vector<CXCursor>& children) const {
    static const std::map<CXCursorKind, std::string_view> kinds{
        {CXCursor_IntegerLiteral, "number"},
        {CXCursor_FloatingLiteral, "number"},
        {CXCursor_StringLiteral, "text"},
        {CXCursor_CharacterLiteral, "text"},
        {CXCursor_CXXBoolLiteralExpr, "word"},
        {CXCursor_OverloadedDeclRef, "word"},
        {CXCursor_MemberRefExpr, "member"},
        {CXCursor_ArraySubscriptExpr, "index"},
        {CXCursor_ParenExpr, "group"},
        {CXCursor_UnaryOperator, "unary"},
        {CXCursor_CStyleCastExpr, "unary"},
        {CXCursor_CompoundAssignOperator, "assign"},
        {CXCursor_IfStmt, "branch"},
        {CXCursor_ForStmt, "loop"},
        {CXCursor_CXXForRangeStmt, "loop"},
        {CXCursor_WhileStmt, "loop"},
        {CXCursor_DoStmt, "loop"},
        {CXCursor_ReturnStmt, "jump"},
        {CXCursor_BreakStmt, "jump"},
        {CXCursor_ContinueStmt, "jump"},
        {CXCursor_CompoundStmt, "block"},
        {CXCursor_DeclStmt, "declaration"},
        {CXCursor_VarDecl, "declaration"},
        {CXCursor_FieldDecl, "declaration"},
        {CXCursor_ParmDecl, "declaration"},
        {CXCursor_FunctionDecl, "function"},
        {CXCursor_CXXMethod, "function"},
        {CXCursor_Constructor, "function"},
        {CXCursor_FunctionTemplate, "function"}};
    if (const auto known = kinds.find(cursor.kind); known != kinds.end()) {
      return known->second;
    }
    if (cursor.kind == CXCursor_DeclRefExpr) {
      const CXCursorKind named = clang_getCursorReferenced(cursor).kind;
      return named == CXCursor_VarDecl || named == CXCursor_ParmDecl ? "name" : "word";
    }
    if (cursor.kind == CXCursor_CallExpr && !is_operator(cursor)) {
      return clang_getCursorReferenced(cursor).kind == CXCursor_Constructor ? "expression" : "call";
    }
    if (cursor.kind == CXCursor_CallExpr &&
        text_of(clang_getCursorSpelling(cursor)) == "operator()") {
      return "call";
    }
    if (cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_CallExpr) {
      return operation_kind(children);
    }
    return clang_isExpression(cursor.kind) != 0 ? "expression" : "other";
  }

  // Without types, and without the function behind an overloaded operator.
  static std::vector<CXCursor> operands_of(CXCursor cursor) {
    std::vector<CXCursor> operands = children_of(cursor);
    std::ranges::transform(operands, operands.begin(), without_implicit);
    std::erase_if(operands, [](CXCursor one) {
      return clang_isReference(one.kind) != 0 ||
             (one.kind == CXCursor_DeclRefExpr && is_operator(one));
    });
    return operands;
  }

  // What the child is to its parent: "c" for a condition, ";" for a statement, and so on.
  std::string role_of(CXCursor parent, const std::vector<CXCursor>& children,
                      std::size_t index) const {
    const bool is_last = index + 1 == children.size();
    const Span span = span_of(children[index]);
    switch (parent.kind) {
      case CXCursor_CompoundStmt:
      case CXCursor_DefaultStmt:
      case CXCursor_LabelStmt:
        return ";";
      case CXCursor_CaseStmt:
        return is_last ? ";" : "k";
      case CXCursor_IfStmt:
      case CXCursor_WhileStmt:
        return index == 0 || (!is_last && next_symbol(span.end) == ')') ? "c" : ";";
      case CXCursor_DoStmt:
        return is_last ? "c" : ";";
      case CXCursor_ForStmt:
      case CXCursor_CXXForRangeStmt:
        return is_last ? ";" : is_between_semicolons(span) ? "c" : "";
      case CXCursor_ConditionalOperator:
        return index == 0 ? "c" : "";
      case CXCursor_VarDecl:
      case CXCursor_FieldDecl:
      case CXCursor_ParmDecl:
        return role_in_declaration(parent, span);
      default:
        return "";
    }
  }

  bool is_between_semicolons(Span span) const {
    const std::size_t before = source_.find_last_not_of(" \t\r\n", span.begin - 1);
    return before != std::string_view::npos && source_[before] == ';' &&
           next_symbol(span.end) == ';';
  }

  std::string role_in_declaration(CXCursor variable, Span part) const {
    if (next_symbol(part.end) == ']') {
      return "ka";
    }
    const bool is_constant = clang_Cursor_hasVarDeclGlobalStorage(variable) != 0 ||
                             part.begin < offset_of(clang_getCursorLocation(variable)) ||
                             clang_isConstQualifiedType(clang_getCursorType(variable)) != 0;
    return is_constant ? "k" : "";
  }

  void print_tree(CXCursor cursor, int depth, std::string role) {
    const std::vector<CXCursor> children = operands_of(cursor);
    std::string_view kind = kind_of(cursor, children);
    Span span = span_of(cursor);
    const bool is_statement = std::erase(role, ';') > 0;
    const bool is_expression = clang_isExpression(cursor.kind) != 0;
    const bool is_macro = std::ranges::count(macro_uses_, span) > 0;
    // A macro may use an argument twice, or declare it.
    const bool is_printed = is_spelled_out(span) && (!is_macro || is_expression) &&
                            seen_.emplace(span.begin, span.end, is_expression).second;
    if (is_printed && is_statement && kind != "block" && source_[span.end - 1] != '}' &&
        source_[span.end - 1] != ';' && next_symbol(span.end) == ';') {
      const Span whole{span.begin, static_cast<unsigned>(source_.find(';', span.end) + 1)};
      if (is_expression) {
        print(depth++, "statement", whole, "", "");
      } else {
        span = whole;
      }
    }
    if (is_printed) {
      print_node(cursor, depth++, is_macro ? "macro" : kind, span, role);
    }
    if (clang_isDeclaration(cursor.kind) != 0 && kind == "declaration") {
      print_name(cursor, depth, "variable", "d");
    }
    for (std::size_t index = 0; index < children.size(); ++index) {
      print_tree(children[index], depth, role_of(cursor, children, index));
    }
    if (is_printed && !is_macro && kind == "member") {
      print_name(cursor, depth, "word", "");
    }
  }

  static void print_node(CXCursor cursor, int depth, std::string_view kind, Span span,
                         std::string flags) {
    const bool is_expression = clang_isExpression(cursor.kind) != 0;
    const bool is_scope =
        cursor.kind == CXCursor_LambdaExpr || (!is_expression && kind != "declaration");
    // A jump to a label within it would not go through its switch.
    const bool has_labels =
        kind == "block" && std::ranges::any_of(children_of(cursor), [](CXCursor one) {
          return one.kind == CXCursor_CaseStmt || one.kind == CXCursor_LabelStmt;
        });
    flags += is_scope ? "s" : "";
    print(depth, has_labels ? "other" : kind, span, flags, is_expression ? type_name(cursor) : "");
  }

  void print_name(CXCursor cursor, int depth, std::string_view kind, const std::string& flags) {
    const std::string name = text_of(clang_getCursorSpelling(cursor));
    const unsigned begin = offset_of(clang_getCursorLocation(cursor));
    const Span span{begin, begin + static_cast<unsigned>(name.size())};
    if (!name.empty() && text_in(span) == name) {
      seen_.emplace(span.begin, span.end, true);
      print(depth, kind, span, flags, type_name(cursor));
    }
  }

  CXTranslationUnit unit_;
  CXFile file_;
  std::string_view source_;
  std::vector<Span> macro_uses_;
  std::set<std::tuple<unsigned, unsigned, bool>> seen_;
};

void list_file(CXFile file, CXSourceLocation* /*stack*/, unsigned /*depth*/,
               CXClientData /*data*/) {
  std::puts(text_of(clang_getFileName(file)).c_str());
}

}  // namespace

int main(int count, char** words) {
  const bool is_header = std::string_view(words[1]).ends_with(".hpp");
  // The library's functions take most of the time, and only their declarations matter.
  constexpr unsigned for_header = CXTranslationUnit_Incomplete |
                                  CXTranslationUnit_ForSerialization |
                                  CXTranslationUnit_SkipFunctionBodies;
  const unsigned options = CXTranslationUnit_DetailedPreprocessingRecord |
                           CXTranslationUnit_KeepGoing | (is_header ? for_header : 0);
  constexpr int leaves_out_precompiled = 1;
  CXTranslationUnit unit =
      clang_parseTranslationUnit(clang_createIndex(leaves_out_precompiled, 0), words[1], words + 2,
                                 count - 2, nullptr, 0, options);
  if (unit == nullptr) {
    return 1;
  }
  if (is_header) {
    clang_getInclusions(unit, list_file, nullptr);
    return clang_saveTranslationUnit(unit, "all.pch", CXSaveTranslationUnit_None);
  }
  Outliner(unit, words[1]).run();
}
