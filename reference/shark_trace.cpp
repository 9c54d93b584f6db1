#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "base/text.h"
#include "reference/narration.h"
#include "reference/shark.h"

namespace refute::shark {
namespace {

std::vector<Symbol> symbols_for(int colours) {
  constexpr std::array hues{Hue::red, Hue::blue, Hue::green, Hue::orange, Hue::purple};
  std::vector<Symbol> symbols{{empty_cell, "-2", "empty", Hue::blank},
                              {black_cell, "-1", "black block", Hue::dark},
                              {rainbow_cell, "0", "rainbow block", Hue::rainbow}};
  for (int colour = 1; colour <= colours; ++colour) {
    symbols.push_back({colour_cell(colour), std::to_string(colour),
                       fmt::format("colour {}", colour), hues.at(colour - 1)});
  }
  return symbols;
}

Frame round_frame(const Game& game, Phase phase, std::string_view what) {
  return {.step = step_number(game.round(), phase),
          .title = fmt::format("Round {}: {}", game.round(), what),
          .board = game.board()};
}

Frame start_frame(const Board& board) {
  return {.title = "The start",
          .sentence = fmt::format("The board has {}, {} and {}, and the score is 0.",
                                  counted(std::ranges::count_if(board, is_normal), "normal block"),
                                  counted(std::ranges::count(board, rainbow_cell), "rainbow block"),
                                  counted(std::ranges::count(board, black_cell), "black block")),
          .board = board};
}

// The first rule that tells two groups apart.
enum class Decider { size, rainbows, row, column };

Decider decider(const Group& a, const Group& b) {
  if (a.size != b.size) {
    return Decider::size;
  }
  if (a.rainbows != b.rainbows) {
    return Decider::rainbows;
  }
  return a.standard.row != b.standard.row ? Decider::row : Decider::column;
}

// The groups come best first.
std::string choice_sentence(const std::vector<Group>& groups, char colour) {
  const Group& best = groups.front();
  const std::string winner = fmt::format("the colour {} group at {}", colour, place(best.standard));
  if (groups.size() == 1) {
    return fmt::format("There is one group to choose: {}, with {} blocks.", winner, best.size);
  }
  const Decider rule = decider(best, groups[1]);
  const auto tied = std::ranges::count_if(
      groups, [&](const Group& group) { return decider(best, group) >= rule; });
  if (rule == Decider::size) {
    return fmt::format("Of {} groups, {} has the most blocks, {}.", tied, winner, best.size);
  }
  if (rule == Decider::rainbows) {
    return fmt::format("{} groups tie at {} blocks, and {} wins with the most rainbow blocks, {}.",
                       tied, best.size, winner, best.rainbows);
  }
  return fmt::format(
      "{} groups tie at {} blocks with {}{}, and {} wins because its standard block has the "
      "largest {}.",
      tied, best.size, counted(best.rainbows, "rainbow block"),
      rule == Decider::column ? " and on the row" : "", winner,
      rule == Decider::column ? "column" : "row");
}

Table group_table(const std::vector<Group>& groups, const Board& board) {
  constexpr std::array<std::string_view, 4> defeats{"fewer blocks", "fewer rainbows", "smaller row",
                                                    "smaller column"};
  Table table{.header = {"Colour", "Blocks", "Rainbows", "Standard block", "Outcome"}};
  for (const Group& group : groups) {
    const std::string_view outcome =
        table.rows.empty() ? "chosen" : defeats.at(static_cast<int>(decider(groups[0], group)));
    table.rows.push_back({std::string(1, board[group.standard]), std::to_string(group.size),
                          std::to_string(group.rainbows), place(group.standard),
                          std::string(outcome)});
  }
  return table;
}

void mark_chosen(Frame& frame, const Game& game, Mark mark) {
  frame.marks = Grid<Mark>(frame.board.rows(), frame.board.columns());
  for (const Point block : game.chosen()) {
    frame.marks[block] = mark;
  }
}

Frame choice_frame(const Game& game) {
  std::vector<Group> groups = game.groups();
  std::ranges::sort(groups, std::greater{}, &Group::rank);
  const Point standard = groups.front().standard;
  Frame frame = round_frame(game, Phase::choice, "the choice");
  frame.sentence = choice_sentence(groups, frame.board[standard]);
  frame.table = group_table(groups, frame.board);
  mark_chosen(frame, game, Mark::chosen);
  frame.marks[standard] = Mark::key;
  return frame;
}

Frame removal_frame(const Game& game) {
  const std::size_t size = game.chosen().size();
  Frame frame = round_frame(game, Phase::removal, "removal");
  frame.sentence =
      fmt::format("The group's {0} blocks are removed for {0} x {0} = {1} points, making {2}.",
                  size, size * size, game.score());
  mark_chosen(frame, game, Mark::destroyed);
  return frame;
}

// A block has fallen if there was an empty cell where it is now or further down its shaft.
int mark_fallen(Frame& frame, const Board& before) {
  return mark_where(frame, Mark::changed, [&](Point block) {
    if (frame.board[block] == empty_cell) {
      return false;
    }
    for (Point at = block; before.contains(at) && before[at] != black_cell; ++at.row) {
      if (before[at] == empty_cell) {
        return true;
      }
    }
    return false;
  });
}

Frame gravity_frame(const Game& game, Phase phase, const Board& before) {
  Frame frame =
      round_frame(game, phase, phase == Phase::first_gravity ? "gravity" : "gravity again");
  const int fallen = mark_fallen(frame, before);
  frame.sentence =
      fallen == 0
          ? "Nothing falls: no normal or rainbow block has an empty cell under it."
          : fmt::format("{} as far as the next block or the floor; black blocks never fall.",
                        counted_with_verb(fallen, "block", "falls", "fall"));
  return frame;
}

Frame turn_frame(const Game& game) {
  Frame frame = round_frame(game, Phase::turn, "the turn");
  frame.sentence = fmt::format(
      "The whole board turns 90 degrees counter-clockwise, so column {} becomes the top row.",
      frame.board.columns());
  return frame;
}

Frame phase_frame(const Game& game, Phase phase, const Board& before) {
  switch (phase) {
    case Phase::choice:
      return choice_frame(game);
    case Phase::removal:
      return removal_frame(game);
    case Phase::turn:
      return turn_frame(game);
    default:
      return gravity_frame(game, phase, before);
  }
}

// The round that finds no group has a removal step too: a solution that plays on goes wrong there.
void add_ending(std::vector<Frame>& frames, const Game& game) {
  const int round = game.round() + 1;
  frames.push_back({.step = step_number(round, Phase::choice),
                    .title = fmt::format("Round {}: no group", round),
                    .sentence = "A group needs a normal block with a block of its own colour or a "
                                "rainbow block beside it, and there is none.",
                    .board = game.board()});
  frames.push_back(
      {.step = step_number(round, Phase::removal),
       .title = "The end",
       .sentence = fmt::format("With no group to remove, the game ends after {}, and the answer is "
                               "the score, {}.",
                               counted(game.round(), "round"), game.score()),
       .board = game.board()});
}

}  // namespace

Trace reference_trace(const Case& input) {
  Trace trace{.symbols = symbols_for(input.colours),
              .marks = {{Mark::chosen, "chosen group"},
                        {Mark::key, "its standard block"},
                        {Mark::destroyed, "removed"},
                        {Mark::changed, "just fell"}},
              .separator = " "};
  std::vector<Frame>& frames = trace.frames;
  Game game(input.board);
  frames.push_back(start_frame(input.board));
  game.play([&](Phase phase) { frames.push_back(phase_frame(game, phase, frames.back().board)); });
  add_ending(frames, game);
  trace.answer = game.answer();
  return trace;
}

}  // namespace refute::shark
