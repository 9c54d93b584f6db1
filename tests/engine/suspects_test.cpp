#include "engine/fix/suspects.h"

#include <gmock/gmock.h>

namespace refute::fix {
namespace {

std::vector<int> lines_named_by(const Suspicion& suspicion) {
  std::vector<int> lines;
  for (const Suspect& suspect : suspicion.suspects("a\nb\nc\nd\ne\n")) {
    lines.push_back(suspect.line.number);
  }
  return lines;
}

TEST(Suspicion, RanksLinesByTheirMendingEditsBelowOtherEvidence) {
  Suspicion suspicion;
  suspicion.add_mending_edit(1, 5);
  EXPECT_THAT(lines_named_by(suspicion), testing::IsEmpty());
  suspicion.add_mending_edit(2, 2);
  for (int count = 0; count < 3; ++count) {
    suspicion.add_mending_edit(3, 2);
  }
  suspicion.add(4, 0.3, "only failing inputs run it");
  EXPECT_THAT(lines_named_by(suspicion), testing::ElementsAre(4, 3, 2));
}

}  // namespace
}  // namespace refute::fix
