#include "input/text/columns.h"

#include <algorithm>
#include <map>
#include <utility>

namespace refute::textshrink {

std::vector<Column> columns_of(const Division& division, std::size_t table) {
  const auto [block_number, first_line, rows] = division.tables[table];
  const Block& block = division.block_of(table);
  std::vector<Column> columns;
  columns.reserve(block.fields + 1);
  for (std::size_t index = 0; index < block.fields; ++index) {
    columns.push_back({{block_number, "", index}, table, {}, false, block.rows});
  }
  if (block.tail) {
    const auto extent = block.is_single() ? block.tail : std::nullopt;
    columns.push_back({{block_number, "", block.fields}, table, {}, true, extent});
  }
  const std::size_t common = columns.size();
  std::map<ColumnId, std::vector<Place>> by_tag;
  for (std::size_t line = first_line; line < first_line + rows; ++line) {
    const auto& tokens = division.document->tokens(line);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      if (index < common || block.tail) {
        columns[std::min(index, common - 1)].places.push_back({line, index});
      }
      if (block.tagged && index > 0) {
        by_tag[{block_number, tokens[0], index}].push_back({line, index});
      }
    }
  }
  for (auto& [id, places] : by_tag) {
    columns.push_back({id, table, std::move(places)});
  }
  return columns;
}

}  // namespace refute::textshrink
