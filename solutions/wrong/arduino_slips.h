#pragma once

#include <string>
#include <vector>

#include "base/trace.h"
#include "cases/arduino.h"

namespace refute::arduino {

// The table in arduino.cpp says what each one means.
enum class Slip {
  none,
  // The player's move.
  keypad_upside_down,
  last_move_skipped,
  hundredth_move_lost,
  player_crushes_robot,
  robot_steps_off_player,
  robot_steps_off_upwards,
  staying_skips_robots,
  staying_erases_player,
  // The robots' step.
  robots_move_first,
  robots_chase_old_cell,
  robots_move_one_at_a_time,
  robots_move_again,
  leaving_erases_arrival,
  no_diagonal_steps,
  bounds_swapped,
  nearest_search_from_100,
  distance_in_a_byte,
  // Explosions.
  third_robot_survives,
  only_pairs_explode,
  robots_merge,
  explosion_before_catch,
  counts_not_reset,
  cell_key_uses_rows,
  cell_key_joins_digits,
  // Reading and printing.
  kraj_from_zero,
  kraj_one_too_high,
  arrays_one_too_small,
  row_in_one_word,
  robot_list_too_short,
};

// A solution that is right but for the slip.
std::string solve_with(const Case& input, Slip slip, std::vector<Checkpoint>* path);

}  // namespace refute::arduino
