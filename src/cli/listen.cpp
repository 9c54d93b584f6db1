#include <fmt/format.h>
#include <httplib.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "base/descriptor.h"
#include "base/errors.h"
#include "base/interrupt.h"
#include "base/notice.h"
#include "base/text.h"
#include "cli/advice.h"
#include "cli/commands.h"
#include "embedded/cli_files.h"
#include "problems/layouts/companion.h"
#include "report/console.h"
#include "report/json.h"

namespace refute::cli {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr const char* userscript_path = "/refute.user.js";

struct Refusal {
  int status = 0;
  std::string reason;
};

// Checked before the body is read. The library only caps one that comes whole, with its length.
std::optional<Refusal> unbounded(const httplib::Request& request) {
  if (request.method == "GET" && request.path == userscript_path) {
    return std::nullopt;
  }
  if (request.method != "POST") {
    return Refusal{405, "only POST is served"};
  }
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      !request.has_header("Content-Length")) {
    return Refusal{411, "the body needs a Content-Length, and no encoding"};
  }
  return std::nullopt;
}

// A browser names the page in Origin, and in Host if the page's own name was pointed here. It also
// asks before a page may send JSON, and that is refused.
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

// The HTTP server for Competitive Companion and for the userscript, which a browser extension runs.
// It is on the loopback address, and takes nothing that a web page can send.
class CompanionServer {
 public:
  // Gets one request's body at a time, and gives false to end. A UsageError refuses the request.
  using Handler = std::function<bool(const std::string& body)>;

  // 0 is any port. By default it takes the first free one that the extension calls.
  int open_port(std::optional<int> wanted) {
    // The library's own options would let two listeners share a port, and each get some problems.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    if (wanted == 0) {
      return static_cast<int>(checked(server_.bind_to_any_port(loopback), "cannot open a port"));
    }
    // Those of cph and CP Editor come last, since they are the likeliest to be wanted later.
    const std::vector<int> extension_ports{10043, 10042, 6174, 4244, 1327, 10045, 27121};
    for (const int port : wanted ? std::vector{*wanted} : extension_ports) {
      if (server_.bind_to_port(loopback, port)) {
        return port;
      }
    }
    throw UsageError(
        wanted
            ? fmt::format("port {} is in use, or needs more rights; give another --port", *wanted)
            : "all of Competitive Companion's ports are in use; add another in its "
              "options, and give it as --port");
  }

  // Until the handler ends it, or Ctrl-C.
  void serve(int port, const Handler& on_request) {
    const std::string script = replaced(cli_files::refute_user_js, "const port = 10043;",
                                        fmt::format("const port = {};", port));
    server_.Get(userscript_path,
                [&](const httplib::Request& /*request*/, httplib::Response& response) {
                  response.set_content(script, "text/javascript");
                });
    std::mutex mutex;
    std::atomic<bool> is_done = false;
    server_.set_payload_max_length(max_companion_bytes);
    // The unread body of a refused request must not pass for a further request.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_pre_routing_handler(
        [](const httplib::Request& request, httplib::Response& response) {
          const std::optional<Refusal> refusal = unbounded(request);
          if (refusal) {
            refuse(*refusal, response);
          }
          return refusal ? httplib::Server::HandlerResponse::Handled
                         : httplib::Server::HandlerResponse::Unhandled;
        });
    server_.set_logger([](const httplib::Request& /*request*/, const httplib::Response& response) {
      if (response.status == 413) {
        notice(fmt::format("refused a request: it is over {} MB", max_companion_bytes >> 20));
      }
    });
    server_.Post(".*", [&](const httplib::Request& request, httplib::Response& response) {
      const std::scoped_lock lock(mutex);
      try {
        if (const std::optional<Refusal> refusal = from_web_page(request)) {
          refuse(*refusal, response);
        } else if (!on_request(request.body)) {
          is_done = true;
        }
      } catch (const UsageError& error) {
        refuse({400, error.what()}, response);
      } catch (const std::exception& error) {
        refuse({500, error.what()}, response);
      }
    });

    const std::jthread closer([&](const std::stop_token& stop) {
      while (!stop.stop_requested() && !((is_done || interrupted()) && server_.is_running())) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
      server_.stop();
    });
    server_.listen_after_bind();
  }

 private:
  httplib::Server server_;
};

void announce_problem(const CompanionProblem& problem, const InboxEntry& filed, bool as_json) {
  const std::string folder = shown_path(filed.folder);
  if (as_json) {
    print_json({{"name", problem.name},
                {"path", folder},
                {"samples", problem.samples.size()},
                {"new", filed.is_new}});
    return;
  }
  print(new_problem_advice(problem, filed));
}

}  // namespace

ExitCode listen(const Arguments& arguments) {
  const fs::path inbox = clean_path(fs::current_path() / arguments.first_word);
  std::error_code error;
  if (fs::create_directories(inbox, error); error) {
    throw UsageError(fmt::format("cannot make {}: {}", arguments.first_word, error.message()));
  }
  catch_interrupts();
  CompanionServer server;
  const int port = server.open_port(arguments.port);
  tell(fmt::format("listening on {}:{}", loopback, port));
  tell(fmt::format(
      "on a problem's page, click \"Send to refute\" (install it from http://{}:{}{}), or "
      "Competitive Companion's plus button",
      loopback, port, userscript_path));
  std::map<std::string, int> arrived;  // By batch.
  server.serve(port, [&](const std::string& body) {
    const CompanionProblem problem = parse_companion_problem(body);
    announce_problem(problem, save_to_inbox(problem, inbox), arguments.json);
    return !arguments.once || ++arrived[problem.batch] < problem.batch_size;
  });
  return interrupted() ? exit_interrupted : exit_ok;
}

}  // namespace refute::cli
