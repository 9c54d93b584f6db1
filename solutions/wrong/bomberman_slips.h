#pragma once

#include <string>
#include <vector>

#include "base/trace.h"
#include "cases/bomberman.h"

namespace refute::bomberman {

// The tables in bomberman.cpp say what each one means.
enum class Slip {
  none,
  // What happens when.
  first_second_like_fifth,
  first_second_like_third,
  first_second_plants,
  fifth_second_like_first,
  odd_phases_swapped,
  period_of_two,
  seconds_modulo_four,
  one_second_more,
  one_second_less,
  clock_in_a_byte,
  seconds_in_a_short,
  seconds_in_a_float,
  // Which bombs explode.
  due_bomb_erased,
  due_bomb_erased_in_shortcut,
  due_bomb_erased_in_short_replay,
  chain_reaction,
  neighbours_explode,
  vanished_bomb_explodes,
  bomb_list_not_cleared,
  bomb_list_too_short,
  // What a blast reaches.
  diagonal_blast,
  blast_spares_own_cell,
  blast_wraps_around,
  top_and_left_spared,
  bottom_and_right_spared,
  bounds_swapped,
  columns_checked_against_rows,
  blast_stops_at_word_edge,
  arrays_one_too_small,
  // Reading and printing.
  rows_and_columns_swapped,
  zero_read_for_bomb,
  zero_printed_for_bomb,
  zero_planted_for_bomb,
  zero_for_every_bomb,
};

// How a solution gets to second N. For a slip that breaks the game's period, the outputs differ.
enum class Method { play_every_second, shortcut };

// A solution that is right but for the slip.
std::string solve_with(const Case& input, Slip slip, Method method, std::vector<Checkpoint>* path);

}  // namespace refute::bomberman
