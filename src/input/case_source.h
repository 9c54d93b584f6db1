#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/run.h"

namespace refute {

// Numbered cases for a search. Unless it is sequential, several threads call it at once, in no
// particular order, and may ask for a case more than once.
class CaseSource {
 public:
  virtual ~CaseSource() = default;

  // Nothing past the last case.
  virtual std::optional<TestCase> case_at(std::uint64_t index) = 0;

  // The seed that rebuilds this input, if there is one.
  virtual std::optional<std::string> seed_at(std::uint64_t /*index*/, std::string_view /*input*/) {
    return std::nullopt;
  }

  // For a table of results.
  virtual std::string name_at(std::uint64_t index) { return "case " + std::to_string(index + 1); }

  // How a large input was made, in words. May be empty.
  virtual std::string style_at(std::uint64_t /*index*/) { return ""; }

  // The cases from files come first.
  virtual std::uint64_t fixed_count() const { return 0; }
  // The name of the case's file, if a file gives its answer too. Otherwise empty.
  virtual std::string sample_at(std::uint64_t /*index*/) { return ""; }
  // True if it has given every legal input by the time that it ends.
  virtual bool lists_every_input() { return false; }

  // Tells the source how a case went, so that it can choose the next ones by that.
  virtual void on_result(std::uint64_t /*index*/, const Run& /*run*/) {}

  // True if it has to know the result of each case before it is asked for the next.
  virtual bool is_sequential() const { return false; }
};

class OneCase : public CaseSource {
 public:
  explicit OneCase(TestCase test, std::optional<std::string> seed = {})
      : test_(std::move(test)), seed_(std::move(seed)) {}

  std::optional<TestCase> case_at(std::uint64_t index) override {
    return index == 0 ? std::optional(test_) : std::nullopt;
  }

  std::optional<std::string> seed_at(std::uint64_t /*index*/, std::string_view /*input*/) override {
    return seed_;
  }

 private:
  TestCase test_;
  std::optional<std::string> seed_;
};

}  // namespace refute
