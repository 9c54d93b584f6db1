// page_fixture FOLDER: writes the pages that the browser tests open. Beside NAME.html stand the
// texts that it was made from, for the tests to compare with what the browser shows.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/words.h"
#include "generators/generators.h"
#include "reference/arduino.h"
#include "reference/bomberman.h"
#include "reference/shark.h"
#include "report/views.h"
#include "solutions/wrong/mistakes.h"

namespace refute {
namespace {

struct Sample {
  Failure failure;
  std::optional<Trace> trace;
};

// Which cases to try a planted mistake on. The first that it gets wrong makes the sample.
struct Search {
  std::string_view mistake;
  std::string_view profile;
  int first_number = 0;
  int cases = 400;
};

template <class Item>
const Item& named(const std::vector<Item>& items, std::string_view name) {
  const auto item = std::ranges::find(items, name, &Item::name);
  if (item == items.end()) {
    throw std::runtime_error(fmt::format("nothing is called {}", name));
  }
  return *item;
}

Divergence divergence_of(const Trace& trace, const std::vector<Checkpoint>& path) {
  for (const Checkpoint& checkpoint : path) {
    const auto frame = std::ranges::find(trace.frames, checkpoint.step, &Frame::step);
    if (frame != trace.frames.end() && frame->board != checkpoint.board) {
      return {static_cast<std::size_t>(frame - trace.frames.begin()), checkpoint.board};
    }
  }
  return {trace.frames.size() - 1};
}

template <class Format, class Case = typename Format::Case>
Sample sample_of(const Generators<Case>& generators, const std::vector<Mistake<Case>>& mistakes,
                 const Search& search) {
  const Profile<Case>& profile = named(generators.profiles, search.profile);
  const Mistake<Case>& mistake = named(mistakes, search.mistake);
  const auto case_at = [&](int number) { return profile.draw(number); };
  std::vector<int> failing;
  for (int number = search.first_number; number < search.first_number + search.cases; ++number) {
    const Case input = case_at(number);
    if (mistake.solve(input, nullptr) != reference_answer(input)) {
      failing.push_back(number);
    }
  }
  if (failing.empty()) {
    throw std::runtime_error(fmt::format("{} survives {}", search.mistake, search.profile));
  }

  const Case input = case_at(failing[0]);
  const Trace trace = reference_trace(input);
  std::vector<Checkpoint> path;
  const Run run{Verdict::wrong_answer, Format::print(input), trace.answer,
                mistake.solve(input, &path)};
  const std::string evidence = fmt::format("same output as {} on all {} inputs, {} of them wrong",
                                           mistake.name, search.cases, failing.size());
  const ProblemInfo& info = Format::info;
  const std::string folder =
      fmt::format("refute-out/{}-{:06x}", info.number, hash_text(run.input) >> 40);
  return {
      {.subject = {.problem = fmt::format("{} {}", info.number, info.title),
                   .program = fmt::format("mistake {}", mistake.name)},
       .seed = fmt::format("{}.{}.v{}.{}", info.number, profile.name, profile_version, failing[0]),
       .original = run,
       .shrunk = run,
       .diagnosis = Diagnosis{std::string(mistake.name), evidence, std::string(mistake.summary),
                              std::string(mistake.rule), divergence_of(trace, path)},
       .path = folder,
       .replay_command = "refute replay " + folder},
      trace};
}

Sample arduino_sample(const Search& search) {
  return sample_of<arduino::Format>(arduino::generators(), arduino::planted_mistakes(), search);
}

Sample bomberman_sample(const Search& search) {
  return sample_of<bomberman::LongFormat>(bomberman::generators(bomberman::long_game),
                                          bomberman::planted_mistakes(bomberman::long_game),
                                          search);
}

Sample shark_sample(const Search& search) {
  return sample_of<shark::Format>(shark::generators(), shark::planted_mistakes(), search);
}

// Markup, control bytes and broken UTF-8 wherever a program or its author can put them.
Sample markup_sample(bool is_dialogue) {
  const std::string text = std::string("</script><!--<h6 id=made>&amp;\x1b\xff") + '\0';
  const Run run{
      .verdict = Verdict::runtime_error,
      .input = "</script>\t한글\n",
      .expected = "1\n",
      .actual = text,
      .dialogue = is_dialogue ? std::optional<SharedText>("< 1\n> " + text) : std::nullopt,
      .detail = text,
      .errors = text};
  return {{.subject = {.problem = text, .program = text},
           .seed = text,
           .original = run,
           .shrunk = run,
           .notes = {text},
           .path = text,
           .replay_command = text}};
}

// A problem of the user's own: no trace, no validator, and a long output with one space too many.
Sample own_problem_sample() {
  std::string expected;
  std::string actual;
  for (int line = 1; line <= 5000; ++line) {
    expected += fmt::format("{} {}\n", line, line * line);
    actual += fmt::format("{} {}{} \n", line, line == 4000 ? " " : "", line * line);
  }
  return {{.subject = {.problem = "Squares", .program = "제곱.py"},
           .seed = "7",
           .original = {Verdict::wrong_answer, "5000\n", expected, actual},
           .shrunk = {Verdict::wrong_answer, "0\n", "0 0\n", "1 1\n"},
           .legality = Legality::unchecked_edit}};
}

// What `refute fix` leaves, with that picture of the input.
Sample repaired_sample(Drawing drawing) {
  const Run run{Verdict::wrong_answer, "4\n1 2 7\n1 3 1\n3 4 2\n", "10\n", "8\n"};
  const Repair repair{
      .fix = Fix{.hunks = {{3, {"for _ in range(n - 2):"}, {"for _ in range(n - 1):"}}},
                 .tests = {48'000, 12}},
      .suspects = {{{3}, "the fix is here"}, {{4}, "an edit here fixes 2 of 3 failures"}},
      .source =
          "n = int(input())\ntotal = 0\nfor _ in range(n - 2):\n    total += "
          "int(input().split()[2])\n"
          "if n < 0:\n    print('</script>')\nprint(total)\n",
      .lines_run = {1, 2, 3, 4, 5, 7},
      .steps = {{1}, {2, {{"n", "4"}}}, {3, {{"n", "4"}, {"total", "0"}}}}};
  return {{.subject = {.problem = "Roads", .program = "my.py"},
           .original = run,
           .shrunk = run,
           .repair = repair,
           .drawing = std::move(drawing)}};
}

// A line for each frame: its cells, its marks as digits, and its badges.
std::string layers_text(const Trace& trace) {
  std::string text;
  for (const Frame& frame : trace.frames) {
    std::string marks;
    std::string badges;
    frame.board.for_each_point([&](Point at) {
      marks += frame.marks.contains(at) ? '0' + static_cast<int>(frame.marks[at]) : '0';
      badges += frame.badges.contains(at) && frame.badges[at] != 0 ? frame.badges[at] : '_';
    });
    text += fmt::format("{} {} {}\n", std::string(frame.board.begin(), frame.board.end()), marks,
                        badges);
  }
  return text;
}

void write(const std::string& name, const std::string& text) {
  std::ofstream file(name, std::ios::binary);
  if (!(file << text).flush()) {
    throw std::runtime_error("cannot write " + name);
  }
}

void write_sample(const std::string& name, const Sample& sample) {
  const Run& run = sample.failure.shrunk;
  const Trace* trace = sample.trace ? &*sample.trace : nullptr;
  write(name + ".html", render_report_page(sample.failure, trace));
  write(name + ".terminal", render_failure(sample.failure, trace, {.width = 80}));
  write(name + ".input", run.input);
  write(name + ".expected", run.expected);
  write(name + ".actual", run.actual);
  if (trace) {
    write(name + "-trace.html",
          render_trace_page(sample.failure.subject.problem, run.input, *trace));
    write(name + ".layers", layers_text(*trace));
  }
}

void write_samples() {
  write_sample("arduino", arduino_sample({"third-robot-survives", "pile-ups"}));
  write_sample("arduino-max", arduino_sample({"hundredth-move-lost", "max", 0, 6}));
  write_sample("bomberman", bomberman_sample({"due-bomb-erased", "medium"}));
  write_sample("bomberman-line", bomberman_sample({"blast-stops-at-word-edge", "lines"}));
  write_sample("bomberman-max", bomberman_sample({"blast-stops-at-word-edge", "max", 0, 6}));
  write_sample("shark", shark_sample({"rainbow-stays-visited", "small", 48'200}));
  write_sample("shark-max", shark_sample({"rainbow-stays-visited", "max", 0, 6}));
  write_sample("markup", markup_sample(false));
  write_sample("dialogue", markup_sample(true));
  write_sample("own-problem", own_problem_sample());
  const std::vector<Words> pairs{{"1", "2", "7"}, {"1", "3", "1"}, {"3", "4", "2"}};
  write_sample("tree", repaired_sample({Drawing::Kind::tree, pairs}));
  write_sample("graph",
               repaired_sample({Drawing::Kind::directed_graph, pairs, {"1", "2", "3", "4", "5"}}));
  write_sample("ranges", repaired_sample({Drawing::Kind::ranges, pairs}));
  write_sample("grid", repaired_sample({Drawing::Kind::grid, {{".", "#", "S"}, {"#", ".", "."}}}));
}

}  // namespace
}  // namespace refute

int main(int count, char** arguments) try {
  if (count != 2) {
    throw std::runtime_error("usage: page_fixture FOLDER");
  }
  std::filesystem::create_directories(arguments[1]);
  std::filesystem::current_path(arguments[1]);
  refute::write_samples();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 1;
}
