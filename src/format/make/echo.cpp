#include "format/make/echo.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace refute::format {
namespace {

template <class Items>
void disturb(Items& items, Random& random) {
  const auto any_place = [&] {
    return items.begin() + random.below(static_cast<int>(items.size()));
  };
  for (int edits = items.empty() ? 0 : random.below(3); edits > 0; --edits) {
    const auto one = any_place();
    const auto other = any_place();
    switch (random.below(6)) {
      case 0:
        std::iter_swap(one, other);
        break;
      case 1:
        *one = *other;
        break;
      case 2:
        std::rotate(items.begin(), one, items.end());
        break;
      case 3:
        std::reverse(std::min(one, other), std::max(one, other) + 1);
        break;
      case 4:
        std::ranges::reverse(items);
        break;
      default:
        random.shuffle(items);
    }
  }
}

}  // namespace

Echoes::Echoes(const Format& format, Random& random) : tracks_(format.variables.size()) {
  for (int index = 0; format.version > 1 && index < std::ssize(tracks_); ++index) {
    const Variable& variable = format.variables[index];
    // A text in a repeat may echo itself, in the row before.
    std::vector<int> alike(variable.is_text() && variable.scope > 0 ? 1 : 0, index);
    for (int earlier = 0; variable.is_written() && earlier < index; ++earlier) {
      const Variable& other = format.variables[earlier];
      if (other.kind == variable.kind && (other.is_text() || !format.is_size(earlier))) {
        alike.push_back(earlier);
      }
    }
    if (!alike.empty() && random.one_in(5)) {
      tracks_[index].source = random.pick(alike);
    }
  }
}

std::vector<std::int64_t> Echoes::column(int variable, std::vector<std::int64_t> drawn,
                                         Random& random) {
  Track& track = tracks_[variable];
  if (track.source != none && !tracks_[track.source].column.empty()) {
    const std::vector<std::int64_t>& earlier = tracks_[track.source].column;
    std::copy_n(earlier.begin(), std::min(earlier.size(), drawn.size()), drawn.begin());
    disturb(drawn, random);
  }
  if (std::ranges::count(tracks_, variable, &Track::source) > 0) {
    track.column = drawn;
  }
  return drawn;
}

Wide Echoes::number(int variable, Range range, Wide drawn, Random& random) {
  Track& track = tracks_[variable];
  if (track.source != none) {
    const Track& source = tracks_[track.source];
    const Wide earlier =
        source.column.empty() ? source.number.value_or(drawn) : Wide{random.pick(source.column)};
    const Wide echo = random.pick(
        std::array{earlier, earlier, earlier - 1, earlier + 1, earlier / 2, 2 * earlier});
    drawn = range.contains(echo) ? echo : drawn;
  }
  track.number = drawn;
  return drawn;
}

char Echoes::symbol(int variable, std::size_t place, std::string_view symbols, char drawn,
                    Random& random) {
  Track& track = tracks_[variable];
  const bool starts_text = place < track.text.size() || track.text.empty();
  if (starts_text) {
    track.echoed_text = track.source == none ? "" : tracks_[track.source].text;
    disturb(track.echoed_text, random);
    track.text.clear();
  }
  const std::string_view echo =
      std::string_view(track.echoed_text).substr(std::min(place, track.echoed_text.size()), 1);
  const bool echoes = !echo.empty() && contains(symbols, echo) &&
                      !random.one_in(2 * static_cast<int>(track.echoed_text.size()));
  track.text.resize(place, drawn);
  track.text += echoes ? echo[0] : drawn;
  return track.text.back();
}

}  // namespace refute::format
