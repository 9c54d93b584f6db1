#include "cli/doorway.h"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "base/descriptor.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "problems/layouts/companion.h"

namespace refute::cli {
namespace {

constexpr const char* loopback = "127.0.0.1";

struct Refusal {
  int status = 0;
  std::string reason;
};

// Checked before the body is read. The library only caps one that comes whole, with its length.
std::optional<Refusal> unbounded(const httplib::Request& request) {
  if (request.method != "POST") {
    return Refusal{405, "only POST is served"};
  }
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      !request.has_header("Content-Length")) {
    return Refusal{411, "the body has to come as it is, with a Content-Length"};
  }
  return std::nullopt;
}

// A browser names the page in Origin, and in Host if the page's own name was pointed here. It also
// asks before a page may send JSON, and gets no leave.
std::optional<Refusal> from_web_page(const httplib::Request& request) {
  const std::string origin = request.get_header_value("Origin");
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string_view name = std::string_view(host).substr(0, host.find(':'));
  const bool is_extension = origin.substr(0, origin.find("://")).ends_with("-extension");
  if ((request.has_header("Origin") && !is_extension) ||
      (name != "localhost" && name != loopback)) {
    return Refusal{403, "it comes from a web page"};
  }
  if (!lower_case(request.get_header_value("Content-Type")).starts_with("application/json")) {
    return Refusal{415, "its Content-Type is not application/json"};
  }
  return std::nullopt;
}

void refuse(const Refusal& refusal, httplib::Response& response) {
  notice_once("refused a request: " + refusal.reason);
  response.status = refusal.status;
  response.set_content(refusal.reason + "\n", "text/plain");
}

int open_port(httplib::Server& server, std::optional<int> wanted) {
  // The library's own options would let two listeners share a port, and each get some problems.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  if (wanted == 0) {
    return static_cast<int>(checked(server.bind_to_any_port(loopback), "cannot open a port"));
  }
  // Those of cph and CP Editor come last, since they are the likeliest to be wanted later.
  const std::vector<int> extension_ports{10043, 10042, 6174, 4244, 1327, 10045, 27121};
  for (const int port : wanted ? std::vector{*wanted} : extension_ports) {
    if (server.bind_to_port(loopback, port)) {
      return port;
    }
  }
  throw UsageError(
      wanted ? fmt::format("port {} is in use, or not yours to open; give another --port", *wanted)
             : "all of Competitive Companion's ports are in use; add another in its "
               "options, and give it as --port");
}

}  // namespace

void serve(const Doorway& doorway) {
  httplib::Server server;
  std::mutex mutex;
  std::atomic<bool> is_done = false;
  server.set_payload_max_length(max_companion_bytes);
  // The unread body of a refused request must not pass for a further request.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Refusal> refusal = unbounded(request);
    if (refusal) {
      refuse(*refusal, response);
    }
    return refusal ? httplib::Server::HandlerResponse::Handled
                   : httplib::Server::HandlerResponse::Unhandled;
  });
  server.set_logger([](const httplib::Request& /*request*/, const httplib::Response& response) {
    if (response.status == 413) {
      notice(fmt::format("refused a request: it is over {} MB", max_companion_bytes >> 20));
    }
  });
  server.Post(".*", [&](const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(mutex);
    try {
      if (const std::optional<Refusal> refusal = from_web_page(request)) {
        refuse(*refusal, response);
      } else if (!doorway.on_request(request.body)) {
        is_done = true;
      }
    } catch (const UsageError& error) {
      refuse({400, error.what()}, response);
    } catch (const std::exception& error) {
      refuse({500, error.what()}, response);
    }
  });

  doorway.on_open(open_port(server, doorway.port));
  const std::jthread closer([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && !((is_done || interrupted()) && server.is_running())) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    server.stop();
  });
  server.listen_after_bind();
}

}  // namespace refute::cli
