#pragma once

// How a checker or an interactor says what it has decided, in testlib's convention or in Kattis's.

#include <cstdint>
#include <optional>
#include <string>

#include "toolchain/executable.h"

namespace refute {

inline constexpr int kattis_accepted = 42;
inline constexpr const char* kattis_message_file = "judgemessage.txt";

enum class Ruling : std::uint8_t { accepted, rejected, failed };

Ruling ruling_in(const ProcessResult& result, bool follows_kattis);

// From testlib's "points 0.5 message", which ruling_in() takes for a rejection.
std::optional<long double> points_in(const ProcessResult& result);
// The same as it is printed, which is no number after quitpi(). Empty if there are no points.
std::string_view score_in(const ProcessResult& result);

// One line, which may be empty. `role` is "the checker" or "the interactor".
std::string reason_in(const ProcessResult& result, const Executable& executable,
                      std::string_view role);

}  // namespace refute
