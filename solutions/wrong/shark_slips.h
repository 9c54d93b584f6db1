#pragma once

#include <string>
#include <vector>

#include "base/trace.h"
#include "cases/shark.h"

namespace refute::shark {

// The table in shark.cpp says what each one means.
enum class Slip {
  none,
  // What a group is.
  rainbow_stays_visited,
  rainbows_alone_form_group,
  single_block_is_group,
  pair_is_no_group,
  empty_counts_as_rainbow,
  removed_becomes_rainbow,
  last_colour_ignored,
  arrays_one_too_small,
  queue_too_short,
  // Which group is chosen.
  no_rainbow_tie_break,
  fewest_rainbows_win,
  stale_rainbow_count,
  rainbow_as_standard,
  rainbow_as_standard_last_wins,
  last_block_as_standard,
  smallest_row_wins,
  smallest_column_wins,
  first_group_wins,
  column_before_row,
  position_key_too_narrow,
  // Gravity and the turn.
  black_blocks_fall,
  blocks_fall_through_black,
  blocks_fall_one_cell,
  gravity_from_the_top,
  top_row_never_falls,
  rainbows_never_fall,
  no_first_gravity,
  no_second_gravity,
  clockwise_turn,
  transpose_for_turn,
  // The score.
  score_not_squared,
  score_in_a_short,
  at_most_100_rounds,
};

// A solution that is right but for the slip.
std::string solve_with(const Case& input, Slip slip, std::vector<Checkpoint>* path);

}  // namespace refute::shark
