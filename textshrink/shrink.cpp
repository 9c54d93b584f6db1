#include "textshrink/shrink.h"

#include "textshrink/axis.h"
#include "textshrink/guesses.h"
#include "textshrink/search.h"
#include "textshrink/values.h"

namespace refute {

std::string shrink_text(const TextShrinkTask& task) {
  if (!task.is_legal) {
    return task.input;
  }
  textshrink::Search search(task, task.is_legal);
  for (std::string before; before != search.best() && !search.stopped();) {
    before = search.best();
    cut_chunks(search, [&] { return guessed_axes(search); });
    lower_values(search, guessed_groups(textshrink::Document(search.best())));
  }
  return search.best();
}

}  // namespace refute
