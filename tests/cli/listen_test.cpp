#include <arpa/inet.h>
#include <sys/socket.h>

#include "tests/cli/background.h"

namespace refute {
namespace {

class Listen : public CommandTest {
 protected:
  static constexpr const char* from_extension =
      "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

  void start(const Words& more = {}) {
    listener_ = std::make_unique<Background>(folder(), Words{"listen", "in", "--port", "0"} + more);
    const std::string line = listener_->await("listening on 127.0.0.1:");
    port_ = std::stoi(line.substr(line.rfind(':') + 1));
  }

  static json problem(const std::string& name) {
    return {{"name", name},
            {"url", "https://codeforces.com/contest/1/problem/A"},
            {"interactive", false},
            {"memoryLimit", 64},
            {"timeLimit", 1500},
            {"tests", json::array({{{"input", "3\r\n1 2 3"}, {"output", "6\n"}},
                                   {{"input", "1\n7\n"}, {"output", "7\n"}}})},
            {"batch", {{"id", "b"}, {"size", 1}}}};
  }

  // Gives the status.
  int send(const std::string& request) const {
    const Descriptor connection(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(
        connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    ::send(connection.get(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string reply;
    read_more(connection.get(), reply);
    return reply.size() > 12 ? std::stoi(reply.substr(9, 3)) : 0;
  }

  static std::string request(const std::string& body, std::string_view headers = from_extension) {
    return fmt::format("POST / HTTP/1.1\r\n{}Content-Length: {}\r\n\r\n{}", headers, body.size(),
                       body);
  }

  int post(const json& object) const { return send(request(object.dump())); }

  Words folders() const {
    Words names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder() / "in")) {
      names.push_back(entry.path().filename());
    }
    return names;
  }

  Background& listener() const { return *listener_; }
  int port() const { return port_; }

 private:
  std::unique_ptr<Background> listener_;
  int port_ = 0;
};

TEST_F(Listen, KeepsTheFilesTheJudgeAndTheSpacesOfAProblem) {
  json sent = problem("Hay");
  sent["url"] = "https://vjudge.net/problem/Kattis-hay";
  sent["input"] = {{"type", "file"}, {"fileName", "hay.in"}};
  sent["tests"] = json::array({{{"input", "a  \n"}, {"output", "4\n"}}});
  start({"--once"});
  EXPECT_EQ(post(sent), 200);
  EXPECT_EQ(listener().await_exit_code(), 0);
  fs::remove(folder() / "in/Hay/input.format");
  const json summary =
      result(0, {"judge", write("in/Hay/my.py", "print(len(open('hay.in').read()))")});
  EXPECT_EQ(summary.at("judge"), "kattis");
}

TEST_F(Listen, WritesADirectoryThatStressTakes) {
  start({"--once"});
  EXPECT_EQ(post(problem("A. Sum")), 200);
  EXPECT_EQ(listener().await_exit_code(), 0);
  EXPECT_EQ(read_file(folder() / "in/A-Sum/sample_1.in"), "3\n1 2 3\n");
  write("in/A-Sum/brute.py", "input()\nprint(sum(map(int, input().split())))");
  write("in/A-Sum/my.py", "input()\nprint(sum(set(map(int, input().split()))))");
  EXPECT_EQ(result(0, {"judge", "in/A-Sum/my.py"}).at("cases"), 2);
  for (const Words& words : {Words{"in/A-Sum/my.py"}, Words{"in/A-Sum", "in/A-Sum/my.py"}}) {
    const json summary = result(1, Words{"stress"} + words);
    EXPECT_EQ(summary.at("judge"), "codeforces");
    EXPECT_EQ(summary.at("limits").at("seconds"), 1.5);
    EXPECT_EQ(summary.at("limits").at("memory_mb"), 64);
    EXPECT_THAT(summary.at("failure").at("input").get<std::string>(),
                testing::MatchesRegex("[23]\n[0-9 ]{3,5}\n"));
  }
}

TEST_F(Listen, TakesAPageFromTheUserscriptAlone) {
  const json page{{"url", "https://atcoder.jp/contests/x/tasks/x_b"},
                  {"html", read_file(REFUTE_SOURCE_DIR "/tests/statement/pages/candles.html")}};
  start();
  EXPECT_EQ(send("GET /refute.user.js HTTP/1.1\r\nHost: localhost\r\n\r\n"), 200);
  EXPECT_EQ(send(request(page.dump(),
                         "Host: localhost\r\nOrigin: https://atcoder.jp\r\n"
                         "Content-Type: application/json\r\n")),
            403);
  EXPECT_EQ(post({{"html", "<p>Log in</p>"}}), 400);
  EXPECT_THAT(folders(), testing::IsEmpty());
  EXPECT_EQ(post(page), 200);
  EXPECT_THAT(read_file(folder() / "in/B-Candles/input.format"), HasSubstr("1 <= A <= 10^9\n"));
}

TEST_F(Listen, OnceWaitsForAWholeContest) {
  start({"--once"});
  for (const char* const name : {"A", "B", "C"}) {
    json one = problem(name);
    one["batch"]["size"] = 3;
    EXPECT_EQ(post(one), 200);
  }
  EXPECT_EQ(listener().await_exit_code(), 0);
  EXPECT_THAT(folders(), testing::UnorderedElementsAre("A", "B", "C"));
}

TEST_F(Listen, NoNameChoosesAPathOrOverwrites) {
  write("in/taken", "mine");
  fs::create_directory_symlink(folder() / "outside", folder() / "in/link");
  start();
  for (const std::string& name : Words{"../../up", "/etc/x", "..", "taken", "link", "-\x1b[2J",
                                       "상어 학교", std::string(999, 'a')}) {
    EXPECT_EQ(post(problem(name)), 200) << name;
  }
  write("in/up/input.format", "edited");
  EXPECT_EQ(post(problem("../../up")), 200);
  EXPECT_EQ(post(problem("up")), 200);
  EXPECT_THAT(folders(), testing::UnorderedElementsAre("up", "up-2", "etc-x", "problem", "taken",
                                                       "taken-2", "link", "link-2", "2J",
                                                       "상어-학교", std::string(60, 'a')));
  EXPECT_EQ(read_file(folder() / "in/up/input.format"), "edited");
  EXPECT_EQ(read_file(folder() / "in/taken"), "mine");
  listener().interrupt();
  EXPECT_EQ(listener().await_exit_code(), 130);
}

TEST_F(Listen, RefusesWebPagesAndNonsenseAndGoesOn) {
  start();
  const std::string body = problem("A").dump();
  const std::string type = "Content-Type: application/json\r\n";
  EXPECT_EQ(send(request(body, "Host: localhost\r\nOrigin: https://example.org\r\n" + type)), 403);
  EXPECT_EQ(send(request(body, "Host: localhost\r\nOrigin: null\r\n" + type)), 403);
  EXPECT_EQ(send(request(body, "Host: example.org\r\n" + type)), 403);
  EXPECT_EQ(send(request(body, "Host: localhost\r\nContent-Type: text/plain\r\n")), 415);
  EXPECT_EQ(send("OPTIONS / HTTP/1.1\r\nHost: localhost\r\n\r\n"), 405);
  EXPECT_EQ(send("POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"), 411);
  EXPECT_EQ(send(request(std::string(17 << 20, ' '))), 413);
  for (const std::string& nonsense :
       Words{"", "{", "[]", R"({"name": 5, "tests": []})", R"({"name": "A"})",
             R"({"name": "A", "tests": [], "input": )" + std::string(99'999, '[') +
                 std::string(99'999, ']') + "}"}) {
    EXPECT_EQ(send(request(nonsense)), 400) << excerpt(nonsense);
  }
  EXPECT_THAT(folders(), testing::IsEmpty());
  EXPECT_EQ(post(problem("A")), 200);
  EXPECT_THAT(refute(2, {"listen", "--port", std::to_string(port())}).errors, HasSubstr("in use"));
}

TEST_F(Listen, AnInteractiveProblemAsksForAnInteractor) {
  start();
  json guessing = problem("Guess");
  guessing["interactive"] = true;
  EXPECT_EQ(post(guessing), 200);
  write("in/Guess/my.py", "");
  EXPECT_THAT(refute(2, {"stress", "in/Guess/my.py"}).errors, HasSubstr("give --interactor"));
}

}  // namespace
}  // namespace refute
