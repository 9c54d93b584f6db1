#pragma once

// A format that refute has written, as a structure that can be changed and printed.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace refute::format {

enum class Origin : std::uint8_t {
  samples,  // Only they speak for it, so it is a guess.
  statement,
  user,  // Who wrote it or has checked it.
};

// Ends the line of each guess.
inline constexpr std::string_view guess_mark = "# guess";
// Starts the line of each constraint that the rules lack.
inline constexpr std::string_view unread_mark = "# unread:";

// False while the source has either mark.
bool is_sure(std::string_view source);

// Reads "lowest <= subject relation object". The subject may stand alone, as in "sorted(a)".
struct DraftRule {
  std::string subject;
  std::string relation;
  std::string object;
  std::string lowest;  // A number, or empty.
  Origin origin = Origin::samples;

  std::string text() const;
};

struct Draft {
  std::string layout;  // In the format language.
  std::vector<DraftRule> rules;
  std::vector<std::string> unread;  // Sentences of the statement.

  std::string print() const;
};

// Takes a draft as the user has left it. The lines before its first guess count as the layout.
Draft read_draft(std::string_view source);

struct LoosenedDraft {
  std::string guess;  // The rule that it goes without, or has a wider form of.
  Draft draft;
};

// A guess that a few samples bear out by chance hides every bug beyond it. For each weak one, this
// gives the draft without it, the weakest first.
std::vector<LoosenedDraft> loosened_drafts(const Draft& draft);

// Guesses that the samples meet by chance may be too hard to meet on purpose. This drops the last
// ones, which are the boldest, until the draft gives inputs.
Draft made_generable(Draft draft);

// An input of the problem: from its statement, or from the user's generator.
struct Sample {
  std::string input;
  std::optional<std::string> answer;
};

inline constexpr std::size_t max_sample_bytes = 1 << 20;

// How far a draft's lower bounds on values and lengths reach.
enum class LowerBounds : std::uint8_t {
  as_seen,
  down_to_one,  // For shrinking, where a validator has the last word.
};

// A format that reads every sample, and allows little that they do not show. Nothing if no layout
// fits them all. It is quickest with the small samples first.
std::optional<Draft> draft_format(std::span<const Sample> samples,
                                  LowerBounds lower_bounds = LowerBounds::as_seen);

}  // namespace refute::format
