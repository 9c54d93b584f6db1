// Earlier releases wrote all that these folders hold, but the programs, the samples and the board:
// a41625e wrote release-1/, and 7418c05 release-2/. /HERE stands for the folder that they ran in.

#include <set>

#include "tests/cli/command.h"

namespace refute {
namespace {

// Every field is still there. It has the same value, unless that is a measurement, a path, prose or
// a count that depends on the order of a search.
void expect_kept(const json& then, const json& now, const std::string& place) {
  static const std::set<std::string> may_change{
      "seconds", "memory_kb", "path", "replay", "notes", "cases", "distinct_cases", "fresh_runs"};
  if (then.is_array()) {
    ASSERT_GE(now.size(), then.size()) << place;
    for (std::size_t index = 0; index < then.size(); ++index) {
      expect_kept(then[index], now[index], fmt::format("{}[{}]", place, index));
    }
  } else if (then.is_object()) {
    for (const auto& [name, value] : then.items()) {
      ASSERT_TRUE(now.contains(name)) << place << "." << name;
      if (may_change.contains(name)) {
        EXPECT_STREQ(now[name].type_name(), value.type_name()) << place << "." << name;
      } else {
        expect_kept(value, now[name], fmt::format("{}.{}", place, name));
      }
    }
  } else {
    EXPECT_EQ(now, then) << place;
  }
}

class Release : public CommandTest {
 protected:
  explicit Release(const fs::path& name) {
    const fs::path stored = REFUTE_SOURCE_DIR "/tests/cli" / name;
    for (const auto& entry : fs::recursive_directory_iterator(stored)) {
      if (entry.is_regular_file()) {
        write(entry.path().lexically_relative(stored),
              replaced(read_file(entry.path()), "/HERE", folder().string()));
      }
    }
  }

  std::string contents(const fs::path& name) const { return read_file(folder() / name); }

  void expect_commands_kept() {
    const std::string commands = contents("commands.jsonl");
    for (const std::string_view line : split_lines(commands)) {
      const json then = json::parse(line);
      const std::string output = refute(then.at("code"), then.at("arguments")).output;
      json now = json::array();
      for (const std::string_view object : split_lines(output)) {
        now.push_back(json::parse(object));
      }
      expect_kept(then.at("output"), now, then.at("arguments").dump());
      fs::remove_all(folder() / "scratch");
    }
  }
};

class Release1 : public Release {
 protected:
  Release1() : Release("release-1") {}
};

class Release2 : public Release {
 protected:
  Release2() : Release("release-2") {}
};

TEST_F(Release1, CommandsGiveTheSameExitCodesAndJson) {
  expect_commands_kept();
}

TEST_F(Release1, AFolderReplaysAndItsSeedGivesTheSameBytes) {
  const json found = failure({"replay", "16919-chain-reaction"});
  EXPECT_EQ(found.at("diagnosis"), "chain-reaction");
  EXPECT_EQ(refute(0, {"gen", found.at("seed")}).output,
            contents("16919-chain-reaction/original-input.txt"));
}

TEST_F(Release1, SavedInputsAreTriedFirst) {
  const Words saved_first{"--out", "saved", "--cases", "1"};
  EXPECT_EQ(result(0, Words{"stress", "8972"} + saved_first).at("saved_cases"), 2);
  const Words own{"stress", "brute.py", "--gen",       "gen.py",
                  "--ref",  "brute.py", "--validator", "validator.py"};
  EXPECT_EQ(result(0, own + saved_first).at("saved_cases"), 2);
}

TEST_F(Release1, FuzzingStartsFromItsCorpus) {
  const std::string known =
      contents("saved/corpus/16919-correct/da34a42caee51ee2cb6226a783ec3c9968ae0145");
  const std::string fails_on_it = fmt::format(
      "int main() {{ char text[99]{{}}; pread(0, text, 98, 0); if (!strcmp(text, {})) return 1;",
      json(known).dump());
  write("correct.cpp",
        "#include <unistd.h>\n#include <cstring>\n" +
            replaced(read_file(test_program("16919/correct.cpp")), "int main() {", fails_on_it));
  const json found = failure({"fuzz", "16919", "correct.cpp", "--out", "saved", "--unseeded",
                              "--seed", "9", "--cases", "30", "--shrink-time", "0"});
  EXPECT_EQ(found.at("input"), known);
}

TEST_F(Release2, CommandsGiveTheSameExitCodesAndJson) {
  expect_commands_kept();
}

TEST_F(Release2, FoldersOfFormatsReplayAndTheirSeedsGiveTheSameBytes) {
  for (const fs::path saved : {"small/my-904d92", "large/short-3b8f42", "drafted/my-c2dc7d"}) {
    const json found = failure({"replay", saved});
    EXPECT_EQ(found.at("input"), contents(saved / "input.txt"));
    EXPECT_EQ(refute(0, {"gen", found.at("seed")}).output, contents(saved / "original-input.txt"));
  }
}

TEST_F(Release2, AFormatsSavedInputsAreTriedFirst) {
  const Words words{"stress", "brute.py", "--ref", "brute.py", "--format", "sums.format"};
  EXPECT_EQ(result(0, words + Words{"--out", "large", "--cases", "1"}).at("saved_cases"), 1);
}

TEST_F(Release2, ASavedDraftIsStillADraft) {
  const std::string draft = contents("samples/input.format");
  const json found = failure({"stress", "my.py", "--ref", "brute.py", "--samples", "samples"});
  EXPECT_EQ(found.at("validated"), false);
  EXPECT_EQ(found.at("verdict"), "wrong-answer");
  EXPECT_EQ(contents("samples/input.format"), draft);
}

}  // namespace
}  // namespace refute
