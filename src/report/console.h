#pragma once

// Results go to standard output. All else goes to standard error, with control bytes escaped.

#include <string>
#include <string_view>

#include "base/errors.h"
#include "report/layout.h"

namespace refute {

// Colour needs a terminal, a TERM other than "dumb", and NO_COLOR unset or empty.
Style style_for(int descriptor);
const Style& output_style();

// Throws if standard output cannot be written.
void print(std::string_view text);

// As print(), but a terminal gets control bytes escaped.
void print_program_text(std::string_view text);

// As print(), through $PAGER if the text is longer than the terminal.
void print_paged(std::string_view text);

// A remark on standard error. Code below the commands reaches it through notice().
void tell(std::string_view line);
void complain(const std::string& message);
void complain_of_input(const InputError& error);
void complain_of_jury(const JuryError& failure);

// One line that the next output of any kind replaces. Only a terminal shows it.
void show_status(std::string_view line);

}  // namespace refute
