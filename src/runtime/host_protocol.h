#pragma once

// A host is a process that runs one program on many inputs. All hosts, whatever their language,
// speak this protocol; runtime/batch.h says how some take many cases for one request.
//
// Standard input and output are files that refute fills, empties and rewinds between cases. For
// each case refute writes a line to the request descriptor: empty, or "N WORD" to put WORD in
// place of the program's argument N, which is one digit and counts from 0. The host answers with
// one line on the reply descriptor:
//
//   exit CODE PEAK_KB      the program ended by itself
//   signal NUMBER PEAK_KB  a signal ended it
//   memory                 it ran out of memory
//   declined REASON        this host cannot serve this case, but may serve others
//   unfit REASON           this host cannot serve this program faithfully
//
// Before the first case a host says "ready", or "unfit REASON".

#include <cstddef>
#include <string_view>

namespace refute::host {

inline constexpr int request_descriptor = 3;
inline constexpr int reply_descriptor = 4;

inline constexpr std::size_t max_request_bytes = 64;

// Says which kind of host to be. Without it, a C or C++ program runs as if it had no host in it.
inline constexpr std::string_view mode_setting = "REFUTE_HOST=";

}  // namespace refute::host
