#include "process/activity.h"

#include <sys/stat.h>
#include <sys/syscall.h>

#include <fstream>
#include <string>
#include <vector>

#include "base/files.h"

namespace refute {
namespace {

bool is_asleep(const fs::path& thread) {
  std::string status;
  std::getline(std::ifstream(thread / "stat"), status, '\0');
  const std::size_t name_end = status.rfind(')');
  return name_end != std::string::npos && status.substr(name_end).starts_with(") S");
}

bool reads_from(const fs::path& thread, int pipe) {
  long call = -1;
  long descriptor = -1;
  std::ifstream(thread / "syscall") >> call >> std::hex >> descriptor;
  struct stat ours {};
  struct stat theirs {};
  return (call == SYS_read || call == SYS_readv) && fstat(pipe, &ours) == 0 &&
         stat((thread / "fd" / std::to_string(descriptor)).c_str(), &theirs) == 0 &&
         ours.st_ino == theirs.st_ino && ours.st_dev == theirs.st_dev;
}

}  // namespace

Activity activity_of(int process, int pipe) {
  Activity activity = Activity::asleep;
  std::vector<int> family{process};
  for (std::size_t next = 0; next < family.size(); ++next) {
    for (const fs::path& thread : list_folder("/proc/" + std::to_string(family[next]) + "/task")) {
      if (!is_asleep(thread)) {
        return Activity::working;
      }
      if (reads_from(thread, pipe)) {
        activity = Activity::reading;
      }
      std::ifstream children(thread / "children");
      for (int child = 0; children >> child;) {
        family.push_back(child);
      }
    }
  }
  return activity;
}

}  // namespace refute
