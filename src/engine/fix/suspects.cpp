#include "engine/fix/suspects.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace refute::fix {
namespace {

constexpr double least_weight = 0.15;

// People paste their readers and data structures, and write the rest anew.
double cost_of_library(const Node& node, const Outline& outline) {
  static const RE2 reader(
      R"(^[^(]*\b(next|read|skip|hasNext|isPrintable|isSpace|print|write|flush)\w*\s*\()");
  const Node* const function = node.kind == Kind::function ? &node : node.enclosing(Kind::function);
  if (function == nullptr) {
    return 0;
  }
  if (RE2::PartialMatch(outline.text(function->begin, function->begin + 100), reader)) {
    return 4;
  }
  int classes = outline.syntax() == Syntax::java ? -1 : 0;
  for (const Node* outer = function->parent; outer->parent != nullptr; outer = outer->parent) {
    classes += outer->kind == Kind::other ? 1 : 0;
  }
  return classes > 0 ? 1 : 0;
}

}  // namespace

void Spectrum::add(const std::set<int>& lines, bool fails) {
  first_ = all_.failing == 0 ? lines : first_;
  ++(fails ? all_.failing : all_.passing);
  for (const int line : lines) {
    ++(fails ? counts_[line].failing : counts_[line].passing);
  }
}

std::optional<double> Spectrum::place_cost(const Node& statement) const {
  const auto line = first_.lower_bound(outline_.line_of(statement.begin));
  if (first_.empty()) {  // It could not be traced.
    return cost_of_library(statement, outline_);
  }
  if (line == first_.end() || *line > outline_.line_of(statement.end - 1)) {
    // A declaration may have nothing to run.
    const bool is_passive = statement.kind == Kind::declaration || statement.kind == Kind::other;
    if (!is_passive) {
      return std::nullopt;
    }
    return statement.parent == nullptr ? 0 : place_cost(statement.parent->statement());
  }
  // Ochiai's coefficient, over that of a line which every input runs.
  const Count& count = counts_.at(*line);
  const auto ochiai = [&](const Count& one) {
    return one.failing / std::sqrt(all_.failing * (one.failing + one.passing));
  };
  return cost_of_library(statement, outline_) +
         std::clamp(-1.5 * std::log(ochiai(count) / ochiai(all_)), -0.6, 1.5);
}

std::vector<int> Spectrum::lines_of_failures_alone() const {
  constexpr int fewest_passing = 5;
  std::vector<int> lines;
  bool was_alone = false;
  for (const auto& [line, count] : counts_) {
    const bool is_alone =
        count.failing == all_.failing && count.passing == 0 && all_.passing >= fewest_passing;
    if (is_alone && !was_alone) {
      lines.push_back(line);
    }
    was_alone = is_alone;
  }
  return lines;
}

void Suspicion::add(int line, double weight, std::string reason) {
  if (auto& known = evidence_[line]; weight > known.first) {
    known = {weight, std::move(reason)};
  }
}

void Suspicion::add_mending_edit(int line, double cost) {
  constexpr double least_likelihood = 0.05;
  const double likelihood = mending_likelihoods_[line] += std::exp(-cost);
  if (likelihood >= least_likelihood) {
    // It only ranks the lines against which nothing else speaks.
    add(line, least_weight + 0.01 * likelihood / (1 + likelihood),
        "edits here make this input pass, but break others");
  }
}

std::vector<Suspect> Suspicion::suspects(std::string_view source) const {
  constexpr std::size_t most = 3;
  std::vector<std::pair<int, std::pair<double, std::string>>> ranked(evidence_.begin(),
                                                                     evidence_.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return -one.second.first; });
  const std::vector<std::string_view> lines = split_lines(source);
  std::vector<Suspect> found;
  for (const auto& [line, evidence] : ranked) {
    if (found.size() < most && evidence.first >= least_weight && line >= 1 &&
        line <= std::ssize(lines)) {
      found.push_back({{line, std::string(trim(lines[line - 1]))}, evidence.second});
    }
  }
  return found;
}

}  // namespace refute::fix
