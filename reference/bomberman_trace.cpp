#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "reference/bomberman.h"
#include "reference/narration.h"

namespace refute::bomberman {
namespace {

Frame frame_of(const Game& game, std::string_view what) {
  Frame frame{.step = game.second(),
              .title = fmt::format("Second {}: {}", with_commas(game.second()), what),
              .board = game.board()};
  frame.badges = Board(frame.board.rows(), frame.board.columns());
  frame.board.for_each_point([&](Point at) {
    if (game.fuse(at) > 0) {
      frame.badges[at] = static_cast<char>('0' + game.fuse(at));
    }
  });
  return frame;
}

int bomb_count(const Frame& frame) {
  return static_cast<int>(std::ranges::count(frame.board, bomb_cell));
}

Frame start_frame(const Game& game) {
  Frame frame = frame_of(game, "the start");
  frame.sentence = bomb_count(frame) == 0
                       ? "The input has no bombs."
                       : fmt::format("The input's {} planted, to explode at second 3.",
                                     counted_with_verb(bomb_count(frame), "bomb", "is", "are"));
  return frame;
}

Frame idle_frame(const Game& game) {
  Frame frame = frame_of(game, "nothing happens");
  frame.sentence = "Nothing is planted and nothing explodes in the first second.";
  return frame;
}

Frame planting_frame(const Game& game, const Frame& before) {
  Frame frame = frame_of(game, "planting");
  const int planted =
      mark_where(frame, Mark::changed, [&](Point at) { return before.board[at] == empty_cell; });
  frame.sentence =
      planted == 0
          ? "No cell is empty, so no bomb is planted."
          : fmt::format("Every empty cell gets a bomb, so {} planted, to explode at second {}.",
                        counted_with_verb(planted, "bomb", "is", "are"),
                        with_commas(game.second() + 3));
  return frame;
}

Frame explosion_frame(const Game& game, const Frame& before) {
  const int due = static_cast<int>(std::ranges::count(before.badges, '1'));
  const std::string planted_at = with_commas(game.second() - 3);
  Frame frame = frame_of(game, due > 0 ? "explosions" : "no explosion");
  if (due == 0) {
    frame.sentence =
        fmt::format("The board has no bomb from second {}, so none is due.", planted_at);
    return frame;
  }
  const int cleared =
      mark_where(frame, Mark::destroyed, [&](Point at) { return game.was_blasted(at); });
  mark_where(frame, Mark::key, [&](Point at) { return before.badges[at] == '1'; });
  frame.sentence = fmt::format("{} from second {} {} {}", counted(due, "bomb"), planted_at,
                               due == 1 ? "explodes and clears" : "explode together and clear",
                               counted(cleared, "cell"));
  if (cleared > due) {
    frame.sentence +=
        fmt::format(", where {} without exploding",
                    counted_with_verb(cleared - due, "newer bomb", "vanishes", "vanish"));
  }
  frame.sentence += '.';
  return frame;
}

Frame second_frame(const Game& game, const Frame& before) {
  if (game.second() == 1) {
    return idle_frame(game);
  }
  return game.is_planting_second() ? planting_frame(game, before) : explosion_frame(game, before);
}

Frame repeat_frame(const Game& game, Repeat repeat) {
  Frame frame = frame_of(game, "the game repeats");
  frame.sentence = fmt::format(
      "Second {} has the same bombs and fuses as second {}, so the game repeats every {} seconds "
      "and second {} has them too.",
      repeat.later, repeat.earlier, repeat.period(), with_commas(game.second()));
  return frame;
}

}  // namespace

Trace reference_trace(const Case& input) {
  Trace trace{
      .symbols = {{empty_cell, ".", "empty", Hue::blank}, {bomb_cell, "O", "bomb", Hue::dark}},
      .marks = {{Mark::changed, "just planted"},
                {Mark::key, "exploded"},
                {Mark::destroyed, "cleared by a blast"}},
      .badge_meaning = "seconds until the bomb explodes"};
  std::vector<Frame>& frames = trace.frames;
  Game game(input.board);
  frames.push_back(start_frame(game));
  game.play(
      input.seconds, [&] { frames.push_back(second_frame(game, frames.back())); },
      [&](Repeat repeat) { frames.push_back(repeat_frame(game, repeat)); });
  frames.back().sentence +=
      fmt::format(" N is {}, so this board is the answer.", with_commas(input.seconds));
  trace.answer = board_text(game.board());
  return trace;
}

}  // namespace refute::bomberman
