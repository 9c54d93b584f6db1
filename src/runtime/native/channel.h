#pragma once

// The host's end of runtime/host_protocol.h. Like all of runtime/native, it is linked into users' C
// programs too, so it uses no more of the C++ library than its headers, and it never allocates.

#include <string_view>

namespace refute::host {

// Waits for the next line, and gives it without its end, in max_request_bytes of room. Ends the
// process once refute has no more.
void await_request(char* line);

void reply_ready();
void reply_done();
void reply_ended(std::string_view how, int code, long peak_kb);
[[noreturn]] void reply_unfit(std::string_view reason);
[[noreturn]] void reply_unfit(std::string_view reason, int number);
[[noreturn]] void reply_declined(std::string_view reason);

// Ends the process at once, past the snapshot host's hold on _exit().
[[noreturn]] void leave();

}  // namespace refute::host
