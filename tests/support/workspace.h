#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "process/keeper.h"

namespace refute {

// A test with a folder of its own. All tests share one build cache, outside the user's.
class WorkspaceTest : public testing::Test {
 protected:
  WorkspaceTest() {
    setenv("XDG_CACHE_HOME", REFUTE_SOURCE_DIR "/build/test-cache", 1);
    // A version manager's Python takes several times as long to start as the system's.
    static const std::string path = fmt::format("/usr/bin:{}", std::getenv("PATH"));
    setenv("PATH", path.c_str(), 1);
  }

  const fs::path& folder() const { return keeper_.folder(); }

  fs::path write(const fs::path& name, std::string_view text) const {
    fs::create_directories((folder() / name).parent_path());
    write_file(folder() / name, text);
    return folder() / name;
  }

  static fs::path test_program(std::string_view name) {
    return fs::path(REFUTE_SOURCE_DIR "/tests/programs") / name;
  }

 private:
  Keeper keeper_;
};

}  // namespace refute
