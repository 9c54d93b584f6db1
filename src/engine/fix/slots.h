#pragma once

// The places of a source in C, C++ or Java at which a switchboard can choose. A slot is a
// statement, or an expression that is in none but a compound one. Python needs none.

#include <vector>

#include "engine/fix/edits.h"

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

// An edit, as one way to fill the smallest slot that holds it.
struct Variant {
  Edit edit;
  Choice choice;
};

}  // namespace refute::fix
