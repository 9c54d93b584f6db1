#pragma once

#include "core/finding.h"
#include "harness/search/examiner.h"

namespace refute {

// Adds what can be said about why the subject fails: the diagnosis, the pattern and the notes. On
// Ctrl-C it leaves the finding with what it has.
void explain(const Examiner& examiner, Finding& finding);

}  // namespace refute
