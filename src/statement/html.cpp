// Turns a page into blocks. Its formulas may be TeX, or already rendered by KaTeX or MathJax.

#include <fmt/format.h>
#include <gumbo.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "base/encoding.h"
#include "base/errors.h"
#include "base/text.h"
#include "statement/markup.h"

namespace refute::statement {
namespace {

// Each of these lists tags, and classes after a dot.
constexpr std::string_view unseen_elements =
    " script style noscript template button nav select textarea svg mjx-math mjx-assistive-mml "
    ".btn .input-output-copier .source-code-for-copy .katex-html .MathJax .MathJax_Preview "
    ".MathJax_Display .MathJax_SVG .MathJax_CHTML .mjx-chtml ";
constexpr std::string_view math_elements = " var x-equation .tex-span .math .katex ";
constexpr std::string_view code_elements = " code tt samp kbd .tex-font-style-tt ";
constexpr std::string_view preformatted_elements = " pre blockquote ";
constexpr std::string_view block_elements =
    " p div section article li ul ol dt dd h1 h2 h3 h4 h5 h6 tr hr center header footer ";
// These cannot hold another of their kind, so they need no end tag.
constexpr std::string_view flat_elements =
    " p li dt dd tr td th option br hr img input meta link wbr col source area ";

bool is_listed(std::string_view list, std::string_view name) {
  return contains(list, " " + std::string(name) + " ");
}

[[noreturn]] void refuse_nesting() {
  throw UsageError(fmt::format("its elements nest more than {} deep", max_nesting));
}

// The parser's time grows with the square of the depth, so that is bounded first.
void refuse_deep_nesting(const std::string& html) {
  const RE2 tag_pattern(R"(<(/?)([A-Za-z][\w-]*)[^<>]*?(/?)>)");
  std::vector<std::string> open;
  re2::StringPiece rest(html);
  std::string end_mark;
  std::string name;
  std::string empty_mark;
  while (RE2::FindAndConsume(&rest, tag_pattern, &end_mark, &name, &empty_mark)) {
    name = lower_case(name);
    if (const auto last = std::find(open.rbegin(), open.rend(), name);
        !end_mark.empty() && last != open.rend()) {
      open.erase(std::prev(last.base()), open.end());
    } else if (end_mark.empty() && !is_listed(flat_elements, name) &&
               (empty_mark.empty() || std::ranges::count(open, "svg") == 0)) {
      open.push_back(name);
    }
    if (open.size() > max_nesting) {
      refuse_nesting();
    }
  }
}

class Element {
 public:
  explicit Element(const GumboElement& element)
      : element_(element), tag_(gumbo_normalized_tagname(element.tag)) {
    if (element.tag == GUMBO_TAG_UNKNOWN && element.original_tag.length > 2) {
      const std::string_view start(element.original_tag.data, element.original_tag.length);
      tag_ = lower_case(start.substr(1, start.find_first_of(" \n/>") - 1));
    }
  }

  const std::string& tag() const { return tag_; }

  std::string_view attribute(const char* name) const {
    const GumboAttribute* const found = gumbo_get_attribute(&element_.attributes, name);
    return found == nullptr ? "" : found->value;
  }

  bool is_among(std::string_view list) const {
    return is_listed(list, tag_) ||
           std::ranges::any_of(split_tokens(attribute("class")), [&](std::string_view name) {
             return is_listed(list, fmt::format(".{}", name));
           });
  }

  std::span<void* const> children() const {
    return {element_.children.data, element_.children.length};
  }

 private:
  const GumboElement& element_;
  std::string tag_;
};

class BlockWriter {
 public:
  Document run(const GumboNode& root) {
    visit(root, {});
    end_block(false);
    return std::move(document_);
  }

 private:
  struct Context {
    int depth = 0;
    bool is_preformatted = false;
    bool is_marked = false;  // As math or as code.
    bool is_hidden = false;
  };

  void visit(const GumboNode& node, Context context) {
    if (++context.depth > 2 * max_nesting) {
      refuse_nesting();
    }
    if (node.type == GUMBO_NODE_ELEMENT) {
      visit(Element(node.v.element), context);
    } else if ((node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) &&
               !context.is_hidden) {
      text_ += context.is_preformatted ? node.v.text.text : replaced(node.v.text.text, "\n", " ");
    }
  }

  void visit(const Element& element, Context context) {
    const std::string& tag = element.tag();
    const bool is_tex_source = tag == "script" && element.attribute("type").starts_with("math/tex");
    if (element.is_among(unseen_elements) && !is_tex_source) {
      return;
    }
    // KaTeX keeps the source of a formula beside its MathML.
    context.is_hidden = tag == "math" || (context.is_hidden && tag != "annotation");
    if (tag == "title") {
      visit_children(element, context);
      document_.title = std::exchange(text_, "");
    } else if (tag == "br") {
      text_ += '\n';
    } else if (tag == "img" && element.is_among(" .tex-formula ")) {
      text_ += image_mark;
    } else if (tag == "sub" || tag == "sup") {
      enclose(tag == "sub" ? "_{" : "^{", element, context, "}");
    } else if (is_tex_source || element.is_among(math_elements)) {
      mark(math_start, element, context, math_end);
    } else if (element.is_among(code_elements)) {
      visit_code(element, context);
    } else if (element.is_among(preformatted_elements) && !context.is_preformatted) {
      end_block(false);
      context.is_preformatted = true;
      visit_children(element, context);
      end_block(true);
    } else if (element.is_among(block_elements)) {
      visit_block(element, context);
    } else {
      enclose("", element, context, tag == "td" || tag == "th" ? " " : "");
    }
  }

  void visit_code(const Element& element, const Context& context) {
    std::string role;
    // In Markdown, a sample may be a fence that is named input1 or output1.
    static const RE2 sample_class(R"(^language-(input|output)\d)");
    if (RE2::PartialMatch(std::string(element.attribute("class")), sample_class, &role)) {
      document_.blocks.push_back({"Sample " + role});
    }
    if (element.attribute("class").starts_with("language-") ||
        (context.is_preformatted && text_.empty() && element.children().size() == 1 &&
         contains(text_of(element), "\n"))) {
      visit_children(element, context);
    } else {
      mark(code_start, element, context, code_end);
    }
  }

  static std::string_view text_of(const Element& element) {
    const auto& child = *static_cast<const GumboNode*>(element.children()[0]);
    return child.type == GUMBO_NODE_TEXT ? child.v.text.text : "";
  }

  void visit_block(const Element& element, const Context& context) {
    if (context.is_preformatted) {
      enclose("", element, context, "\n");
      return;
    }
    end_block(false);
    visit_children(element, context);
    end_block(false);
  }

  void mark(char start, const Element& element, Context context, char end) {
    if (std::exchange(context.is_marked, true)) {
      const bool is_literal_in_formula = start == code_start;
      enclose(is_literal_in_formula ? "\\texttt{" : "", element, context,
              is_literal_in_formula ? "}" : "");
    } else {
      enclose({&start, 1}, element, context, {&end, 1});
    }
  }

  void enclose(std::string_view start, const Element& element, const Context& context,
               std::string_view end) {
    text_ += start;
    visit_children(element, context);
    text_ += end;
  }

  void visit_children(const Element& element, const Context& context) {
    for (const void* const child : element.children()) {
      visit(*static_cast<const GumboNode*>(child), context);
    }
  }

  void end_block(bool is_preformatted) {
    const std::string text = plain_text(std::exchange(text_, ""));
    if (is_preformatted || !trim_end(text).empty()) {
      document_.blocks.push_back({text, is_preformatted});
    }
  }

  Document document_;
  std::string text_;  // Of the current block.
};

}  // namespace

Document read_html(const std::string& html) {
  refuse_deep_nesting(html);
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> parsed(
      gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
  return BlockWriter().run(*parsed->root);
}

}  // namespace refute::statement
