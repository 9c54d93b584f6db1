#include "toolchain/language.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace refute {

const std::vector<Language>& languages() {
  static const Words compile_native{
      "-O2", "-Wall", "{built}/{source}", "{flags}", "-o", "{built}/program", "-lm"};
  static const Words check_python{"-c",
                                  "import sys; sys.tracebacklimit = 0; compile(open('main.py', "
                                  "'rb').read(), 'main.py', 'exec')"};
  static const Words run_python{"-W", "ignore", "{flags}", "{built}/{source}"};
  static const Words start_jvm{"-Xmx{memory}m",    "-Xss{stack}m",     "-Dfile.encoding=UTF-8",
                               "-XX:+UseSerialGC", "-XX:-UsePerfData", "{flags}"};
  static const std::vector<Language> table{
      {.name = "cpp",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .compiler = {"g++", "g++"},
       .compile = compile_native,
       .run = {"{built}/program"},
       .hosting = Hosting::native,
       .flush_call = "cout << endl, or fflush(stdout)"},
      {.name = "c",
       .extensions = {".c"},
       .compiler = {"gcc", "gcc"},
       .compile = compile_native,
       .run = {"{built}/program"},
       .hosting = Hosting::native,
       .flush_call = "fflush(stdout)"},
      {.name = "java",
       .extensions = {".java"},
       .compiler = {"javac", "default-jdk-headless"},
       // Inline concatenation spares every fresh class loader the bootstrapping of method handles.
       .compile = {"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData",
                   "-encoding", "UTF-8", "-XDstringConcat=inline", "-proc:none", "-cp", "{built}",
                   "{flags}", "-d", "{built}", "{built}/{source}"},
       .interpreter = {"java", "default-jdk-headless"},
       .run = start_jvm + Words{"-cp", "{built}", "{main}"},
       .idle = {"--dry-run", "{main}"},
       .limits_own_heap = true,
       .hosting = Hosting::java,
       .flush_call = "out.flush()"},
      {.name = "python",
       .extensions = {".py", ".py3"},
       .compile = check_python,
       .interpreter = {"python3", "python3"},
       .run = run_python,
       .idle = {"-c", "pass"},
       .hosting = Hosting::python,
       .flush_call = "print(..., flush=True)"},
      {.name = "pypy",
       .extensions = {".py"},
       .compile = check_python,
       .interpreter = {"pypy3", "pypy3"},
       .run = run_python,
       .idle = {"-c", "pass"},
       .hosting = Hosting::python,
       .flush_call = "print(..., flush=True)"},
      {.name = "rust",
       .extensions = {".rs"},
       .compiler = {"rustc", "rustc"},
       .compile = {"--edition=2021", "-O", "{flags}", "-o", "{built}/program", "{built}/{source}"},
       .run = {"{built}/program"},
       .flush_call = "stdout().flush()"},
      {.name = "javascript",
       .extensions = {".js", ".cjs"},
       .compile = {"--check", "{source}"},
       .interpreter = {"node", "nodejs"},
       .run = {"--max-old-space-size={memory}", "{flags}", "{built}/{source}"},
       .idle = {"-e", "0"},
       .limits_own_heap = true},
      {.name = "go",
       .extensions = {".go"},
       .compiler = {"go", "golang-go"},
       .compile = {"build", "{flags}", "-o", "{built}/program", "{built}/{source}"},
       .run = {"{built}/program"},
       .flush_call = "writer.Flush()"},
      {.name = "csharp",
       .extensions = {".cs"},
       .compiler = {"mcs", "mono-mcs"},
       .compile = {"-optimize+", "-r:System.Numerics", "{flags}", "-out:{built}/program.exe",
                   "{built}/{source}"},
       .interpreter = {"mono", "mono-mcs"},
       .run = {"{flags}", "{built}/program.exe"},
       .idle = {"--version"},
       .flush_call = "Console.Out.Flush()"},
      {.name = "kotlin",
       .extensions = {".kt"},
       .compiler = {"kotlinc", "kotlin"},
       .compile = {"-nowarn", "-include-runtime", "{flags}", "-d", "{built}/program.jar",
                   "{built}/{source}"},
       .interpreter = {"java", "default-jdk-headless"},
       .run = start_jvm + Words{"-jar", "{built}/program.jar"},
       .idle = {"--dry-run", "{built}/program.jar"},
       .limits_own_heap = true},
  };
  return table;
}

const Language* language_of(const fs::path& path) {
  const std::string exact = path.extension();
  for (const std::string& extension : {exact, lower_case(exact)}) {
    for (const Language& language : languages()) {
      if (std::ranges::count(language.extensions, extension) > 0) {
        return &language;
      }
    }
  }
  return nullptr;
}

std::string_view unsupported_language_of(const fs::path& path) {
  static const std::map<std::string, std::string_view> names{
      {".d", "D"},         {".dart", "Dart"},     {".hs", "Haskell"}, {".jl", "Julia"},
      {".lua", "Lua"},     {".ml", "OCaml"},      {".nim", "Nim"},    {".pas", "Pascal"},
      {".php", "PHP"},     {".pl", "Perl"},       {".rb", "Ruby"},    {".scala", "Scala"},
      {".swift", "Swift"}, {".ts", "TypeScript"}, {".zig", "Zig"}};
  const auto found = names.find(lower_case(path.extension().string()));
  return found == names.end() ? "" : found->second;
}

}  // namespace refute
