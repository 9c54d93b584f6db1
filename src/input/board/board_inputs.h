#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "input/board/parts.h"
#include "input/board/profile.h"
#include "input/inputs.h"

namespace refute {

// How one grid problem's inputs are generated, read, taken apart and printed. An `input` is text as
// read() or a profile gives it.
struct BoardFormat {
  std::string_view number;  // The problem's, with which its seeds start.
  Schema schema;
  Generators<std::string> generators;

  // Takes a file as people save it. Throws InputError.
  std::function<Reading(std::string_view bytes)> read;
  std::function<Parts(std::string_view input)> to_parts;
  std::function<std::string(const Parts&)> print;
  // Makes edited parts legal again, or gives nothing.
  std::function<std::optional<Parts>(Parts)> repair;
  // The same game, started one turn later. No deletion gives that case.
  std::function<std::optional<Parts>(const Parts&)> one_turn_later;
};

// The parts of a file that is legal in the strict sense; nothing for any other bytes.
std::optional<Parts> legal_parts(const BoardFormat& format, std::string_view bytes);

// The format is known, so every edit is legal by construction.
Inputs board_inputs(const BoardFormat& format);

}  // namespace refute
