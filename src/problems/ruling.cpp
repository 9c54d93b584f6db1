#include "problems/ruling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/compare.h"
#include "base/text.h"
#include "problems/jury_program.h"
#include "runner/abnormal_end.h"

namespace refute {
namespace {

constexpr int kattis_rejected = 43;
constexpr int testlib_points = 7;
// Wrong, badly formatted, text left over, points, and an early end.
constexpr std::array testlib_rejections{1, 2, 4, testlib_points, 8};

// testlib's _pc(n) exits with n, so only its message tells it from the other verdicts.
bool is_partly_correct(const ProcessResult& result) {
  return result.errors.starts_with("partially correct");
}

// An assertion is something that its author chose to check. Any other exception may be a bug.
bool failed_assertion(const ProcessResult& result) {
  return !result.succeeded() &&
         (contains(uncaught_exception(result.errors).value_or(""), "AssertionError") ||
          contains(result.errors, ": Assertion `"));
}

}  // namespace

Ruling ruling_in(const ProcessResult& result, bool follows_kattis) {
  if (failed_assertion(result) && !(follows_kattis && result.code == kattis_accepted)) {
    return Ruling::rejected;
  }
  if (result.ending != Ending::exited) {
    return Ruling::failed;
  }
  if (is_partly_correct(result) && !follows_kattis) {
    return Ruling::rejected;
  }
  if (result.code == (follows_kattis ? kattis_accepted : 0)) {
    return Ruling::accepted;
  }
  // An uncaught exception exits with 1 or 2, as a rejection does.
  const bool threw = uncaught_exception(result.errors) || result.errors.starts_with("panic: ");
  const bool rejects = follows_kattis
                           ? result.code == kattis_rejected
                           : std::ranges::count(testlib_rejections, result.code) > 0 && !threw;
  return rejects ? Ruling::rejected : Ruling::failed;
}

std::string_view score_in(const ProcessResult& result) {
  std::string_view message = result.errors;
  return result.code == testlib_points && take_token(message) == "points" ? take_token(message)
                                                                          : "";
}

std::optional<long double> points_in(const ProcessResult& result) {
  return decimal_value(score_in(result));
}

std::string reason_in(const ProcessResult& result, const Executable& executable,
                      std::string_view role) {
  if (failed_assertion(result)) {
    return fmt::format("{}: {}", role, abnormal_end(executable, result).value().detail);
  }
  for (const std::string* said : {&result.report, &result.errors, &result.output}) {
    if (!said->empty()) {
      return first_line(*said);
    }
  }
  return "";
}

}  // namespace refute
