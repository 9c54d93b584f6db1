#include "format/infer/loosening.h"

#include <fmt/format.h>

#include <array>
#include <regex>

#include "base/errors.h"
#include "base/text.h"
#include "format/infer/draft.h"
#include "format/parse.h"

namespace refute::format {
namespace {

struct Loosening {
  const char* rule;
  const char* wider;
};

// The weakest first. Trees, permutations and the like do not hold by chance.
constexpr auto loosenings = std::to_array<Loosening>({
    {R"((increasing|sorted)\(\w+\))", ""},
    {R"(distinct\(\w+\))", ""},
    {R"((?:[2-9]|\d{2,19}) <= (\w+ <= \d+))", "1 <= $1"},
    {R"(((?:.* or )?[a-z]\w*) < ([a-z].*))", "$1 <= $2"},
    {R"([a-z]\w* <=? [a-z]\w*|\w+ % 2 == \d|\w+ != 0)", ""},
    {R"([1-9]\d{0,18} <= (\w+ <= \d+))", "0 <= $1"},
});

bool is_format(const std::string& source) {
  try {
    parse_format(source);
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace

std::vector<LoosenedDraft> loosened_drafts(std::string_view draft) {
  constexpr std::size_t max_rule_bytes = 100;
  std::vector<LoosenedDraft> drafts;
  for (const Loosening& loosening : loosenings) {
    const std::regex pattern(loosening.rule);
    for (const std::string_view line : split_lines(draft)) {
      const std::string rule(trim_end(line.substr(0, line.find(guess_mark))));
      if (!contains(line, guess_mark) || rule.size() > max_rule_bytes ||
          !std::regex_match(rule, pattern)) {
        continue;
      }
      const std::size_t start = line.data() - draft.data();
      std::string source = fmt::format("{}{}{}", draft.substr(0, start),
                                       std::regex_replace(rule, pattern, loosening.wider),
                                       draft.substr(start + rule.size()));
      if (is_format(source)) {
        drafts.push_back({rule, std::move(source)});
      }
    }
  }
  return drafts;
}

}  // namespace refute::format
