#pragma once

// One build of a program with many edits in it, of which each run chooses one. The literature calls
// this mutant schemata. Its argument is in runtime/switchboard/protocol.h.
//
// In C, C++ and Java, an edit is a variant of the smallest slot that holds it. A slot is a
// statement, or an expression that is in none but a compound one:
//
//   if (!refute_at(7)) { sum += a[i]; } else if (refute_variant == 1) { sum -= a[i]; } else ...
//
// A switchboard only nominates edits, so it need not be faithful in every detail.

#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/fix/edits.h"
#include "engine/repair.h"
#include "runner/runner.h"

namespace refute::fix {

struct Slot {
  const Node* node = nullptr;
  bool is_leaf = false;  // It has no statements in it.
};

class Slots {
 public:
  explicit Slots(const Outline& outline);

  void clear() { slots_.clear(); }
  // The outer ones first. A slot's number is its index plus 1.
  const std::vector<Slot>& all() const { return slots_; }
  // The number of the smallest that holds the edit, or 0. Then the edit needs a build of its own.
  std::size_t number_for(const Edit& edit) const;
  // What the edit adds to a switchboard's source.
  std::size_t bytes_for(const Edit& edit) const;

 private:
  void collect(const Node& node);

  const Outline& outline_;
  std::vector<Slot> slots_;
};

struct Choice {
  std::size_t slot = 0;  // 0 for the program as it is written.
  std::size_t variant = 0;
};

class Switchboard {
 public:
  // Leaves out the edits that do not compile. Throws UsageError if the rest does not either.
  Switchboard(const Outline& outline, const Slots& slots, BuildRequest request,
              std::vector<Edit> edits);

  struct Variant {
    Edit edit;
    Choice choice;
  };
  // In the order of the edits.
  const std::vector<Variant>& variants() const { return variants_; }

  // Each run may take that long. Thread-safe.
  std::vector<ProcessResult> run(std::span<const Choice> choices, std::string_view input,
                                 double seconds);
  std::set<int> lines_run(std::string_view input, double seconds);

 private:
  const Outline& outline_;
  const Slots& slots_;
  std::vector<Variant> variants_;
  std::unique_ptr<Runner> runner_;
};

// The program's first steps on that input, with its variables. Not for Java. Empty if that fails.
std::vector<Step> steps_of(const Outline& outline, BuildRequest request, std::string_view input);

}  // namespace refute::fix
