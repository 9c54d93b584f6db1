#include "format/edit/edits.h"

#include <numeric>

namespace refute::format {
namespace {

class GuidedChoices : public Choices {
 public:
  explicit GuidedChoices(const Guide& guide)
      : guide_(guide),
        format_(guide.values().format()),
        rows_(format_.scopes.size()),
        row_(format_.scopes.size(), none) {}

  void start_span(int scope, int /*rows*/, Solver& /*solver*/) override {
    const int parent_row = scope == 0 ? 0 : row_[format_.scopes[scope].parent];
    rows_[scope] = parent_row == none ? std::vector<int>{} : guide_.rows(scope, parent_row);
  }

  void start_row(int scope, int index, int /*attempt*/) override {
    row_[scope] = rows_[scope].empty() ? none : rows_[scope][index % rows_[scope].size()];
  }

  Wide number(int variable, Range range) override {
    return has(variable) ? guide_.values().number(variable, row_of(variable)) : range.simplest();
  }

  const std::string* known_text(int variable) override {
    return has(variable) ? &guide_.values().text(variable, row_of(variable)) : nullptr;
  }

  char symbol(int variable, std::size_t place, std::string_view symbols) override {
    const std::string* const text = known_text(variable);
    const char wanted = text == nullptr || text->empty() ? '\0' : (*text)[place % text->size()];
    return symbols.find(wanted) == std::string_view::npos ? symbols[0] : wanted;
  }

  std::size_t index(std::size_t /*count*/) override { return 0; }

 private:
  int row_of(int variable) const { return row_[format_.variables[variable].scope]; }

  bool has(int variable) const {
    return row_of(variable) != none && guide_.values().number(variable, row_of(variable)) != absent;
  }

  const Guide& guide_;
  const Format& format_;
  // By scope.
  std::vector<std::vector<int>> rows_;
  std::vector<int> row_;
};

}  // namespace

std::vector<int> Guide::rows(int scope, int parent_row) const {
  if (const auto edited = rows_.find({scope, parent_row}); edited != rows_.end()) {
    return edited->second;
  }
  const Span span = values_.span(scope, parent_row);
  std::vector<int> all(span.size());
  std::iota(all.begin(), all.end(), span.first);
  return all;
}

std::optional<Legal> Guide::rebuilt(std::size_t max_values) const {
  GuidedChoices choices(*this);
  return build(values_.format(), choices, max_values).legal;
}

}  // namespace refute::format
