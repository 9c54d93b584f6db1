#pragma once

#include "catalog/catalog.h"
#include "harness/search/builtin.h"
#include "harness/search/minimize.h"

namespace refute {

// A built-in problem against a function.
struct Planted {
  Planted(const Model& of, FunctionSubject::Solve solve)
      : model(of), jury(of), subject(std::move(solve)) {}
  Planted(const Model& of, std::string_view mistake) : Planted(of, builtin_solver(of, mistake)) {}

  std::optional<Hit> first_failure(std::uint64_t seed, std::string_view profile = {}) const {
    ProfileSource source(SeedOrder(model, seed, profile));
    return Campaign(source, examiner, {.end_index = 5000}).next_failure();
  }

  const Model& model;
  ModelJury jury;
  FunctionSubject subject;
  Examiner examiner{jury, subject};
};

}  // namespace refute
