#include "textshrink/structure.h"

#include <algorithm>
#include <map>
#include <memory>

#include "textshrink/removal.h"

namespace refute::textshrink {
namespace {

constexpr std::size_t most_axes = 200;
// A bound so far beyond the text's size is a coordinate, and is left to the lowering of values.
constexpr std::int64_t most_spare_elements = 2000;

// What the axes of one text share.
struct Snapshot {
  Snapshot(const Format& format, const std::string& text)
      : document(text), reading(read(format, document).value_or(Reading{})) {}

  Document document;
  Reading reading;
};

class AxisFinder {
 public:
  AxisFinder(Search& search, const Model& model)
      : search_(search),
        model_(model),
        snapshot_(std::make_shared<const Snapshot>(model.format, search.best())),
        reading_(snapshot_->reading) {}

  std::vector<Axis> find(Level level) {
    if (level == Level::cases) {
      add_cases();
      return std::move(axes_);
    }
    for (std::size_t table = 0; table < reading_.tables.size(); ++table) {
      const Table& lines = reading_.tables[table];
      const Block& block = reading_.block_of(table);
      if (level == Level::tables && block.rows.is_open()) {
        add_plain(lines.rows,
                  [lines](Document& cut, const Mask& mask) { erase_rows(cut, lines, mask); });
      }
      const bool has_turn = block.is_single() == (level == Level::tables);
      for (std::size_t row = 0; has_turn && row < lines.rows && axes_.size() < most_axes; ++row) {
        add_line(table, lines.first_line + row);
      }
    }
    return std::move(axes_);
  }

 private:
  void add_cases() {
    const auto& cases = model_.format.cases;
    if (!cases || reading_.cases == 0) {
      return;
    }
    if (cases->is_open()) {
      add_plain(reading_.cases, [&reading = reading_](Document& cut, const Mask& mask) {
        erase_cases(cut, reading, mask);
      });
    } else {
      const Field& count = cases->count;
      add_dimension({count, count.block, reading_.tables[count.block].first_line});
    }
  }

  void add_line(std::size_t table, std::size_t line) {
    const Block& block = reading_.block_of(table);
    const std::size_t number = reading_.tables[table].block;
    const auto& tokens = snapshot_->document.tokens(line);
    if (block.tail && block.tail->is_open()) {
      add_plain(tokens.size(), [line](Document& cut, const Mask& mask) {
        erase_masked(cut.lines[line].tokens, mask);
      });
    }
    for (std::size_t index = 0; index < std::min(tokens.size(), most_axes); ++index) {
      const bool by_tag = block.tagged && index > 0;
      const Role& role = model_.role(
          {number, by_tag ? tokens[0] : "", by_tag ? index : std::min(index, block.fields)});
      const Field field{number, index, role.kind == Role::Kind::letters};
      if (field.by_length ? !role.length : model_.is_count(field) || model_.is_bound(field)) {
        add_dimension({field, table, line});
      }
    }
  }

  void add_plain(std::size_t length, const std::function<void(Document&, const Mask&)>& erase) {
    axes_.push_back({length, [&search = search_, snapshot = snapshot_, erase](const Mask& mask) {
                       Document cut = snapshot->document;
                       erase(cut, mask);
                       return search.attempt(cut.text());
                     }});
  }

  void add_dimension(const Dimension& dimension) {
    const auto length = reading_.value_of(dimension.field, dimension.table, dimension.line);
    if (!length || *length <= 0 || *length > std::ssize(search_.best()) + most_spare_elements) {
      return;
    }
    std::vector<Indices> ways{Indices::slide};
    if (model_.is_bound(dimension.field)) {
      ways = {Indices::drop, Indices::contract, Indices::slide, Indices::rank, Indices::keep};
    }
    auto try_cut = [&search = search_, &model = model_, snapshot = snapshot_, dimension,
                    ways](const Mask& mask) {
      return std::any_of(ways.begin(), ways.end(), [&](Indices way) {
        const auto cut = search.stopped()
                             ? std::nullopt
                             : remove_elements(model, snapshot->reading, dimension, mask, way);
        return cut && search.attempt(cut->text());
      });
    };
    axes_.push_back({static_cast<std::size_t>(*length), std::move(try_cut)});
  }

  Search& search_;
  const Model& model_;
  std::shared_ptr<const Snapshot> snapshot_;
  const Reading& reading_;
  std::vector<Axis> axes_;
};

}  // namespace

std::vector<Axis> structural_axes(Search& search, const Model& model, Level level) {
  return AxisFinder(search, model).find(level);
}

std::vector<ValueGroup> column_groups(const Model& model, const Document& document, bool invent) {
  const Reading reading = read(model.format, document).value_or(Reading{});
  std::map<ColumnId, std::vector<Place>> places;
  for (std::size_t table = 0; table < reading.tables.size(); ++table) {
    for (const Column& column : columns_of(reading, table)) {
      const ColumnId& id = column.id;
      const bool listed_by_tag = reading.block_of(table).tagged && id.tag.empty() && id.index > 0;
      if (!listed_by_tag && !model.is_count({id.block, id.index})) {
        places[id].insert(places[id].end(), column.places.begin(), column.places.end());
      }
    }
  }
  std::vector<ValueGroup> groups;
  for (auto& [id, of_column] : places) {
    const Role& role = model.role(id);
    groups.push_back({std::move(of_column), role.length ? std::vector<std::string>{} : role.known,
                      role.kind == Role::Kind::letters ? role.alphabet : "",
                      invent && role.kind == Role::Kind::integer});
  }
  return groups;
}

}  // namespace refute::textshrink
