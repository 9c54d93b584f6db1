#include "harness/explain/explain.h"

#include "harness/explain/diagnosis.h"
#include "harness/explain/pattern.h"
#include "harness/system/interrupt.h"

namespace refute {

void explain(const Examiner& examiner, Finding& finding) {
  const Verdict verdict = finding.shrunk.verdict;
  const Model* const model = examiner.jury.model();
  try {
    if (model != nullptr &&
        (verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error)) {
      Probe probe(*model, examiner, finding);
      finding.diagnosis = diagnose(probe, finding);
      finding.pattern = find_pattern(probe);
    }
    const std::vector<std::string> notes = examiner.subject.explain(finding.shrunk);
    finding.notes.insert(finding.notes.begin(), notes.begin(), notes.end());
  } catch (const Interrupted&) {
    return;
  }
}

}  // namespace refute
