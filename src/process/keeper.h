#pragma once

#include <vector>

#include "base/descriptor.h"
#include "base/files.h"
#include "process/command.h"
#include "runtime/keeper_protocol.h"

namespace refute {

// refute's handle on a keeper (runtime/keeper.cpp): a scratch folder, and at most one running
// program whose working directory it is. Neither outlives this object, or refute, however it ends.
class Keeper {
 public:
  Keeper();
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  const fs::path& folder() const { return folder_; }

  // Leaves exactly these files in the folder.
  void reset_folder(const std::vector<NamedText>& files) const;

  // The descriptors become the program's 0, 1, 2 and so on. Returns its process id.
  int start(const Command& command, const std::vector<int>& descriptors,
            keeper::StartMessage limits = {});

  // Readable once the program and all its descendants are gone.
  int ended_event() const { return socket_.get(); }

  // Kills the program if it still runs.
  keeper::EndedMessage finish();

 private:
  Descriptor socket_;
  int process_ = 0;
  fs::path folder_;
};

}  // namespace refute
