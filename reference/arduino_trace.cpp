#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "reference/arduino.h"
#include "reference/narration.h"

namespace refute::arduino {
namespace {

// No input has this cell: the player and a robot together.
constexpr char caught_cell = 'X';

constexpr std::array<std::string_view, 9> move_words{
    "moves down-left to", "moves down to",    "moves down-right to", "moves left to",    "stays on",
    "moves right to",     "moves up-left to", "moves up to",         "moves up-right to"};

int robot_count(const Game& game) {
  return static_cast<int>(game.robots().size());
}

Frame frame_of(const Game& game, int step, std::string title) {
  Frame frame{.step = step, .title = std::move(title), .board = game.robot_board()};
  frame.board[game.player()] = game.lost() ? caught_cell : player_cell;
  return frame;
}

Frame phase_frame(const Game& game, Phase phase, std::string_view what) {
  return frame_of(game, step_number(game.moves_made(), phase),
                  fmt::format("Move {}: {}", game.moves_made(), what));
}

Frame start_frame(const Game& game, const Case& input) {
  Frame frame = frame_of(game, 0, "The start");
  frame.sentence = fmt::format("The player stands on {}, with {} on the board and {} to make.",
                               place(game.player()), counted(robot_count(game), "robot"),
                               counted(input.moves.size(), "move"));
  return frame;
}

Frame loss_frame(const Game& game, Phase phase, std::string_view cause) {
  Frame frame = phase_frame(game, phase, "the player loses");
  mark_where(frame, Mark::key, [&](Point at) { return at == game.player(); });
  frame.sentence =
      fmt::format("{}, so he loses and the answer is \"{}\".", cause, trim_end(game.answer()));
  return frame;
}

Frame player_frame(const Game& game, char move) {
  const std::string action =
      fmt::format("On key {} the player {} {}", move, move_words[move - '1'], place(game.player()));
  if (game.lost()) {
    return loss_frame(game, Phase::player_moves, action + ", where a robot stands");
  }
  Frame frame = phase_frame(game, Phase::player_moves,
                            move == stay ? "the player stays" : "the player moves");
  mark_where(frame, Mark::changed, [&](Point at) { return at == game.player(); });
  frame.sentence = action + (move == stay ? ", which counts as a move like any other." : ".");
  return frame;
}

Frame catch_frame(const Game& game) {
  const int catchers = game.robots_on(game.player());
  return loss_frame(
      game, Phase::robots_step,
      fmt::format("{} on the player at {}{}", counted_with_verb(catchers, "robot", "lands", "land"),
                  place(game.player()), catchers > 1 ? " before anything can explode" : ""));
}

Frame robots_frame(const Game& game) {
  Frame frame = phase_frame(game, Phase::robots_step, "the robots step");
  const int robots = robot_count(game);
  if (robots == 0) {
    frame.sentence = "No robot is left to step.";
    return frame;
  }
  frame.sentence =
      fmt::format("{} to the neighbouring cell nearest to the player at {}.",
                  robots == 1 ? "The only robot steps"
                              : fmt::format("All {} robots step at once, each", robots),
                  place(game.player()));
  mark_where(frame, Mark::changed, [&](Point at) { return game.robots_on(at) > 0; });
  frame.badges = Board(frame.board.rows(), frame.board.columns());
  for (const Point robot : game.robots()) {
    if (game.robots_on(robot) > 1) {
      frame.badges[robot] = static_cast<char>('0' + game.robots_on(robot));
    }
  }
  return frame;
}

Frame explosion_frame(const Game& game, const Board& before, int robots_before) {
  const int destroyed = robots_before - robot_count(game);
  Frame frame = phase_frame(game, Phase::explosions, destroyed > 0 ? "explosions" : "no explosion");
  if (destroyed == 0) {
    frame.sentence = "No two robots share a cell, so none is destroyed.";
    return frame;
  }
  const int cells =
      mark_where(frame, Mark::destroyed, [&](Point at) { return frame.board[at] != before[at]; });
  const auto first = std::ranges::find(frame.marks, Mark::destroyed) - frame.marks.begin();
  frame.sentence = fmt::format(
      "{} robots meet on {} and are {} destroyed, which leaves {}.", destroyed,
      cells == 1 ? place(before.point_at(static_cast<int>(first))) : counted(cells, "cell"),
      destroyed == 2 ? "both" : "all", counted(robot_count(game), "robot"));
  return frame;
}

Frame survival_frame(const Game& game) {
  Frame frame = frame_of(game, step_number(game.moves_made() + 1, Phase::player_moves), "The end");
  frame.sentence =
      fmt::format("The player has survived {} and has no more, so this board is the answer.",
                  counted(game.moves_made(), "move"));
  return frame;
}

}  // namespace

Trace reference_trace(const Case& input) {
  Trace trace{.symbols = {{empty_cell, ".", "empty", Hue::blank},
                          {robot_cell, "R", "robot", Hue::red},
                          {player_cell, "I", "player", Hue::blue},
                          {caught_cell, "X", "player and robot", Hue::purple}},
              .marks = {{Mark::changed, "just moved"},
                        {Mark::destroyed, "explosion"},
                        {Mark::key, "where the player loses"}},
              .badge_meaning = "robots on the cell"};
  Game game(input);
  trace.frames.push_back(start_frame(game, input));
  int robots_before = 0;
  game.play(input.moves, [&](Phase phase) {
    switch (phase) {
      case Phase::player_moves:
        trace.frames.push_back(player_frame(game, input.moves[game.moves_made() - 1]));
        break;
      case Phase::robots_step:
        trace.frames.push_back(game.lost() ? catch_frame(game) : robots_frame(game));
        break;
      case Phase::explosions:
        trace.frames.push_back(explosion_frame(game, trace.frames.back().board, robots_before));
        break;
    }
    robots_before = robot_count(game);
  });
  if (!game.lost()) {
    trace.frames.push_back(survival_frame(game));
  }
  trace.answer = game.answer();
  return trace;
}

}  // namespace refute::arduino
