#include <atomic>
#include <future>

#include "base/errors.h"
#include "runner/runner.h"
#include "tests/support/workspace.h"
#include "toolchain/source.h"

namespace refute {
namespace {

class Build : public WorkspaceTest {
 protected:
  static std::string output_of(const BuildRequest& request) {
    return Runner(build(request)).run({}, RunMode::fast).output;
  }

  static std::string refusal_of(const BuildRequest& request) {
    try {
      build(request);
    } catch (const UsageError& error) {
      return error.what();
    }
    return "it was built";
  }

  void use_own_cache() const { setenv("XDG_CACHE_HOME", folder().c_str(), 1); }
};

TEST(JavaOutline, FindsTheMainClassAndTheFilesName) {
  const auto outline = [](std::string_view source) {
    const JavaOutline found = outline_java(source);
    return found.file_stem + " " + found.main_class;
  };
  const std::string main = "public static void main(String[] a) {}";
  EXPECT_EQ(outline("class A {} class B {" + main + "}"), "Main B");
  EXPECT_EQ(outline("package a.b;\npublic final class 봄 {" + main + "}"), "봄 a.b.봄");
  EXPECT_EQ(
      outline(
          "// public class X {\n/* class Y { */ class Z { char c = '}'; String s = \"\\\"}\"; " +
          main + "}"),
      "Main Z");
  EXPECT_EQ(outline("public class A { static class B {" + main + "} }"), "A A$B");
  EXPECT_EQ(outline("class A {" + main + "} class Main { Object o = A.class; " + main + "}"),
            "Main Main");
  EXPECT_EQ(outline("class A { void run() {} }"), "Main ");
  EXPECT_EQ(outline("class A { void main() {} }"), "Main A");
  EXPECT_EQ(outline("class Main { void main() {} } class B {" + main + "}"), "Main B");
  EXPECT_EQ(outline("public class Helper {}\nvoid main() { int a; }"), "Main Main");
}

TEST_F(Build, TakesFilesAsTheyAre) {
  // 봄 in CP949, in a class whose name is not the file's, whatever refute's own locale is.
  setenv("LC_ALL", "C", 1);
  EXPECT_EQ(output_of({write("my 풀이.java",
                             "package boj;\r\npublic class \xba\xbd { public static void "
                             "main(String[] a) { System.out.print(\"\xba\xbd\"); } }")}),
            "봄");
  EXPECT_EQ(output_of({write("-a $(b) 봄.CPP",
                             "\xef\xbb\xbf#include <cstdio>\r\nint main() { std::printf(\"%d\", "
                             "ONLINE_JUDGE + BOJ); }")}),
            "2");
  EXPECT_EQ(
      output_of({write("random.py", "import random  # \xba\xbd\nprint(random.randint(4, 4))")}),
      "4\n");
  EXPECT_EQ(output_of({write("a.py", "# coding: cp949\nprint('\xba\xbd')")}), "봄\n");
  EXPECT_EQ(output_of({.path = write("answer.txt", "print(1)"), .options = {.language = "python"}}),
            "1\n");
}

TEST_F(Build, RunsOtherLanguagesAndExecutables) {
  EXPECT_EQ(
      output_of({write("a.js", "console.log(require('fs').readFileSync('/dev/stdin').length)")}),
      "0\n");
  EXPECT_EQ(output_of({write("a.rs", "fn main() { print!(\"rust\"); }")}), "rust");
  const fs::path script = write("script", "#!/bin/sh\necho script");
  EXPECT_THAT(refusal_of({script}), testing::HasSubstr("--lang"));
  fs::permissions(script, fs::perms::owner_all);
  EXPECT_EQ(output_of({script}), "script\n");
}

// The scripts do not install Go, Kotlin or Mono.
TEST_F(Build, RunsGo) {
  if (!find_executable("go")) {
    GTEST_SKIP() << "needs golang-go";
  }
  EXPECT_EQ(
      output_of({write("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(7) }")}),
      "7");
}

TEST_F(Build, RunsKotlin) {
  if (!find_executable("kotlinc")) {
    GTEST_SKIP() << "needs kotlin";
  }
  EXPECT_EQ(output_of({write("a.kt", "fun main() { print(7) }")}), "7");
}

TEST_F(Build, SaysWhatToDoAboutAnotherStandardOrLanguage) {
  EXPECT_THAT(refusal_of({write("a.cpp", "int requires;\nint main() {}")}),
              testing::HasSubstr("--flags=-std=gnu++17"));
  EXPECT_THAT(refusal_of({write("b.cpp", "int f();\nint main() { return f(); }")}),
              testing::Not(testing::HasSubstr("standard")));
  EXPECT_THAT(refusal_of({write("a.hs", "")}), testing::HasSubstr("is in Haskell"));
  EXPECT_EQ(output_of({write("a.py3", "print(1)")}), "1\n");
  EXPECT_EQ(output_of({.path = write("a.rs", "fn main() { let async = 1; print!(\"{}\", async); }"),
                       .options = {.flags = {"--edition=2015"}}}),
            "1");
}

TEST_F(Build, RunsCSharp) {
  if (!find_executable("mcs")) {
    GTEST_SKIP() << "needs mono-mcs";
  }
  EXPECT_EQ(
      output_of({write("a.cs", "class A { static void Main() { System.Console.Write(7); } }")}),
      "7");
}

TEST_F(Build, PassesOnTheCompilersMessageInTheUsersTerms) {
  EXPECT_THAT(refusal_of({write("mine.c", "int main() {\n  return missing;\n}")}),
              testing::HasSubstr("mine.c:2:"));
  EXPECT_THAT(refusal_of({write("mine.py", "\nprint(")}),
              testing::HasSubstr("mine.py:2: SyntaxError"));
}

TEST_F(Build, NamesThePackageOfAMissingToolchain) {
  const std::string path = std::getenv("PATH");
  setenv("PATH", folder().c_str(), 1);
  EXPECT_THAT(refusal_of({write("A.java", "")}),
              testing::HasSubstr("apt-get install default-jdk-headless"));
  EXPECT_THAT(refusal_of({write("a.go", "")}), testing::EndsWith("golang-go"));
  EXPECT_THAT(refusal_of({write("a.cs", "")}), testing::EndsWith("mono-mcs"));
  setenv("PATH", path.c_str(), 1);
}

TEST_F(Build, GivesTheLanguagesBonusUnlessALimitIsSet) {
  BuildRequest request{write("a.py", ""), {2, 512}};
  EXPECT_EQ(build(request).limits.seconds, 2);
  request.judge = &judge_named("baekjoon");
  EXPECT_EQ(build(request).limits.seconds, 8);
  EXPECT_EQ(build(request).limits.memory_mb, 1056);
  request.options.seconds = 0.5;
  EXPECT_EQ(build(request).limits.seconds, 0.5);
}

TEST_F(Build, IsRedoneWhenAFlagOrAHeaderChanges) {
  BuildRequest request{write(
      "a.c", "#include <stdio.h>\n#include \"lib/a.h\"\nint main() { printf(\"%d\", A + B); }")};
  write("lib/a.h", "#include \"b.h\"\n");
  write("lib/b.h", "#define A 1\n");
  request.options.flags = {"-DB=10"};
  EXPECT_EQ(output_of(request), "11");
  write("lib/b.h", "#define A 2\n");
  EXPECT_EQ(output_of(request), "12");
  request.options.flags = {"-DB=20"};
  EXPECT_EQ(output_of(request), "22");
}

TEST_F(Build, PrecompilesTheLeadingHeadersButNeverWaitsForThat) {
  use_own_cache();
  // -H lists each header that is read, with a ! before a precompiled one. The error shows the list.
  BuildRequest request{
      write("a.cpp", "/* A\n */ #include <cstdio>  // B\n# include<list>\n#error stop\n")};
  request.options.flags = {"-H"};
  EXPECT_THAT(refusal_of(request), testing::Not(testing::HasSubstr(".gch")));
  run_postponed_builds();
  EXPECT_THAT(refusal_of(request), testing::AllOf(testing::ContainsRegex("! [^\n]*cstdio\\.gch"),
                                                  testing::Not(testing::HasSubstr("stl_list.h"))));
}

TEST_F(Build, GetsAllHeadersOnlyIfItNeedsThem) {
  const auto built = [&](std::string_view type) {
    return build({write(
        "a.cpp", fmt::format("#include <bits/stdc++.h>\nstd::{}<int> a;\nint main() {{}}", type))});
  };
  EXPECT_FALSE(built("vector").needs_all_headers());
  EXPECT_TRUE(built("valarray").needs_all_headers());
}

TEST(LeadingHeaders, EndWhereAnythingCouldChangeTheirMeaning) {
  using testing::ElementsAre;
  EXPECT_THAT(leading_headers("#include <a>\n#define int long\n#include <b>"), ElementsAre("a"));
  EXPECT_THAT(leading_headers("#include <a>\n// \\\n#include <b>"), ElementsAre("a"));
  EXPECT_THAT(leading_headers("#include <a>\n/* #include <b>"), ElementsAre("a"));
  EXPECT_THAT(leading_headers("#include <bits/stdc++.h>\n#include <b>"),
              ElementsAre("bits/stdc++.h"));
  EXPECT_THAT(leading_headers("#include <../a>"), testing::IsEmpty());
}

TEST_F(Build, CacheBuildsOnceForSeveralUsersAtOnce) {
  use_own_cache();
  std::atomic<int> builds = 0;
  const auto use = [&] {
    return read_file(cached("key",
                            [&](Keeper& keeper) {
                              keeper.reset_folder({{"file", std::to_string(++builds)}});
                              return std::vector<fs::path>{};
                            })
                         .folder /
                     "file");
  };
  auto other = std::async(std::launch::async, use);
  EXPECT_EQ(use(), "1");
  EXPECT_EQ(other.get(), "1");
}

TEST_F(Build, CacheDropsOnlyWhatIsNotInUse) {
  use_own_cache();
  setenv("REFUTE_CACHE_MB", "1", 1);
  const auto fill = [](Keeper& keeper) {
    keeper.reset_folder({{"file", std::string(700'000, 'x')}});
    return std::vector<fs::path>{};
  };
  const CacheEntry held = cached("held", fill);
  const fs::path dropped = cached("dropped", fill).folder;
  fs::last_write_time(dropped, fs::last_write_time(dropped) - std::chrono::minutes(1));
  const CacheEntry newest = cached("newest", fill);
  unsetenv("REFUTE_CACHE_MB");
  EXPECT_TRUE(fs::exists(held.folder / "file"));
  EXPECT_TRUE(fs::exists(newest.folder / "file"));
  EXPECT_FALSE(fs::exists(dropped));
}

TEST_F(Build, WorksWithoutACache) {
  setenv("XDG_CACHE_HOME", write("a file", "").c_str(), 1);
  EXPECT_EQ(output_of({write("a.py", "print(1)")}), "1\n");
}

}  // namespace
}  // namespace refute
