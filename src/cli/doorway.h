#pragma once

// The HTTP server for Competitive Companion. It is on the loopback address, and takes nothing that
// a web page can send.

#include <functional>
#include <optional>
#include <string>

namespace refute::cli {

struct Doorway {
  std::optional<int> port;  // 0 for any. By default, the first free one that the extension calls.
  std::function<void(int port)> on_open;
  // Gets one request's body at a time, and gives false to end. A UsageError refuses the request.
  std::function<bool(const std::string& body)> on_request;
};

// Until `on_request` ends it, or Ctrl-C. Throws UsageError if the port is taken.
void serve(const Doorway& doorway);

}  // namespace refute::cli
