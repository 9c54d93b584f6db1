#include "harness/build/language.h"

#include <algorithm>
#include <cctype>

namespace refute {

Limits Bonus::applied_to(Limits limits) const {
  limits.seconds = limits.seconds * time_factor + extra_seconds;
  limits.memory_mb = limits.memory_mb * memory_factor + extra_mb;
  return limits;
}

const std::vector<Language>& languages() {
  static const Words check_python{"-c",
                                  "import sys; sys.tracebacklimit = 0; compile(open('main.py', "
                                  "'rb').read(), 'main.py', 'exec')"};
  static const Words run_python{"-W", "ignore", "{flags}", "{built}/{source}"};
  static const std::vector<Language> table{
      {.name = "cpp",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .compiler = {"g++", "g++"},
       .compile = {"-O2", "-Wall", "-std=gnu++20", "-DONLINE_JUDGE", "-DBOJ", "{source}", "{flags}",
                   "-o", "program", "-lm"},
       .run = {"{built}/program"},
       .hosting = Hosting::native},
      {.name = "c",
       .extensions = {".c"},
       .compiler = {"gcc", "gcc"},
       .compile = {"-O2", "-Wall", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "{source}", "{flags}",
                   "-o", "program", "-lm"},
       .run = {"{built}/program"},
       .hosting = Hosting::native},
      {.name = "java",
       .extensions = {".java"},
       .compiler = {"javac", "default-jdk-headless"},
       // Inline concatenation spares every fresh class loader the bootstrapping of method handles.
       .compile = {"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                   "-encoding", "UTF-8", "-XDstringConcat=inline", "-proc:none", "{flags}", "-d",
                   ".", "{source}"},
       .interpreter = {"java", "default-jdk-headless"},
       .run = {"-Xmx{memory}m", "-Xss{stack}m", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC",
               "-XX:-UsePerfData", "-DONLINE_JUDGE=1", "-DBOJ=1", "{flags}", "-cp", "{built}",
               "{main}"},
       .bonus = {2, 1, 2, 16},
       .limits_own_heap = true,
       .hosting = Hosting::java},
      {.name = "python",
       .extensions = {".py"},
       .compile = check_python,
       .interpreter = {"python3", "python3"},
       .run = run_python,
       .bonus = {3, 2, 2, 32},
       .hosting = Hosting::python},
      {.name = "pypy",
       .extensions = {".py"},
       .compile = check_python,
       .interpreter = {"pypy3", "pypy3"},
       .run = run_python,
       .bonus = {3, 2, 2, 128},
       .hosting = Hosting::python},
      {.name = "rust",
       .extensions = {".rs"},
       .compiler = {"rustc", "rustc"},
       .compile = {"--edition=2021", "-O", "{flags}", "-o", "program", "{source}"},
       .run = {"{built}/program"},
       .bonus = {1, 0, 1, 16}},
      {.name = "javascript",
       .extensions = {".js", ".cjs"},
       .compile = {"--check", "{source}"},
       .interpreter = {"node", "nodejs"},
       .run = {"--max-old-space-size={memory}", "--stack-size=65536", "{flags}",
               "{built}/{source}"},
       .bonus = {3, 2, 2, 0},
       .limits_own_heap = true},
      {.name = "go",
       .extensions = {".go"},
       .compiler = {"go", "golang-go"},
       .compile = {"build", "{flags}", "-o", "program", "{source}"},
       .run = {"{built}/program"},
       .bonus = {1, 2, 1, 512}},
      {.name = "csharp",
       .extensions = {".cs"},
       .compiler = {"mcs", "mono-mcs"},
       .compile = {"-optimize+", "-r:System.Numerics", "{flags}", "-out:program.exe", "{source}"},
       .interpreter = {"mono", "mono-mcs"},
       .run = {"{flags}", "{built}/program.exe"},
       .bonus = {2, 1, 2, 16}},
  };
  return table;
}

const Language* language_of(const fs::path& path) {
  const std::string exact = path.extension();
  std::string lower = exact;
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  for (const std::string& extension : {exact, lower}) {
    for (const Language& language : languages()) {
      if (std::ranges::count(language.extensions, extension) > 0) {
        return &language;
      }
    }
  }
  return nullptr;
}

}  // namespace refute
