#include "engine/fix/warm_javac.h"

#include <mutex>

#include "base/errors.h"
#include "runner/host.h"
#include "toolchain/toolchain.h"

namespace refute::fix {
namespace {

class WarmJavac {
 public:
  WarmJavac(const Toolchain& tools, const BuildOptions& options)
      : classes_(java_helper(tools, {"WarmJavac.java", "JavaOutline.java", "Cases.java"})) {
    const Command command{
        .words = {fs::canonical(tools.compiler).replace_filename("java"), "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-cp", classes_.folder,
                  "refute.WarmJavac"},
        .directory = options.flags_folder};
    host_ = make_host({.command = command, .keeps_errors = true}, {tool_limits}, -1);
  }

  ProcessResult run(const Words& arguments) {
    std::string lines;
    for (const std::string& word : arguments) {
      lines += word.starts_with("-J") ? "" : word + "\n";
    }
    const Request request{lines};
    std::vector<ProcessResult> results;
    const std::scoped_lock lock(mutex_);
    if (const std::optional<Unfit> unfit = host_->run({&request, 1}, results)) {
      throw MissingTool("fix needs JDK 14 or later, and cannot use this one: " + unfit->reason);
    }
    return std::move(results.front());
  }

 private:
  CacheEntry classes_;
  std::mutex mutex_;
  std::unique_ptr<Host> host_;
};

}  // namespace

BuildRequest with_warm_javac(BuildRequest request) {
  const Language& language = choose_language(request.path, request.options);
  if (language.hosting == Hosting::java && !request.warm_compiler) {
    const auto javac =
        std::make_shared<WarmJavac>(find_toolchain(language, request.options), request.options);
    request.warm_compiler = [javac](const Words& arguments) { return javac->run(arguments); };
  }
  return request;
}

}  // namespace refute::fix
