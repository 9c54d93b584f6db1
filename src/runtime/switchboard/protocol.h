#pragma once

// A switchboard's one argument is SLOT,VARIANT,MICROSECONDS. It runs with that variant in that
// slot, and gives up after that long. Its twins for Java and Python repeat these numbers.

namespace refute::switchboard {

inline constexpr unsigned max_slots = 1 << 14;
inline constexpr unsigned calls_between_clock_readings = 256;
inline constexpr int out_of_time_code = 99;

// With this slot, the program runs as it is written, and the variant says what else it prints.
// Each report starts with the mark, and is a number on a line.
inline constexpr unsigned no_slot = 0;
inline constexpr char report_mark = '\1';
// Each slot as it is first reached. In Python, a slot is a line.
inline constexpr unsigned reports_slots = 1;
// The line of each step, and then "\2NAME VALUE\n" for each variable.
inline constexpr unsigned reports_steps = 2;
inline constexpr unsigned max_steps = 300;
inline constexpr unsigned max_value_bytes = 200;

}  // namespace refute::switchboard
