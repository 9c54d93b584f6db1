// libFuzzer for a user's program. This "target" runs nothing itself: it hands each input to refute,
// which runs the instrumented program as it runs any other, and then shows libFuzzer that program's
// counters as if they were its own.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "catalog/catalog.h"
#include "core/mutate.h"
#include "fuzz/comparisons.h"
#include "fuzz/mutator.h"
#include "runtime/fuzz_protocol.h"
#include "runtime/host_protocol.h"

namespace refute::fuzz {
namespace {

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] CoverageMap::Counters extra_counters;

CoverageMap& shared_map() {
  static void* const map = mmap(nullptr, sizeof(CoverageMap), PROT_READ | PROT_WRITE, MAP_SHARED,
                                CoverageMap::descriptor, 0);
  if (map == MAP_FAILED) {
    std::_Exit(1);
  }
  return *static_cast<CoverageMap*>(map);
}

Comparisons& comparisons() {
  static Comparisons learnt(fuzzed_model().schema);
  return learnt;
}

void await_request() {
  char byte = 0;
  if (read(host::request_descriptor, &byte, 1) != 1) {
    std::_Exit(0);
  }
}

// Returns when refute asks for the next input, which is when it is done with this one.
void have_run(const std::string& input) {
  const std::size_t size = input.size();
  if (pwrite(STDOUT_FILENO, input.data(), size, 0) != std::ssize(input) ||
      write(host::reply_descriptor, &size, sizeof size) != sizeof size) {
    std::_Exit(1);
  }
  await_request();
}

}  // namespace

const Model& fuzzed_model() {
  static const char* const problem = std::getenv(problem_variable);
  static const Model& model = model_named(problem != nullptr ? problem : "");
  return model;
}

Parts next_mutant(Parts parts, Random& random) {
  std::optional<Parts> lead = random.one_in(2) ? comparisons().take_lead(random) : std::nullopt;
  return lead ? std::move(*lead)
              : mutate(fuzzed_model().schema, std::move(parts), random, comparisons().hints());
}

}  // namespace refute::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  refute::fuzz::await_request();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace refute::fuzz;
  if (const auto parts = legal_parts(fuzzed_model(), as_text(data, size))) {
    shared_map() = {};
    have_run(fuzzed_model().print(*parts));
    extra_counters = shared_map().counters;
    extra_counters.edges[0] = 1;  // libFuzzer gives up if its first inputs cover nothing.
    comparisons().learn(*parts, shared_map());
  }
  return 0;
}
