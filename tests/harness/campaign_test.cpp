#include <gmock/gmock.h>

#include <mutex>
#include <numeric>

#include "tests/harness/planted.h"

namespace refute {
namespace {

// Remembers which cases it was asked for.
class CountingSource : public ProfileSource {
 public:
  using ProfileSource::ProfileSource;

  std::optional<TestCase> case_at(std::uint64_t index) override {
    const std::scoped_lock lock(mutex_);
    asked.push_back(index);
    return ProfileSource::case_at(index);
  }

  std::vector<std::uint64_t> asked;

 private:
  std::mutex mutex_;
};

TEST(Campaign, CatchesEveryPlantedMistake) {
  for (const Model& model : catalog()) {
    for (const auto& mistake : model.mistakes) {
      EXPECT_TRUE(Planted(model, mistake.name).first_failure(1))
          << model.info.name << " " << mistake.name;
    }
  }
}

TEST(Campaign, FindsTheSameFailuresWhateverTheJobs) {
  const Planted planted(model_named("21609"), "stale-rainbow-count");
  const auto failures_with = [&](int jobs) {
    ProfileSource source(SeedOrder(planted.model, 5, "small"));
    Campaign campaign(source, planted.examiner, {.end_index = 3000, .jobs = jobs});
    std::vector<std::pair<std::string, std::uint64_t>> failures;
    while (const auto hit = campaign.next_failure()) {
      failures.emplace_back(hit->seed.value(), campaign.cases());
    }
    EXPECT_EQ(campaign.cases(), 3000U);
    return failures;
  };
  const auto alone = failures_with(1);
  EXPECT_GE(alone.size(), 2U);
  EXPECT_EQ(failures_with(2), alone);
  EXPECT_EQ(failures_with(7), alone);
}

TEST(Campaign, ShardsLeaveNoGapAndNoOverlap) {
  const Planted correct(model_named("16919"), "");
  CountingSource source(SeedOrder(correct.model, 1, "tiny"));
  std::uint64_t cases = 0;
  for (std::uint64_t number = 1; number <= 7; ++number) {
    Campaign campaign(source, correct.examiner,
                      {.first_index = 10, .end_index = 1000, .jobs = 3, .shard = {number, 7}});
    EXPECT_FALSE(campaign.next_failure());
    cases += campaign.cases();
  }
  std::vector<std::uint64_t> all(990);
  std::iota(all.begin(), all.end(), 10);
  std::ranges::sort(source.asked);
  EXPECT_EQ(source.asked, all);
  EXPECT_EQ(cases, all.size());
}

TEST(Campaign, GoesOnExactlyWhereTimeRanOut) {
  const Planted correct(model_named("16919"), "");
  CountingSource source(SeedOrder(correct.model, 1, "tiny"));
  Campaign campaign(source, correct.examiner, {.seconds = 0.02, .jobs = 3});
  EXPECT_FALSE(campaign.next_failure());
  EXPECT_EQ(campaign.resume_index(), source.asked.size());
  EXPECT_EQ(campaign.resume_index(), std::ranges::max(source.asked) + 1);
}

TEST(Examiner, CallsAFailureThatDoesNotRepeatFlaky) {
  const Model& model = model_named("16919");
  for (const int failing_runs : {1, 2}) {
    int runs = 0;
    const Planted planted(model, [&](std::string_view input, std::string& output) {
      output = ++runs <= failing_runs ? "wrong" : model.reference(input);
    });
    EXPECT_EQ(planted.first_failure(1).value().trial.verdict, Verdict::flaky);
  }
}

}  // namespace
}  // namespace refute
