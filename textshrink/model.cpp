#include "textshrink/model.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "textshrink/shapes.h"

namespace refute::textshrink {
namespace {

constexpr std::size_t most_known = 200;
constexpr std::size_t most_symbols = 8;
constexpr std::size_t most_keywords = 32;

using Kind = Role::Kind;

// One column's tokens in all the documents. An observation's size is its token's length.
struct Tokens {
  std::vector<std::string_view> texts;
  Observations lengths;
};

std::vector<std::string> simplest_of(const std::vector<std::string_view>& texts) {
  std::set<std::string_view, decltype(&is_simpler)> simplest(is_simpler);
  for (const std::string_view text : texts) {
    if (simplest.size() < most_known || is_simpler(text, *simplest.rbegin())) {
      simplest.insert(text);
    }
    if (simplest.size() > most_known) {
      simplest.erase(std::prev(simplest.end()));
    }
  }
  return {simplest.begin(), simplest.end()};
}

// The fields that a column may depend on, by value and then by length.
std::vector<Field> visible_fields(const Model& model, const ColumnId& id) {
  std::vector<Field> fields = fields_before(model.format, id.block);
  for (std::size_t index = 0; index < std::min(id.index, model.format.blocks[id.block].fields);
       ++index) {
    fields.push_back({id.block, index});
  }
  for (Field& field : fields) {
    field.by_length = model.role({field.block, "", field.index}).kind == Kind::letters;
  }
  std::stable_partition(fields.begin(), fields.end(), [](const Field& f) { return !f.by_length; });
  return fields;
}

// Short tokens of one length, and numbers above all, match some field by chance.
std::optional<Size> fit_length(const Tokens& tokens, const std::vector<Field>& fields,
                               bool numeric) {
  const auto [shortest, longest] =
      std::minmax_element(tokens.lengths.begin(), tokens.lengths.end(),
                          [](const auto& a, const auto& b) { return a.size < b.size; });
  const auto length = fit_count(tokens.lengths, fields);
  const bool plain = length && length->scale == 1 && length->offset == 0;
  const bool varies = shortest->size != longest->size;
  return varies || (plain && longest->size > (numeric ? 3 : 1)) ? length : std::nullopt;
}

bool outgrows_text(const Tokens& tokens) {
  for (std::size_t i = 0; i < tokens.texts.size(); ++i) {
    const Observation& at = tokens.lengths[i];
    const auto room = std::ssize(at.reading->document->lines) + std::ssize(at.tokens());
    if (integer_of(tokens.texts[i]) > 100 * room) {
      return true;
    }
  }
  return false;
}

// Fractions, and integers of up to 64 bits. Longer or zero-padded ones are strings of digits.
bool are_plain_numbers(const std::vector<std::string_view>& texts, const Role& role) {
  const bool fractions = role.alphabet.starts_with('.');
  return std::all_of(texts.begin(), texts.end(), [&](std::string_view text) {
    const bool padded = text.size() > 1 && text.starts_with('0');
    return is_decimal(text) && (fractions || (!role.length && !padded && text.size() <= 20));
  });
}

Role describe(const Tokens& tokens, const std::vector<Field>& fields) {
  const auto& texts = tokens.texts;
  Role role{.known = simplest_of(texts), .alphabet = alphabet_of(texts)};
  const bool integers =
      std::all_of(texts.begin(), texts.end(), [](auto text) { return integer_of(text); });
  const bool recurs = 6 * role.known.size() <= texts.size();
  const bool has_digits = role.alphabet.find_first_of("0123456789") != std::string::npos;
  const bool has_others = role.alphabet.find_first_not_of("0123456789") != std::string::npos;
  role.length = fit_length(tokens, fields, integers);
  role.symbolic = recurs && role.known.size() <= most_symbols;
  if (integers && !role.length) {
    role.kind = Kind::integer;
    role.outgrows_text = outgrows_text(tokens);
  } else if (are_plain_numbers(texts, role)) {
    role.kind = Kind::decimal;
  } else if (role.length ||
             !((has_digits && has_others) || (recurs && role.known.size() <= most_keywords))) {
    role.kind = Kind::letters;
  }
  return role;
}

// How a column's integers lie under a field.
struct Fit {
  double room = 0;  // The sum of the field's values; the tightest bound has the least.
  bool has_zero = false;
  bool reaches = false;
};

std::optional<Fit> fit_under(const Tokens& tokens, const Field& field) {
  Fit fit;
  std::int64_t largest_value = 0;
  std::int64_t largest_limit = 0;
  for (std::size_t i = 0; i < tokens.texts.size(); ++i) {
    const auto limit = tokens.lengths[i].value_of(field);
    const std::int64_t value = integer_of(tokens.texts[i]).value_or(0);
    if (!limit || value > *limit || value < -1) {
      return std::nullopt;
    }
    fit = {fit.room + static_cast<double>(*limit), fit.has_zero || value == 0,
           fit.reaches || value == *limit};
    largest_value = std::max(largest_value, value);
    largest_limit = std::max(largest_limit, *limit);
  }
  // Flags and small weights are under every count, but do not grow with it.
  return largest_value >= largest_limit / 4 ? std::optional(fit) : std::nullopt;
}

// Sets the role's bound to the tightest one, if there is any.
Fit choose_bound(Model& model, const ColumnId& id, const Tokens& tokens) {
  Role& role = model.roles[id];
  Fit best;
  for (const Field& field : visible_fields(model, id)) {
    auto fit = fit_under(tokens, field);
    if (!fit || !model.format.blocks[field.block].is_single()) {
      continue;
    }
    // Edges are numbered by the vertices, even where there happen to be fewer edges.
    fit->room *= model.format.blocks[id.block].rows.counted_by(field) ? 4 : 1;
    if (!role.bound || fit->room < best.room) {
      role.bound = field;
      best = *fit;
    }
  }
  return best;
}

void find_bounds(Model& model, const std::map<ColumnId, Tokens>& columns) {
  std::vector<Field> reached;
  for (const auto& [id, tokens] : columns) {
    const Role& role = model.role(id);
    const bool is_tag = model.format.blocks[id.block].tagged && id.index == 0;
    if (role.kind != Kind::integer || is_tag || model.is_count({id.block, id.index})) {
      continue;
    }
    const Fit best = choose_bound(model, id, tokens);
    if (role.bound && (best.reaches || best.has_zero)) {
      (best.reaches ? reached : model.zero_based).push_back(*role.bound);
    }
  }
  std::erase_if(model.zero_based, [&](const Field& field) {
    return std::find(reached.begin(), reached.end(), field) != reached.end();
  });
}

}  // namespace

Model::Model(Format inferred, const std::vector<Document>& documents)
    : format(std::move(inferred)) {
  std::vector<Reading> readings;
  for (const Document& document : documents) {
    if (auto reading = read(format, document)) {
      readings.push_back(std::move(*reading));
    }
  }
  std::map<ColumnId, Tokens> columns;
  for (const Reading& reading : readings) {
    for (std::size_t table = 0; table < reading.tables.size(); ++table) {
      for (const Column& column : columns_of(reading, table)) {
        Tokens* const tokens = column.places.empty() ? nullptr : &columns[column.id];
        for (const Place place : column.places) {
          const std::string& text = (*reading.document)[place];
          tokens->texts.emplace_back(text);
          tokens->lengths.push_back({&reading, table, place.line, std::ssize(text)});
        }
      }
    }
  }
  for (const auto& [id, tokens] : columns) {
    roles[id] = describe(tokens, visible_fields(*this, id));
  }
  find_bounds(*this, columns);
}

const Role& Model::role(const ColumnId& id) const {
  static const Role blank;
  const auto found = roles.find(id);
  return found == roles.end() ? blank : found->second;
}

bool Model::is_count(const Field& field) const {
  const auto counts = [&](const std::optional<Size>& size) {
    return size && size->counted_by(field);
  };
  return counts(format.cases) ||
         std::any_of(
             format.blocks.begin(), format.blocks.end(),
             [&](const Block& block) { return counts(block.rows) || counts(block.tail); }) ||
         std::any_of(roles.begin(), roles.end(),
                     [&](const auto& entry) { return counts(entry.second.length); });
}

bool Model::is_bound(const Field& field) const {
  return std::any_of(roles.begin(), roles.end(),
                     [&](const auto& entry) { return entry.second.bound == field; });
}

int Model::base_of(const Field& field) const {
  return std::find(zero_based.begin(), zero_based.end(), field) == zero_based.end() ? 1 : 0;
}

}  // namespace refute::textshrink
