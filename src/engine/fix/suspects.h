#pragma once

// Weighs what speaks against each line of the user's source.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/fix/outline.h"
#include "engine/repair.h"

namespace refute::fix {

// Which lines the failing and the passing inputs run.
class Spectrum {
 public:
  explicit Spectrum(const Outline& outline) : outline_(outline) {}

  // The first has to be the failure that edits are tried on.
  void add(const std::set<int>& lines, bool fails);

  const std::set<int>& lines_of_first() const { return first_; }
  // As Clues::place_cost.
  std::optional<double> place_cost(const Node& statement) const;
  // Every failing input runs them, and none of several passing ones. The first of each stretch.
  std::vector<int> lines_of_failures_alone() const;

 private:
  struct Count {
    int failing = 0;
    int passing = 0;
  };

  const Outline& outline_;
  std::set<int> first_;
  std::map<int, Count> counts_;
  Count all_;
};

class Suspicion {
 public:
  // From 0 to 1. The strongest evidence for a line stands.
  void add(int line, double weight, std::string reason);
  // An edit that makes the smallest failing input pass, whatever it does to others. One says
  // little, but the faulty line tends to have many likely ones.
  void add_mending_edit(int line, double cost);
  // At most three, and none whose evidence is weak.
  std::vector<Suspect> suspects(std::string_view source) const;

 private:
  std::map<int, std::pair<double, std::string>> evidence_;
  std::map<int, double> mending_likelihoods_;
};

}  // namespace refute::fix
