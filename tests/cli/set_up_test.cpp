// Right programs that the machine, the flags or the cache could get blamed or refused.

#include "tests/cli/sums.h"

namespace refute {
namespace {

class SetUps : public SumsTest {
 protected:
  static constexpr std::string_view print_sum = R"(printf("%d\n", sum);)";
  static constexpr std::string_view print_with_error = R"(printf("%d\n", sum + ERROR);)";

  std::string refusal(const Words& words) {
    std::string errors = refute(2, words).errors;
    EXPECT_FALSE(fs::exists(folder() / "refute-out"));
    return errors;
  }

  ProcessResult under_ulimit(const std::string& limit, const Words& arguments) {
    return run(Words{"sh", "-c", "ulimit " + limit + R"(; exec "$@")", "sh", REFUTE_PROGRAM} +
               arguments);
  }
};

TEST_F(SetUps, AProgramThatNeverStartsHasNoCounterexample) {
  EXPECT_THAT(refusal(stress(java("System.out.println(sum);"), {"--run-flags=-Xmx1m"})),
              testing::AllOf(HasSubstr("Main.java does not start"), HasSubstr("heap")));
  EXPECT_THAT(refusal(stress("ref.py", {"--run-flags=--nonsense"})), HasSubstr("--nonsense"));
  EXPECT_THAT(refusal(stress("ref.py", {"--memory-limit", "1"})),
              HasSubstr("before any of its code"));
  EXPECT_THAT(refusal(stress(write("my.py", "import no_such_module"))),
              testing::AllOf(HasSubstr("no_such_module"), HasSubstr("PYTHONPATH")));
  EXPECT_THAT(refusal(stress(write("my.js", "require('no_such_module')"))), HasSubstr("NODE_PATH"));
  const fs::path script = write("script", "#!/usr/bin/env no-such-interpreter\n");
  fs::permissions(script, fs::perms::owner_all);
  EXPECT_THAT(refusal(stress(script)), HasSubstr("no-such-interpreter"));
}

TEST_F(SetUps, OneThatStartsAndFailsAtOnceHasOne) {
  EXPECT_EQ(failure(briefly(write("my.py", "exit(127)"))).at("detail"), "exit code 127");
}

TEST_F(SetUps, ADamagedBuildIsMadeAgain) {
  const Words own_cache{"XDG_CACHE_HOME=" + (folder() / "cache").string()};
  const Words words = briefly(c("my.c", "", print_sum));
  for (int round = 0; round < 3; ++round) {
    refute_with(own_cache, 0, words);
    for (const auto& entry : fs::recursive_directory_iterator(folder() / "cache")) {
      if (entry.is_regular_file() && (round > 0 || entry.path().filename() == "program")) {
        fs::resize_file(entry, entry.file_size() / 2);
      }
    }
  }
}

TEST_F(SetUps, ACounterexampleComesBeforeTheReferenceIsBuiltWithSanitizers) {
  // Only glibc's allocator leaves that size before a small block.
  const fs::path reference = c("brute.c", "#include <stdlib.h>", R"(volatile int* block = malloc(4);
      printf("%d\n", sum + (block[-2] == 33));)");
  // On a fast machine, the build could be there before anything is printed.
  const fs::path compiler = write("slow/gcc", fmt::format(R"(#!/bin/sh
case "$*" in *-fsanitize*) sleep 1;; esac
exec {} "$@")",
                                                          find_executable("gcc").value().string()));
  fs::permissions(compiler, fs::perms::owner_all);
  const Words settings{fmt::format("PATH={}:{}", compiler.parent_path().string(), getenv("PATH"))};
  EXPECT_THAT(
      refute_with(settings, 3, stress("ref.py", {"--ref", reference, "--shrink-time", "0"})).output,
      testing::ContainsRegex("Wrong answer.*That is no counterexample"));
}

TEST_F(SetUps, AChangeToAnyHeaderOrLibraryRebuilds) {
  struct Way {
    Words settings;
    std::string flags;
    std::string_view before;
  };
  for (const auto& [settings, flags, before] :
       {Way{{"C_INCLUDE_PATH=lib"}, "", "#include <error_term.h>"},
        {{}, "-isystem lib", "#include <error_term.h>"},
        {{}, "-include lib/error_term.h -pipe", ""},
        {{}, "more.c", "extern int error_term;\n#define ERROR error_term"}}) {
    write("more.c", "#include \"lib/error_term.h\"\nint error_term = ERROR;");
    const Words words = briefly(c("my.c", before, print_with_error), {"--flags", flags});
    for (const int error : {0, 1}) {
      write("lib/error_term.h", fmt::format("#define ERROR {}\n", error));
      refute_with(settings, error, words);
    }
  }
}

TEST_F(SetUps, AnEditDuringTheRunChangesNoBuild) {
  // The reference stands in for the user, and saves a version with an overrun.
  c("edited.c", "volatile int one[1];", R"(printf("%d\n", one[n + 1]);)");
  python("ref.py",
         fmt::format("import shutil\nshutil.copy('{0}/edited.c', '{0}/my.c')\nprint(sum(a))",
                     folder().string()));
  const json found = failure(briefly(c("my.c", "", R"(printf("%d\n", sum + 1);)")));
  EXPECT_THAT(notes_of(found), Not(HasSubstr("sanitizers")));
  EXPECT_THAT(notes_of(failure(briefly("my.c"))), HasSubstr("sanitizers"));
}

TEST_F(SetUps, AShellsLowStackLimitGivesNoVerdict) {
  const Words words = briefly(c("my.c", R"(int down(int depth) {
  volatile char frame[100] = {0};
  return depth == 0 ? 0 : down(depth - 1) + frame[depth % 100];
})",
                                R"(printf("%d\n", sum + down(300000));)"));
  EXPECT_EQ(under_ulimit("-S -s 8192", words).code, 0);
  const ProcessResult limited = under_ulimit("-s 8192", words);
  EXPECT_EQ(limited.code, 3);
  EXPECT_THAT(limited.errors, testing::AllOf(HasSubstr("no verdict"), HasSubstr("ulimit -s")));
  EXPECT_EQ(under_ulimit("-s 8192", words + Words{"--stack-limit", "8"}).code, 1);
  EXPECT_EQ(under_ulimit("-s 8192", briefly(c("wrong.c", "", "puts(\"?\");"))).code, 1);
}

TEST_F(SetUps, StandardOutputCanBeOpenedByName) {
  python("ref.py", "print(n)\nprint(sum(a))");
  refute(0, briefly(python("my.py", R"(print(n, flush=True)
with open("/dev/stdout", "w") as out:
    print(sum(a), file=out))")));
  const fs::path script =
      write("script",
            "#!/bin/sh\nread n; read a\necho $n\necho $(($(echo $a | tr ' ' +))) >/dev/stdout\n");
  fs::permissions(script, fs::perms::owner_all);
  refute(0, briefly(script));
  EXPECT_EQ(
      failure(briefly(write("flood.py",
                            "out = open('/dev/stdout', 'w')\nwhile True: out.write('x' * 9999)"),
                      {"--output-limit", "1"}))
          .at("verdict"),
      "output-limit");
}

TEST_F(SetUps, ALibraryIsFoundBesideTheSourceOrByAFlag) {
  write("atcoder/dsu", "#define ERROR 0\n");
  const fs::path beside = c("my.c", "#include <atcoder/dsu>", print_with_error);
  refute(0, briefly(beside, {"--ref", beside}));

  write("my lib/atcoder/fenwick", "#define ERROR 0\n");
  const fs::path elsewhere = c("other.c", "#include <atcoder/fenwick>", print_with_error);
  for (const char* flags :
       {"--flags=-I 'my lib'", "--flags=-I\"my lib\"", "--flags=-isystem my\\ lib"}) {
    refute(0, briefly(elsewhere, {"--ref", elsewhere, flags}));
  }
}

TEST_F(SetUps, AHeaderBesideTheSourceComesBeforeTheSystems) {
  write("error.h", "#define ERROR 0\n");
  const fs::path program = c("my.c", "#include \"error.h\"", print_with_error);
  refute(0, briefly(program, {"--ref", program}));
}

TEST_F(SetUps, RelativePathsInFlagsOutliveTheFolderOfTheRun) {
  write("lib/wrong.h", "#define ERROR 1\n");
  const json found =
      failure(briefly(c("my.c", "", print_with_error), {"--flags=-include lib/wrong.h"}));
  const ProcessResult elsewhere =
      run({"env", "-C", "/", REFUTE_PROGRAM, "replay", folder() / found.at("path")});
  EXPECT_EQ(elsewhere.code, 1) << elsewhere.errors;
  write("hook.js", "globalThis.answer = 1");
  python("ref.py", "print(1)");
  refute(0, briefly(write("my.js", "console.log(answer)"), {"--run-flags=--require ./hook.js"}));
}

TEST_F(SetUps, AMissingLibraryIsNamedWithItsPackage) {
  // No version of Boost has this header, so it is missing on every machine.
  EXPECT_THAT(refusal(stress(write("my.cpp", "#include <boost/no_such_header.hpp>"))),
              HasSubstr("apt-get install libboost-dev"));
}

TEST_F(SetUps, AProgramMayNameItsGlobalsAfterSystemCalls) {
  const fs::path program =
      write("my.cpp", "int mmap, fork, madvise, mincore, prctl, getrusage, wait4, setpgid;\n" +
                          read_file(REFUTE_SOURCE_DIR "/bench/harness/rare_bugs.cpp"));
  const Words words{"16919", program, "--cases", "200", "--seed", "1"};
  EXPECT_EQ(result(0, Words{"stress"} + words + Words{"--profile", "small"}).at("runner"),
            "snapshot");
  EXPECT_EQ(result(0, Words{"fuzz"} + words + Words{"--unseeded"}).at("runner"), "snapshot");
}

TEST_F(SetUps, AJavaMainWithNoClassRunsWhereTheJdkAllows) {
  const fs::path program = write("my.java", R"(void main() {
  IO.readln();
  IO.println(Arrays.stream(IO.readln().split(" ")).mapToInt(Integer::parseInt).sum());
})");
  const ProcessResult version = run({"javac", "--version"});
  if (std::stoi(version.output.substr(std::string_view("javac ").size())) >= 25) {
    EXPECT_EQ(result(0, stress(program, {"--cases", "50"})).at("runner"), "warm JVM");
  } else {
    EXPECT_THAT(refusal(stress(program)), HasSubstr("needs Java 25"));
  }
}

TEST_F(SetUps, TheOutputLimitHoldsForTheReferenceToo) {
  const fs::path loud = python("loud.py", "print('x' * (65 << 20))");
  const Words words = briefly(loud, {"--ref", loud, "--cases", "1", "--memory-limit", "1000"});
  EXPECT_THAT(refute(3, words).errors, HasSubstr("raise --output-limit"));
  refute(0, words + Words{"--output-limit", "70"});
}

TEST_F(SetUps, ACaseWithNoAnswerIsRunButNotCompared) {
  write("oj/test/a.in", "1\n2\n");
  write("oj/test/a.out", "2\n");
  write("oj/test/b.in", "1\n0\n");
  const ProcessResult process = refute(0, {"judge", "oj", "ref.py"});
  EXPECT_THAT(process.errors, HasSubstr("b.in has no .out file"));
  EXPECT_THAT(process.output, testing::AllOf(HasSubstr("not compared"), HasSubstr("in 1 case")));

  const json found = failure({"judge", "oj", python("my.py", "print(4 // a[0])")});
  EXPECT_EQ(found.at("verdict"), "runtime-error");
  refute(0, {"replay", found.at("path"), "ref.py"});

  fs::remove(folder() / "oj/test/a.out");
  EXPECT_THAT(refute(3, {"judge", "oj", "ref.py"}).errors, HasSubstr("no case was compared"));
}

}  // namespace
}  // namespace refute
