#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/generator.h"
#include "core/mistake.h"
#include "core/problem.h"
#include "core/trace.h"

namespace refute {

struct Reading {
  std::string input;  // As the judge would write it.
  std::vector<std::string> warnings;
};

// A built-in problem with its case type erased: all that the harness knows of it. An `input` is
// always text as read() or a profile gives it.
struct Model {
  ProblemInfo info;
  Schema schema;
  Generators<std::string> generators;
  std::vector<Mistake<std::string_view>> mistakes;

  // Takes a file as people save it. Throws InputError.
  std::function<Reading(std::string_view bytes)> read;
  std::function<std::string(std::string_view input)> reference;
  std::function<Trace(std::string_view input)> trace;
  void (*solution)(std::string_view input, std::string& output) = nullptr;

  std::function<Parts(std::string_view input)> to_parts;
  std::function<std::string(const Parts&)> print;
  // Makes edited parts legal again, or gives nothing.
  std::function<std::optional<Parts>(Parts)> repair;
  // The same game, started one turn later: an edit that no deletion can imitate.
  std::function<std::optional<Parts>(const Parts&)> one_turn_later;
};

// The parts of a file that is legal in the strict sense; nothing for any other bytes.
std::optional<Parts> legal_parts(const Model& model, std::string_view bytes);

}  // namespace refute
