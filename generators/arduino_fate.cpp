#include "generators/arduino_fate.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace refute::arduino {
namespace {

struct Chaser {
  Point origin;
  Point at;
};

// A robot that would end the game.
struct Threat {
  Point origin;
  int step = 0;
  bool walked_on = false;
};

// A robot that reaches the player has never met another, so the others move the same without it.
// One pass that drops each such robot therefore finds them all.
std::vector<Threat> find_threats(const Case& input) {
  std::vector<Chaser> chasers;
  chasers.reserve(input.robots.area());
  input.robots.for_each_point([&](Point at) {
    if (input.robots[at] == robot_cell) {
      chasers.push_back({at, at});
    }
  });

  std::vector<Threat> threats;
  threats.reserve(8);
  Grid<std::uint8_t> arrivals(input.robots.rows(), input.robots.columns());
  Point player = input.player;
  for (int move = 1; move <= std::ssize(input.moves) && !chasers.empty(); ++move) {
    player = player + step_of(input.moves[move - 1]);
    for (Chaser& chaser : chasers) {
      const bool walked_on = chaser.at == player;
      chaser.at = chaser.at + Point{std::clamp(player.row - chaser.at.row, -1, 1),
                                    std::clamp(player.column - chaser.at.column, -1, 1)};
      ++arrivals[chaser.at];
      if (chaser.at == player) {
        const Phase phase = walked_on ? Phase::player_moves : Phase::robots_step;
        threats.push_back({chaser.origin, step_number(move, phase), walked_on});
      }
    }
    std::erase_if(chasers, [&](const Chaser& chaser) {
      return arrivals[chaser.at] > 1 || chaser.at == player;
    });
    std::ranges::fill(arrivals, 0);
  }
  return threats;
}

// The step whose threats stay on the board; 0 for none.
int fatal_step(Random& random, const std::vector<Threat>& threats, Fate fate) {
  if (fate == Fate::survives || threats.empty()) {
    return 0;
  }
  if (fate == Fate::loses_midway) {
    return random.pick(threats).step;
  }
  int last = 0;
  for (const Threat& threat : threats) {
    if (fate == Fate::loses_late || threat.walked_on) {
      last = std::max(last, threat.step);
    }
  }
  return last;
}

}  // namespace

void arrange_fate(Random& random, Case& input, Fate fate) {
  if (fate == Fate::unarranged) {
    return;
  }
  const std::vector<Threat> threats = find_threats(input);
  const int fatal = fatal_step(random, threats, fate);
  for (const Threat& threat : threats) {
    if (threat.step != fatal) {
      input.robots[threat.origin] = empty_cell;
    }
  }
}

}  // namespace refute::arduino
